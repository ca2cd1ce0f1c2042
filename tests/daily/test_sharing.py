"""What is told of a day's deal and of a game at it."""

import pytest

from games.cards.engine.moves import parse_move
from games.daily.sharing import tell
from games.deals.models import Deal
from tests import dailies, make
from tests.deals.runs import run
from tests.positions import ending
from tests.reading import words

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def test_the_squares_tell_each_tenth_of_the_time():
    start = ending("steve", "KC QC JC TC 9C 8C 7C 6C 5C 4C 3C", "KD")
    seconds = {"t1>t3": 5, "undo": 15, "t1>f": 35, "t2>t3": 45}
    log = [(parse_move(move), 1000 * at) for move, at in seconds.items()]
    log += [(parse_move("t1>f"), 100_000)] * 10
    story = tell(start, log)
    assert (story.squares, story.dead_ends) == ("🟦🟥⬜🟨🟦⬜⬜⬜⬜🟩", 1)


@pytest.mark.parametrize(
    ("par_gap_ms", "verdict"),
    [(30_000, "0:20 under par"), (23_400, "on par"), (1000, "1:07 over par")],
)
def test_the_share_has_the_pace_the_dead_ends_and_par(client, par_gap_ms, verdict):
    attempt = dailies.start(make.player(), "steve")
    run(attempt.daily.deal, 2, par_gap_ms)
    moves = f"t1>t3 undo t2>t3 undo {dailies.SOLUTION}"
    make.moves(attempt.game, map(parse_move, moves.split()), 10_000)
    client.force_login(attempt.player)
    page = client.get("/daily/steve")
    assert page.context["share_text"].splitlines() == [
        "Daily Steve · 10 Mar 2027",
        "⬜🟦🟥⬜🟦🟥⬜🟩🟩🟩 104/104",
        f"⏱ 1:10 · 7 moves · {verdict}",
        "↩️ 2 dead ends",
        f"Beat it: http://testserver/beat/{attempt.link}",
    ]


@pytest.mark.parametrize("ago", [0, 1])
def test_a_day_shows_its_grade_its_par_and_how_many_of_its_board_won_it(client, ago):
    daily = dailies.daily(ago=ago)

    def page():
        return words(client.get(daily.get_absolute_url(), follow=True))

    assert ("Par" in page(), "Won by" in page()) == (False, False)
    Deal.objects.update(difficulty="hard")
    run(daily.deal, 2, gap_ms=50_000)
    run(daily.deal, 5, gap_ms=10_000)
    for player, short in (make.guest(), 0), (make.player(), 0), (make.player(), 2):
        dailies.result(player, ago=ago, short=short)
    dailies.result(make.player(is_bot=True), ago=ago)
    dailies.result(make.player(), ago=ago, held=True)
    dailies.result(make.player(), ago=ago, short=3, moves=0)
    dailies.start(make.player(), ago=ago)
    assert "Hard Par 2:30 Won by 1 of 3 ( 33% )" in page()
    client.force_login(dailies.result(make.player(), ago=ago, ms=90_000).player)
    assert ("Won by 2 of 4" in page(), "2nd of 4" in page()) == (True, True)


def test_a_guest_is_counted_alike_in_the_share_won_and_in_their_place(client):
    for player, short in (make.guest(), 0), (make.player(), 0), (make.player(), 2):
        dailies.result(player, short=short)
    client.force_login(dailies.result(make.guest(), ms=90_000).player)
    page = words(client.get("/daily/stewart"))
    assert ("Won by 2 of 3" in page, "2nd of 3 Would be your place" in page) == (True, True)
