"""A race that is dealt to a whole field at once."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.deals.services import NoDealYet
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat
from games.races.roster import Roster
from games.races.services import rematches, rounds
from games.races.services.lifecycle import advance, after_race
from games.web.refusals import Conflict
from tests import make
from tests.races import racing
from tests.races.racing import SOLUTION, play, race_of, run_clock, status
from tests.races.test_sockets import CARD
from tests.servers import eventually


def crowd(size):
    names = [f"Racer {number}" for number in range(size)]
    return Player.objects.bulk_create(Player(name=name, name_key=name.lower()) for name in names)


def open_round(players, **terms):
    terms = {"minutes": 5, "mode": "tournaments", "home": "/club", "countdown": timedelta()} | terms
    return rounds.open_round(STEWART, players, timezone.now(), **terms).racers


def under_way(size, **terms):
    stock = racing.stock_runs if terms.get("levels") else racing.stock
    stock()
    return open_round(crowd(size), **terms)


def summary(seat):
    return Roster.load(seat.race_id, timezone.now()).summary()


def test_five_hundred_are_seated_in_bulk_with_one_start(clock, client):
    racing.stock()
    players = crowd(500)
    with CaptureQueriesContext(connection) as queries:
        seats = open_round(players, countdown=timedelta(seconds=9))
    assert len(queries) < 40  # SQLite takes 999 values in a statement.
    assert set(Game.objects.values_list("opens_at")) == {(timezone.now() + timedelta(seconds=9),)}
    assert ([seat.player for seat in seats], status(seats[0])) == (players, "countdown")

    run_clock(clock, 10)
    with CaptureQueriesContext(connection) as queries:
        play(seats[7], 4, gap_ms=200)
    assert not any('"heard_at"' in query["sql"] for query in queries)  # The field was not read.

    rounds.end_round(seats[0].race_id, timezone.now())
    client.force_login(players[-1])
    page = client.get(f"/races/{seats[0].race_id}")
    assert (len(page.context["rows"]), len(page.context["plot"]["curves"])) == (500, 8)
    assert all(words in page.text for words in ("You came 2nd", 'href="/club"', "host ended"))


def test_a_round_without_a_deal_stores_nothing(clock):
    with pytest.raises(NoDealYet):
        open_round(crowd(2))
    assert not Race.objects.exists()


def test_the_last_minute_runs_from_the_win_that_makes_half(clock, monkeypatch):
    finishes = []
    monkeypatch.setattr(after_race, "steps", [lambda _, seats: finishes.append(len(seats))])
    seats = under_way(5)
    run_clock(clock, 20, heard=seats)
    play(seats[0], 4, gap_ms=1000)
    play(seats[1], 4, gap_ms=2000)
    assert (summary(seats[0])["last_minute"], summary(seats[0])["closes_in_ms"]) == (False, 280_000)
    play(seats[2], 4, gap_ms=3000)
    assert (summary(seats[0])["last_minute"], summary(seats[0])["closes_in_ms"]) == (True, 52_000)
    closes_at = play(seats[3], 1).closes_at
    assert closes_at == race_of(seats[0]).starts_at + timedelta(seconds=72)
    run_clock(clock, 51, heard=seats)
    assert status(seats[0]) == "playing"
    run_clock(clock, 3, heard=seats)
    assert (racing.ranks(*seats), race_of(seats[0]).finished_at) == ([1, 2, 3, 4, 5], closes_at)
    advance(seats[0].race_id, timezone.now())
    assert finishes == [5]


def test_the_last_minute_never_lengthens_a_round(clock):
    seats = under_way(4, minutes=1)
    run_clock(clock, 10)
    for seat in seats[:2]:
        play(seat, 4)
    assert summary(seats[0])["closes_in_ms"] == 50_000


def test_an_outage_stops_the_last_minute(clock, serving):
    seats = under_way(4)
    run_clock(clock, 8, heard=seats)
    for seat in seats[:2]:
        play(seat, 4)
    clock.shift(300)
    run_clock(clock, 60, heard=seats)
    assert status(seats[0]) == "playing"
    run_clock(clock, 14, heard=seats)
    assert status(seats[0]) == "finished"


def test_computers_begin_no_last_minute_and_are_cut_short_like_anyone(clock):
    racing.stock_runs(gap_ms=15_000)  # They win after 60, 120 and 300 seconds.
    (seat,) = open_round(crowd(1), levels=[5, 4, 1], minutes=10)
    run_clock(clock, 190, heard=[seat])
    assert (status(seat), summary(seat)["last_minute"]) == ("playing", False)
    play(seat, 4, gap_ms=47_000)
    shown = summary(seat)["players"]
    assert [(p["score"], p["rank"]) for p in shown] == [(52, 3), (52, 1), (52, 2), (51, 4)]


def test_a_quiet_racer_shows_as_offline_at_no_cost_and_is_ended_after_a_minute(clock):
    gone, *here = under_way(3)
    with CaptureQueriesContext(connection) as queries:
        run_clock(clock, 58, heard=here)
    assert not any("play_game" in query["sql"] for query in queries)
    assert [p["offline"] for p in summary(gone)["players"]] == [True, False, False]
    run_clock(clock, 2, heard=here)
    assert [p["cut_off"] for p in summary(gone)["players"]] == ["absent", None, None]


def test_a_field_of_one_plays_to_the_end(clock):
    (seat,) = under_way(1)
    play(seat, 3)
    run_clock(clock, 10, heard=[seat])
    assert status(seat) == "playing"
    play(seat, 4)
    assert racing.ranks(seat) == [1]


def test_a_withdrawn_racers_score_stands_and_a_round_can_be_stopped(clock):
    ann, bob = under_way(2, levels=[5])
    run_clock(clock, 2)
    play(ann, 1, gap_ms=500)
    rounds.withdraw(ann.race_id, ann.player_id, timezone.now())
    assert [p["status"] for p in summary(ann)["players"]] == ["ended", "playing", "playing"]
    rounds.end_round(ann.race_id, timezone.now())
    assert [(p["score"], p["rank"]) for p in summary(ann)["players"]] == [(49, 1), (48, 3), (49, 2)]
    with pytest.raises(Conflict):
        rematches.rematch(ann.race_id, bob.player, timezone.now())


def test_a_round_is_shown_by_its_owner_and_opens_no_card_until_it_is_over(clock, client):
    ann, *others = under_way(3, mode="practice")
    play(ann, 4)
    race, replay = f"/races/{ann.race_id}", f"/replays/{ann.game_id}"
    client.force_login(others[0].player)
    assert client.get(race).url == "/club"
    assert client.get(f"/races/games/{others[0].game_id}").url == others[0].game.get_absolute_url()
    assert [client.get(path).status_code for path in (replay, f"{race}/replays")] == [403, 409]
    rounds.end_round(ann.race_id, timezone.now())
    assert [client.get(path).status_code for path in (replay, f"{race}/replays")] == [200, 200]


def test_a_racer_hears_the_leaders_its_neighbours_and_itself_and_a_screen_thirty(bot):
    seats = under_way(40)
    racing.backdate(seats[0], 20)
    Seat.objects.update(heard_at=timezone.now() + timedelta(hours=1))  # Most have no socket.
    for number, seat in enumerate(seats[:19] + seats[20:], 1):
        make.moves(seat.game, seat.race.deal.moves[: 2 if number < 20 else 1], gap_ms=number)
    own = seats[19]
    with (
        bot(own.player).join(own.game_id) as racer,
        bot().socket(f"/ws/v1/races/{own.race_id}") as screen,
    ):
        assert racer.state["status"] == "playing"
        first = racer.next("race")
        assert (first["you"], first["field"]) == (20, 40)
        assert [row["seat"] for row in first["players"]] == [1, 2, 3, 40, 20]
        assert racer.next("rival", seat=1)["score"] == 50  # It had moved before this connected.
        assert [row["place"] for row in screen.next("race")["players"]] == list(range(1, 31))

        racer.play(SOLUTION[:2])
        assert racer.next("rival", you=True, score=50, place=20)["shown"] == [1, 2, 3, 19, 20, 21]
        play(seats[20], 4)
        assert racer.next("rival", you=True, place=21)["shown"] == [21, 1, 2, 19, 20, 22]
        standings = screen.next("standings", won=1)
        assert (standings["players"][0]["seat"], len(standings["players"])) == (21, 30)

        rounds.end_round(own.race_id, timezone.now())
        result = racer.next("result")
        assert (result["place"], result["field"]) == (21, 40)
        assert [row["rank"] for row in result["players"]] == [1, 2, 3, 20, 21, 22]
        assert len(screen.next("result")["players"]) == 30
    rivals = {frame["seat"] for frame in racer.frames if frame["type"] == "rival"}
    assert rivals <= {1, 2, 3, 19, 20, 21, 22, 40}
    assert [frame["status"] for frame in racer.frames if frame["type"] == "state"][-1] == "ended"
    about_others = [frame for frame in racer.frames if frame["type"] not in ("state", "ack")]
    assert not CARD.search(json.dumps(about_others + screen.frames))
    with bot(own.player).join(own.game_id) as again:
        assert again.next("result") == result


def test_racers_are_told_of_the_last_minute_and_of_the_computers_moves(bot):
    racing.stock_runs(gap_ms=15_000)
    ann, bob, cy = open_round(crowd(3), levels=[1], minutes=30)
    with racing.lines(bot, ann, bob, cy) as (first, second, third):
        assert not third.next("race")["last_minute"]
        racing.backdate(ann, 80)
        Race.objects.update(version=100)
        assert third.next("rival", kind="computer", score=49)["name"] == "Computer (level 1)"
        first.play(SOLUTION)
        second.play(SOLUTION)
        assert third.next("race", last_minute=True)["closes_in_ms"] <= 60_000
        states = [frame for frame in third.frames if frame["type"] == "state"]
        assert states[-1]["closes_in_ms"] <= 60_000
        third.send("resign")
        eventually(lambda: Seat.objects.filter(rank=4, id=cy.id).exists())
