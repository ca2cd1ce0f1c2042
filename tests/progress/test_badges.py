import pytest

from games.progress.badges import BADGES
from games.progress.services import badge_counts, news_of
from games.progress.updates import queue_games, update_progress
from tests import dailies, make
from tests.deals.runs import run
from tests.progress import played
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def with_par():
    """Of 100 seconds."""
    stored = run(deal := played.deal(), 5, 1000)
    stored.times = [100_000]
    stored.save()
    return deal


def test_each_badge_is_earned_by_what_it_says_and_by_nothing_less():
    def game(*deal, **fields):
        played.game(player := make.player(), *deal, **fields)
        return set(badge_counts(player.id))

    def race(*rivals, own=(), **fields):
        played.race((player := make.player(), 1, 9, *own), *rivals, **fields)
        return set(badge_counts(player.id))

    def rival(*ratings, rank=2, **fields):
        return make.player(**fields), rank, 5, *ratings

    cases = [
        (game(), ""),
        (game(played.deal(difficulty="hard"), used_undo=False, short=1), ""),
        (game(used_undo=False), "clean"),
        (game(played.deal("steve"), used_undo=False), "clean two-decks"),
        (game(played.deal(difficulty="hard")), "hard"),
        (game(played.deal(difficulty="hard"), used_undo=False), "clean hard hard-clean"),
        (game(played.deal(solution="")), "shuffle"),
        (game(played.deal(solution="t1>t2 t2>f"), moves=2), ""),
        (game(played.deal(solution="t1>t2 t2>f"), moves=1), "short"),
        (game(with_par(), ms=100_000), ""),
        (game(with_par(), ms=50_000), "par"),
        (game(with_par(), ms=49_999), "par half-par"),
        (race(rival(rank=1)), ""),
        (race(rival(is_bot=True)), ""),
        (race(*(rival() for _ in range(3))), "first"),
        (race(*(rival() for _ in range(4))), "first crowd"),
        (race(rival(1699, 1690), own=(1500, 1520)), "first"),
        (race(rival(1700, 1690), own=(1500, 1520)), "first upset"),
        (race(computer=4), ""),
        (race(computer=5), "computer"),
    ]
    assert [earned for earned, _ in cases] == [set(due.split()) for _, due in cases]
    assert set().union(*(earned for earned, _ in cases)) == {badge.id for badge in BADGES}


def test_a_result_announces_bests_and_new_badges_before_and_after_it_is_counted(client):
    client.force_login(player := make.player())
    assert news_of(played.game(player, ms=70_000, moves=60)).is_first
    assert news_of(played.game(player, ms=70_000, moves=60)) is None
    assert news_of(played.game(player, ms=9000, cards_known=True)) is None
    best = dailies.result(player, ms=61_500, moves=57).game
    for _ in range(2):
        text = words(client.get(f"/daily/games/{best.id}/outcome"))
        assert "Personal best! Your fastest Stewart, by 0:08.5. Your fewest moves, by 3." in text
        assert "New badge: Clean win · Your progress" in text
        queue_games([best])
        update_progress()
    assert news_of(played.game(player, ms=90_000, moves=90, used_undo=False)) is None
    assert "Earned in 2 games" in dailies.profile(client, player, "/badges").text
