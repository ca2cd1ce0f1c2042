"""Races for tests, on deals that take four moves to win."""

from contextlib import ExitStack, contextmanager
from datetime import timedelta

from django.db.models import F
from django.test import TestCase
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.live.heartbeat import heartbeat
from games.live.models import Presence
from games.play.endings import end_games
from games.play.models import Game
from games.races.models import Race, Seat
from games.races.services import queueing, rooms, seating
from games.races.services.lifecycle import COUNTDOWN, advance_due_races, advance_quiet_races
from tests import make
from tests.deals.runs import rival_deal
from tests.positions import ending

LAST_CARDS = ending("stewart", "-KC QC", "KD", "QD")  # 48 cards are up.
SOLUTION = ["t1>f", "t1>f", "t3>f", "t2>f"]


def stock(deals=1, position=LAST_CARDS, solution=SOLUTION):
    return [make.deal_of(position, " ".join(solution), in_pool=True) for _ in range(deals)]


def stock_runs(deals=1, gap_ms=1000):
    """Deals that the computer wins, with a move every `gap_ms` at level 5 and slower below."""
    return [rival_deal(make.deal_of(LAST_CARDS, " ".join(SOLUTION)), gap_ms) for _ in range(deals)]


def room(*players, size=None, **terms):
    """A waiting room's seats, on a deal from the pool if it has one."""
    host = rooms.open_room(players[0], STEWART, timezone.now(), size or len(players), **terms)
    return [host, *(seating.join(host.race_id, player, timezone.now()) for player in players[1:])]


def paired(*players):
    for player in players:
        queueing.enqueue(player, STEWART, timezone.now())
    return [player.seats.latest("id") for player in players]


def ready(*seats, now=None):
    """As their sockets would, all in one process. Returns the sockets' leases."""
    leases = []
    for seat in seats:
        leases.append(Presence(place=seat.race_id, holder=str(seat.id)))
        seating.declare_ready(leases, now or timezone.now())
    return leases


def start(*seats):
    """Readies them a countdown ago, so that the race is under way."""
    ready(*seats, now=timezone.now() - COUNTDOWN)
    return seats


def started(players=2, **terms):
    stock()
    return start(*room(*(make.player() for _ in range(players)), **terms))


def quick(*players):
    stock()
    return start(*paired(*(players or [make.player(), make.player()])))


def committing():
    """Races settle on commit, which a test inside a transaction would otherwise never reach."""
    return TestCase.captureOnCommitCallbacks(execute=True)


def play(seat, count, gap_ms=2000):
    """Plays the solution as far as this many moves."""
    game = Game.objects.get(id=seat.game_id)
    with committing():
        return make.moves(game, map(parse_move, SOLUTION[game.seq : count]), gap_ms)


def resign(seat):
    with committing():
        end_games([seat.game_id], timezone.now())


def race_of(seat):
    return Race.objects.get(id=seat.race_id)


def status(seat):
    return race_of(seat).status(timezone.now())


def ranks(*seats):
    return [Seat.objects.get(id=seat.id).rank for seat in seats]


def tick():
    advance_due_races(timezone.now())
    advance_quiet_races(timezone.now())


def run_clock(clock, seconds, heard=()):
    """Ticks, as a server that is up would, while frames keep coming from the `heard` seats."""
    for step in [2] * (seconds // 2) + [1] * (seconds % 2):
        clock.shift(step)
        Seat.objects.filter(id__in=[seat.id for seat in heard]).update(heard_at=timezone.now())
        heartbeat.beat(timezone.now())
        tick()


def backdate(seat, seconds):
    """For a live server, whose clock cannot be moved: as if the race had started earlier."""
    by = timedelta(seconds=seconds)
    games = Game.objects.filter(seat__race=seat.race_id)
    games.update(
        opens_at=F("opens_at") - by, closes_at=F("closes_at") - by, version=F("version") + 1
    )
    Race.objects.filter(id=seat.race_id).update(
        starts_at=F("starts_at") - by, due_at=F("due_at") - by
    )


@contextmanager
def lines(bot, *seats):
    """Each seat's open game socket."""
    with ExitStack() as stack:
        yield [stack.enter_context(bot(seat.player).join(seat.game_id)) for seat in seats]
