"""Races through the public routes and sockets of a real server."""

import json
import re
import sys
import time
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from subprocess import PIPE, Popen

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.cards.engine.history import History
from games.cards.engine.legality import is_stuck, legal_moves
from games.cards.engine.moves import UNDO
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.live.models import Presence, Server
from games.races.models import Race, Rating, Seat, Ticket
from tests import make
from tests.deals.runs import rival_deal
from tests.positions import ending
from tests.races import racing
from tests.races.racing import SOLUTION, lines
from tests.servers import ROOT, eventually

CARD = re.compile(r'"-?[A2-9TJQK][CDHS]"')


def answered(line):
    """Returns once the server has dealt with all that this socket has sent."""
    line.send("ping")
    line.next("pong")


def say_ready(*sockets, ready=True):
    for line in sockets:
        line.send("ready", ready=ready)
        answered(line)


def test_two_programs_race_from_the_link_to_the_result(bot):
    racing.stock()
    ann, bob = bot(make.player("Ann")), bot(make.player("Bob"))
    race = ann.post("/races", variant="stewart").json()
    path = f"/races/{race['id']}"
    joined = bob.post(f"{path}/join").json()
    assert bob.post(f"{path}/join").json() == joined
    assert bot().post(f"{path}/join").status_code == 409

    with ann.join(race["game"]) as first, bob.join(joined["game"]) as second:
        assert (first.state["status"], first.state["view"]) == ("waiting", None)
        say_ready(first)
        assert ann.get(path).json()["status"] == "waiting"
        say_ready(second)
        seat = Seat.objects.get(game=race["game"])
        racing.backdate(seat, -100)  # No machine is so slow as to miss this countdown.
        assert ann.get(path).json()["status"] == "countdown"
        assert first.move(1, SOLUTION[0])["reason"] == "not_playing"
        racing.backdate(seat, 103)
        for line in first, second:
            line.send("sync")
        views = [line.next("state", status="playing")["view"] for line in (first, second)]
        assert views[0] == views[1]
        second.play(SOLUTION[:1])
        assert first.next("rival", name="Bob", score=49, moves=1)["heights"][:3] == [1, 1, 1]
        assert [player["rank"] for player in ann.get(path).json()["players"]] == [None, None]
        first.play(SOLUTION)
        result = second.next("result")
        assert first.next("result") == result

    assert [(p["name"], p["rank"], p["score"], p["moves"]) for p in result["players"]] == [
        ("Ann", 1, 52, 4),
        ("Bob", 2, 49, 1),
    ]
    assert not CARD.search(json.dumps([frame | {"view": None} for frame in second.frames]))
    latest = {frame["type"]: frame for frame in second.frames}
    assert (latest["rival"]["score"], latest["state"]["status"]) == (52, "ended")
    assert ann.get(path).json()["players"] == result["players"]
    with bob.join(joined["game"]) as again:
        assert again.next("result") == result


def test_passing_a_standing_score_finishes_the_race_at_once(bot):
    ann, bob = racing.started()
    with lines(bot, ann, bob) as (first, second):
        first.play(SOLUTION[:1])
        first.send("resign")
        second.next("rival", status="ended")
        second.play(SOLUTION[:2])
        assert [player["score"] for player in second.next("result")["players"]] == [50, 49]
    assert racing.ranks(ann, bob) == [2, 1]


def test_a_seat_is_unready_once_its_socket_has_gone(bot):
    racing.stock()
    ann, bob = racing.room(make.player(), make.player())
    with lines(bot, ann) as (host,):
        say_ready(host)
    with lines(bot, bob) as (friend,):
        eventually(lambda: not Presence.objects.exists())
        say_ready(friend)
        assert racing.status(ann) == "waiting"


def test_closing_one_of_two_tabs_leaves_the_seat_ready(bot):
    racing.stock()
    ann, bob = racing.room(make.player(), make.player())
    with lines(bot, ann, ann, bob) as (kept, closed, friend):
        say_ready(kept, closed)
        closed.close()
        eventually(lambda: Presence.objects.count() == 1)
        say_ready(friend)
        assert racing.race_of(ann).starts_at


def test_a_silent_socket_stays_ready_and_the_race_waits_for_a_deal(bot):
    ann, bob = racing.room(make.player(), make.player())
    with lines(bot, ann, bob) as (first, second):
        say_ready(first, second)
        declared = max(row.heard_at for row in Presence.objects.all())
        eventually(lambda: Presence.objects.filter(heard_at__gt=declared).count() == 2)
        assert racing.status(ann) == "waiting"
        racing.stock()
        eventually(lambda: first.next("race")["status"] in ("countdown", "playing"))


def wander(rules):
    """A shuffled deal, and forty moves of it that turn cards up and take them back."""
    for seed in count():
        history, moves = History(deal(rules, str(seed))), []
        if is_stuck(history.position):
            continue
        for turn in range(40):
            legal = [*legal_moves(history.position)] or [UNDO]
            moves.append(legal[turn % len(legal)])
            history.play(moves[-1])
        return make.deal_of(history.position_at(0), in_pool=True), moves


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_frame_to_a_rival_or_a_spectator_holds_a_card_they_may_not_see(bot, variant):
    dealt_out, moves = wander(VARIANTS[variant])
    leader, rival, visitor = bot(), bot(), bot()
    race = leader.post("/races", variant=variant).json()
    path = f"/races/{race['id']}"
    rival.post(f"{path}/join")
    seats = list(Seat.objects.order_by("number"))
    visitor.token = None
    with (
        visitor.socket(f"/ws/v1{path}") as watching,
        leader.join(seats[0].game_id) as playing,
        rival.join(seats[1].game_id) as idle,
    ):
        watching.next("race", status="waiting")
        say_ready(playing, idle)
        racing.backdate(seats[0], 3)
        for line in playing, idle:
            line.send("sync")
        dealt = idle.next("state", status="playing")["view"]
        playing.next("state", status="playing")
        playing.play(moves)
        for line in watching, idle:
            line.next("rival", moves=len(moves))
        midway = visitor.get(path).text
        for line in playing, idle:
            line.send("resign")
        assert watching.next("result") == idle.next("result")

    assert CARD.search(json.dumps(dealt))
    assert all(frame["view"] in (None, dealt) for frame in idle.frames if "view" in frame)
    others = [frame | {"view": None} for frame in idle.frames]
    heard = json.dumps([others, watching.frames]) + midway
    assert not CARD.search(heard)
    assert not any(secret in heard for secret in (dealt_out.id, seats[0].game_id, ">"))


def test_nobody_can_act_for_another_seat(bot):
    ann, bob = racing.started()
    with pytest.raises(InvalidStatus):
        bot(bob.player).join(ann.game_id)
    with bot(bob.player).socket(f"/ws/v1/races/{ann.race_id}") as watching:
        watching.send("resign")
        assert watching.next("reject")["reason"] == "malformed"
    assert racing.status(ann) == "playing"


def test_the_queue_counts_pairs_and_is_left_by_closing_its_socket(bot):
    racing.stock()
    ann, bob = bot(make.player()), bot(make.player())
    with ann.socket("/ws/v1/queue/Stewart") as line:
        assert line.next("queue")["waiting"] == 1
        assert bob.get("/races").json()["waiting"] == {"stewart": 1}
    eventually(lambda: not Ticket.objects.exists())

    with bob.socket("/ws/v1/queue/stewart") as old_tab:
        old_tab.next("queue")
        with bob.socket("/ws/v1/queue/stewart") as new_tab:
            old_tab.next("dismissed")
            with ann.socket("/ws/v1/queue/stewart") as line:
                assert line.next("paired")["id"] == new_tab.next("paired")["id"]
    assert Race.objects.get().rated


def test_the_computer_is_heard_move_by_move_and_labelled(bot):
    moves = [*SOLUTION[:3], *["undo", SOLUTION[2]] * 40, SOLUTION[3]]  # 84 seconds.
    rival_deal(make.deal_of(racing.LAST_CARDS, " ".join(moves)))
    player = bot()
    race = player.post("/races/computer", variant="stewart", level=5).json()
    (seat,) = racing.start(Seat.objects.get(game=race["game"]))
    with player.join(race["game"]) as line:
        line.next("race")
        earlier, later = line.next("rival"), line.next("rival")
        assert earlier["moves"] < later["moves"]
        assert later["name"] == "Computer (level 5)"
        racing.backdate(seat, 100)
        result = line.next("result")["players"]
    assert [(p["kind"], p["score"]) for p in result] == [("computer", 52), ("player", 48)]


def test_both_racers_carry_on_with_every_acknowledged_move_after_kill_9(site, bot):
    racing.stock(2)
    host, friend = racing.room(make.player(), make.player())
    ann, bob = racing.start(*racing.room(make.player(), make.player()))
    with lines(bot, ann, bob, host) as (first, second, waiting):
        first.play(SOLUTION[:2])
        second.play(SOLUTION[:1])
        say_ready(waiting)
        site.kill()
    site.start()

    with lines(bot, ann, bob, friend) as (first, second, arriving):
        # However quick the restart, the lease of the killed socket starts nothing.
        Presence.objects.update(heard_at=timezone.now())
        say_ready(arriving)
        assert racing.status(host) == "waiting"

        assert (first.state["seq"], second.state["seq"]) == (2, 1)
        assert second.next("rival")["moves"] == 2
        second.play(SOLUTION[1:], first=2)
        assert first.next("result") == second.next("result")
    assert racing.ranks(ann, bob) == [2, 1]


def test_finishes_kept_through_a_restart_across_the_limit_are_both_stored(site, bot):
    ann, bob = racing.quick()
    racing.backdate(ann, 10)
    for seat in ann, bob:
        racing.play(seat, 1)
    eventually(Server.objects.exists)  # The last test's clean-up took its heartbeat too.
    site.kill()
    an_hour = timedelta(hours=1)
    racing.backdate(ann, an_hour.seconds)
    Seat.objects.update(heard_at=F("heard_at") - an_hour)
    Server.objects.update(beat_at=F("beat_at") - an_hour)
    site.start()

    with lines(bot, ann) as (first,):
        assert (first.state["status"], first.state["paused_ms"] > 0) == ("playing", True)
        first.play(SOLUTION[1:], first=2)
        with lines(bot, bob) as (second,):
            second.play(["undo", *SOLUTION], first=2)
            players = second.next("result")["players"]
    assert [(p["score"], p["moves"], p["rank"]) for p in players] == [(52, 4, 1), (52, 6, 2)]
    assert players[0]["seconds"] == players[1]["seconds"] < 60
    assert (racing.race_of(ann).unrated_for, Rating.objects.count()) == ("outage", 0)


@contextmanager
def commits_held_up():
    with transaction.atomic(), connection.cursor() as cursor:  # On SQLite this is enough.
        if connection.vendor == "postgresql":
            cursor.execute("LOCK play_loggedmove IN EXCLUSIVE MODE")
        yield


def test_the_win_that_came_first_wins_though_it_is_committed_second(bot):
    ann, bob = racing.started()
    with (
        lines(bot, ann, bob) as (first, second),
        bot().socket(f"/ws/v1/races/{ann.race_id}") as watching,
    ):
        first.play(SOLUTION[:2])
        second.play(SOLUTION[:3])
        with commits_held_up():
            # Ann's win waits in her socket behind her last move, while Bob's joins the journal.
            for line, seq in (first, 3), (first, 4), (second, 4):
                line.send("move", seq=seq, move=SOLUTION[seq - 1])
                answered(watching)  # So the server's loop has read the move.
                later = time.time() + 0.002  # Moves are timed to the millisecond.
                while time.time() < later:
                    answered(watching)
        for line in first, second:
            assert line.next("ack", "reject", seq=4)["status"] == "won"
        first.next("result")
    assert racing.ranks(ann, bob) == [1, 2]


def test_a_racer_who_says_nothing_but_is_still_connected_is_not_gone(bot):
    ann, _ = racing.started()
    with lines(bot, ann):
        later = timezone.now() + timedelta(seconds=5)
        eventually(Seat.objects.filter(id=ann.id, heard_at__gt=later).exists)


def test_a_removed_players_socket_takes_nobody_elses_seat_for_its_own(bot):
    host, gone = racing.room(make.player(), make.player())
    with lines(bot, gone) as (line,):
        line.next("race", you=gone.number)
        bot(host.player).post(f"/races/{host.race_id}/free", seat=gone.number)
        bot().post(f"/races/{host.race_id}/join")
        eventually(lambda: [p["seat"] for p in line.next("race", you=None)["players"]] == [1, 3])


@pytest.mark.postgres
def test_players_on_two_processes_are_paired_and_race(site, serve, bot):
    racing.stock()
    here, there = bot(make.player()), bot(make.player())
    with serve() as other:
        there.url = other.url
        with here.socket("/ws/v1/queue/stewart") as a, there.socket("/ws/v1/queue/stewart") as b:
            games = [line.next("paired")["game"] for line in (a, b)]
        with here.join(games[0]) as first, there.join(games[1]) as second:
            for line in first, second:
                line.send("ready", ready=True)
            for line in first, second:
                line.next("state", status="playing")
            first.play(SOLUTION[:1])
            second.next("rival", moves=1)
            second.play(SOLUTION)
            assert first.next("result") == second.next("result")
        assert "Traceback" not in other.output


def test_the_example_bot_joins_a_race_and_plays_it(site, bot):
    racing.stock(position=ending("stewart", "KC", "KD -JC QD", "QC", "JD"))
    (host,) = racing.room(make.player("Ann"), size=2)
    command = [sys.executable, ROOT / "examples/race_bot.py", f"{site.url}/races/{host.race_id}"]
    with lines(bot, host) as (line,), Popen(command, stdout=PIPE, text=True) as example:
        try:
            say_ready(line)
            name = line.next("rival")["name"]
            line.send("resign")
            printed = example.communicate(timeout=20)[0].splitlines()
        finally:
            example.kill()
    assert printed[0].startswith(f"1 {name} ")
    assert printed[1] == "2 Ann 46"
