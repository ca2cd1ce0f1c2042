import pytest
from django.utils import timezone

from games.daily.services import restore, strike_off
from games.engine.moves import parse_move
from games.engine.rules import STEWART
from games.play.endings import end_games
from games.races.models import Race
from tests import dailies, make
from tests.positions import ending
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def race(*seats):
    """A finished race, from each seat's player, rank, and ratings before and after."""
    race = Race.objects.create(variant="stewart", minutes=5, finished_at=timezone.now())
    for number, (player, rank, before, after) in enumerate(seats):
        race.seats.create(
            number=number, player=player, rank=rank, rating_before=before, rating_after=after
        )


def raced(*results):
    """A finished race, from each seat's player, rank and score."""
    race = Race.objects.create(variant="stewart", minutes=5, finished_at=timezone.now())
    for number, (player, rank, score) in enumerate(results):
        figures = {"seq": 9, "score": score, "ended_at": race.finished_at}
        game = player.games.create(kind="races", variant="stewart", **figures)
        race.seats.create(number=number, player=player, game=game, rank=rank)


def test_a_profile_counts_finished_games_and_takes_best_times_from_contests(client):
    player = make.player()
    dailies.win(dailies.start(player), gap_ms=20_000)
    dailies.result(player, ago=1, ms=1000, held=True)
    dailies.result(player, "steve", short=3)
    dailies.start(player, "klondike")
    practice = make.game(ending("stewart", "KC"), player)
    make.moves(practice, [parse_move("t1>f")], gap_ms=9000)
    end_games([make.game(ending("stewart", "KC"), player).id], timezone.now())  # With no move.
    profile = client.get(f"/players/{player.id}").context["profile"]
    tallies = [(t.rules.id, t.played, t.won, t.best_ms) for t in profile.tallies]
    assert tallies == [("steve", 1, 0, None), ("stewart", 2, 2, 60_000)]
    assert (profile.played, profile.won, profile.streak.current) == (3, 2, 1)


def test_only_its_player_is_offered_the_replay_of_an_open_daily(client):
    player = make.player()
    today, closed = dailies.result(player), dailies.result(player, ago=1)
    text = client.get(f"/players/{player.id}").text
    assert (today.game_id in text, closed.game_id in text) == (False, True)
    client.force_login(player)
    assert today.game_id in client.get(f"/players/{player.id}").text


def test_a_profile_has_the_rating_chart_and_the_visitors_record(client):
    me, them, other = make.player(), make.player(), make.player()
    race((me, 1, 1500, 1530), (them, 2, 1500, 1470))
    race((other, 3, None, None), (me, 2, None, None), (them, 1, None, None))
    race((me, 1, 1530, 1540), (them, 2, 1470, 1460))
    race((other, 2, 1500, 1480), (them, 1, 1460, 1490))
    for ago, mine in enumerate([50_000, 60_000]):
        dailies.result(me, ago=ago, ms=mine)
    for ago in range(3):
        dailies.result(them, ago=ago, ms=60_000)
    client.force_login(me)
    profile = client.get(f"/players/{them.id}").context["profile"]
    records = {what: (r.won, r.tied, r.lost) for what, r in profile.records.items()}
    assert records == {"Races": (2, 0, 1), "Dailies": (1, 1, 0)}
    [(rules, graph)] = profile.graphs
    assert (rules, graph.ratings) == (STEWART, [1500, 1470, 1460, 1490])
    assert graph.points == "0.0,50.0 33.3,80.0 66.7,90.0 100.0,60.0"


@pytest.mark.parametrize("fields", [{"is_guest": True}, {"is_hidden": True}, {"is_active": False}])
def test_a_guest_or_a_hidden_or_closed_account_has_no_public_profile(client, fields):
    player = make.player(**fields)
    assert client.get(f"/players/{player.id}").status_code == 404
    client.force_login(player)
    assert (client.get(f"/players/{player.id}").status_code == 200) == player.is_active


def test_held_and_struck_off_wins_count_for_nothing_and_only_their_player_sees_them(client):
    player = make.player()
    held, struck = dailies.result(player, ago=1, held=True), dailies.result(player)
    strike_off(struck)

    def seen():
        page = client.get(f"/players/{player.id}")
        profile = page.context["profile"]
        return profile.won, profile.streak.current, page.text.count("Won in")

    assert seen() == (0, 0, 0)
    client.force_login(player)
    assert seen() == (0, 2, 2)
    assert client.get(f"/players/{player.id}").text.count("only you see it") == 2
    client.logout()
    restore(held)
    assert seen() == (1, 1, 1)


def test_a_held_win_is_no_part_of_a_record(client):
    me, them = make.player(), make.player()
    raced((me, 2, 6), (them, 1, 52))
    them.games.update(held=True)
    client.force_login(me)
    assert client.get(f"/players/{them.id}").context["profile"].records["Races"].lost == 0


def test_a_race_shows_its_place_and_rival_and_first_place_is_a_win(client):
    ada, bob = make.player("Ada"), make.player("Bob")
    raced((ada, 1, 6), (bob, 2, 5))
    winner, loser = (client.get(f"/players/{player.id}") for player in (ada, bob))
    assert "Race against Bob , 10 Mar 2027 1st 6 of 52 cards" in words(winner)
    assert "Race against Ada , 10 Mar 2027 2nd 5 of 52 cards" in words(loser)
    [tally] = winner.context["profile"].tallies
    assert (tally.won, tally.best_ms, loser.context["profile"].won) == (1, None, 0)


def test_a_dead_heat_is_no_win_and_a_hidden_rival_is_not_named(client):
    ada = make.player("Ada")
    raced((ada, 1, 6), (make.player("Bob", is_hidden=True), 1, 6), (make.player(), 3, 2))
    page = client.get(f"/players/{ada.id}")
    assert "against A player and 1 other, 10 Mar 2027 Joint 1st" in words(page)
    assert page.context["profile"].won == 0


def test_a_game_whose_cards_could_be_known_is_listed_but_not_counted(client):
    player = make.player()
    client.force_login(player)
    client.post(f"/deals/{dailies.daily(ago=1).deal_id}")
    make.moves(player.games.get(), map(parse_move, dailies.SOLUTION.split()), gap_ms=9000)
    page = client.get(f"/players/{player.id}")
    assert "Practice (known deal)" in page.text
    assert (page.context["profile"].played, page.context["profile"].won) == (0, 0)


@pytest.mark.parametrize(
    ("kind", "level", "is_best"),
    [("round", None, True), ("pacer", None, True), ("pacer", 3, False), ("computer", 3, False)],
)
def test_a_best_time_needs_a_deal_that_was_fresh(client, kind, level, is_best):
    ada = make.player("Ada")
    raced((ada, 1, 52))
    Race.objects.update(kind=kind)
    Race.objects.get().seats.create(number=1, rank=2, pace="steady", level=level)
    [tally] = client.get(f"/players/{ada.id}").context["profile"].tallies
    assert (tally.won, tally.best_ms is not None) == (1, is_best)
