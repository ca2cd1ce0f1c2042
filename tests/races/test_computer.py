"""The computer as a rival: alone, and in a room."""

import pytest
from django.urls import reverse
from django.utils import timezone

from games.cards.engine.moves import UNDO, parse_move
from games.cards.engine.rules import STEVE, STEWART
from games.deals.models import RivalDeal
from games.deals.rivals import RESERVE
from games.play.models import Game
from games.players.credentials import issue_token
from games.races.models import Rating, Seat
from games.races.roster import Roster
from games.races.services import computers, rematches, rooms
from games.web.refusals import Conflict, Forbidden
from tests import make
from tests.deals.runs import run
from tests.races import racing
from tests.races.racing import LAST_CARDS, SOLUTION, play, ready, run_clock, start, status

pytestmark = pytest.mark.usefixtures("clock")


def players(seat, *fields):
    shown = Roster.load(seat.race_id, timezone.now()).summary()["players"]
    return [tuple(player[field] for field in fields) for player in shown]


def against(level, player=None):
    racing.stock_runs()
    return start(computers.race_computer(player or make.player(), STEWART, level, timezone.now()))[
        0
    ]


def post(client, path, player=None, **body):
    headers = {"Authorization": f"Bearer {issue_token(player or make.player())}"}
    return client.post(f"/api/v1/races{path}", body, "application/json", headers=headers)


@pytest.mark.parametrize(
    ("path", "terms", "shown", "seconds"),
    [
        ("/computer", {"level": 1}, ("Computer (level 1)", "computer", 1), 20),
        ("/computer", {"level": 5}, ("Computer (level 5)", "computer", 5), 4),
    ],
)
def test_the_computer_plays_its_levels_run_labelled_and_unrated(
    client, clock, path, terms, shown, seconds
):
    racing.stock_runs()
    answer = post(client, path, variant="stewart", **terms).json()
    (seat,) = start(Seat.objects.get(game=answer["game"], race=answer["id"]))
    run_clock(clock, seconds - 1, heard=[seat])
    assert (players(seat, "score")[1], status(seat)) == ((51,), "playing")
    run_clock(clock, 1, heard=[seat])
    assert players(seat, "name", "kind", "level", "seconds", "rank")[1] == (*shown, seconds, 1)
    assert not Rating.objects.exists()


@pytest.mark.parametrize("level", [0, 6, "hard"])
def test_an_unknown_level_is_refused_by_name(client, level):
    answer = post(client, "/computer", variant="stewart", level=level)
    assert (answer.status_code, "level" in answer.json()["detail"]) == (422, True)


def test_the_computer_can_undo_give_up_and_be_passed(clock):
    deal, first = make.deal_of(LAST_CARDS), parse_move(SOLUTION[0])
    run(deal, 1, moves=[first, UNDO, first])
    RivalDeal.objects.create(deal=deal, variant=deal.variant)
    (seat,) = start(computers.race_computer(make.player(), STEWART, 1, timezone.now()))
    run_clock(clock, 4)
    assert players(seat, "status", "score", "moves")[1] == ("ended", 49, 3)
    play(seat, 2)
    run_clock(clock, 2)
    assert players(seat, "rank") == [(1,), (2,)]


def test_a_race_that_finds_no_runs_starts_once_there_are_some(clock):
    racing.stock()
    (seat,) = start(computers.race_computer(make.player(), STEWART, 3, timezone.now()))
    assert status(seat) == "waiting"
    [deal] = racing.stock_runs()
    ready(seat)
    assert (status(seat), racing.race_of(seat).deal) == ("countdown", deal)


def test_a_deal_that_comes_round_again_counts_as_known():
    first = against(3)
    racing.resign(first)
    again = computers.race_computer(first.player, STEWART, 3, timezone.now())
    assert again.race.deal == first.race.deal
    assert [game.cards_known for game in first.player.games.order_by("cards_known")] == [0, 1]


def test_a_deal_from_anothers_race_counts_as_known_and_one_still_in_play_is_taken_last(clock):
    racing.stock_runs(RESERVE + 2)

    def race():
        clock.shift(1)
        return start(computers.race_computer(make.player(), STEWART, 3, timezone.now()))[0]

    race()  # The one used longest ago, and still in play.
    over = race()
    racing.resign(over)
    again = race()
    assert again.race.deal == over.race.deal
    assert [game.id for game in Game.objects.filter(cards_known=True)] == [again.game_id]


def test_two_races_that_must_share_a_deal_both_count_as_known():
    against(3)
    computers.race_computer(make.player(), STEWART, 3, timezone.now())
    assert [game.cards_known for game in Game.objects.all()] == [True, True]


def test_the_suggested_level_rises_with_a_win_and_falls_with_a_loss():
    player, suggested = make.player(), []
    for wins in False, True, True, True, True, True, False, False:
        seat = against(None, player)
        suggested.append(players(seat, "level")[1][0])
        play(seat, 4 if wins else 1, gap_ms=0)
        racing.resign(seat)
    assert suggested == [1, 1, 2, 3, 4, 5, 5, 4]
    racing.resign(against(1, player))  # With no move, it says nothing of their level.
    assert [computers.suggested_level(player, game) for game in (STEWART, STEVE)] == [3, 1]


def test_a_loss_leads_first_to_the_review_and_a_win_to_the_next_level(client):
    lost, won = against(3), against(3)
    play(lost, 1)
    racing.resign(lost)
    play(won, 4, gap_ms=0)
    racing.resign(won)
    client.force_login(lost.player)
    review = f"/replays/{lost.game_id}?review=now"
    page = client.get(f"/races/games/{lost.game_id}/outcome").text
    assert page.index(review) < page.index("Play level 2")
    assert (page.count("primary"), "Play level 2" in page) == (1, True)
    assert client.get(review).status_code == 200
    assert client.get(f"/races/{lost.race_id}/replays").status_code == 200
    client.force_login(won.player)
    page = client.get(f"/races/games/{won.game_id}/outcome").text
    assert ("Play level 4" in page, "why you lost" in page) == (True, False)


def test_a_host_seats_the_computer_and_it_stays_for_the_rematch(client):
    racing.stock()
    ann, bob = racing.room(make.player(), make.player(), size=4)
    now, deals = timezone.now(), racing.stock_runs(2)
    with pytest.raises(Forbidden):
        computers.add_to_room(ann.race_id, bob.player, 2, now)
    assert post(client, f"/{ann.race_id}/computer", ann.player, level=2).status_code == 200
    with pytest.raises(Conflict, match="another level"):
        computers.add_to_room(ann.race_id, ann.player, 2, now)
    computers.add_to_room(ann.race_id, ann.player, 5, now)
    with pytest.raises(Conflict, match="no free seat"):
        computers.add_to_room(ann.race_id, ann.player, 3, now)
    start(ann, bob)
    assert (racing.race_of(ann).deal in deals, RivalDeal.objects.count()) == (True, 1)
    play(ann, 4)
    racing.resign(bob)
    assert racing.ranks(*Seat.objects.order_by("number")) == [2, 4, 3, 1]
    seats = start(*(rematches.rematch(ann.race_id, seat.player, now) for seat in (ann, bob)))
    assert [level for (level,) in players(seats[0], "level")] == [None, 2, 5, None]
    assert status(seats[0]) == "playing"


def test_the_computer_is_never_host_and_can_be_removed():
    racing.stock_runs()
    (ann,) = racing.room(make.player(), size=3)
    computers.add_to_room(ann.race_id, ann.player, 1, timezone.now())
    bob = racing.seating.join(ann.race_id, make.player("Bob"), timezone.now())
    racing.resign(ann)
    rooms.free_seat(ann.race_id, bob.player, 2, timezone.now())
    assert players(bob, "name") == [("Bob",)]


def test_a_newcomer_is_offered_the_lesson_while_the_computer_waits(client):
    racing.stock_runs()
    page = client.post("/races/computer", {"variant": "stewart"}, follow=True)
    assert "New to Stewart?" in page.text
    table = Game.objects.get().get_absolute_url()
    assert page.context["next"] == table
    client.post(reverse("lessons:known", args=["stewart"]), {"next": table})
    assert 'id="room"' in client.get(table).text


def test_no_lesson_is_offered_once_the_clock_runs(client):
    seat = against(1)
    client.force_login(seat.player)
    assert 'id="room"' in client.get(seat.game.get_absolute_url()).text
