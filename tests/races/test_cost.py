"""A race's statements are counted, since with the ORM they are most of what it costs."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.play.endings import after_games
from games.play.models import Game
from games.races.models import Rating, Seat
from games.races.services.lifecycle import COUNTDOWN, advance_after_games, after_race
from games.races.services.queueing import enqueue
from tests import make
from tests.races import racing


def test_a_quick_race_from_queue_to_rating_takes_few_statements(clock, monkeypatch, settings):
    settings.LIMITS = False
    for hook in after_games, after_race:  # Those of other apps.
        monkeypatch.setattr(hook, "steps", [])
    racing.stock()
    players = make.player(), make.player()
    with CaptureQueriesContext(connection) as starting:
        for player in players:
            enqueue(player, STEWART, timezone.now())
        ann, bob = Seat.objects.order_by("number")  # One statement of the count.
        racing.ready(ann, bob)
    clock.shift(COUNTDOWN.seconds + 10)
    for seat, count in (bob, 1), (ann, 4):
        moves = map(parse_move, racing.SOLUTION[:count])
        make.moves(Game.objects.get(id=seat.game_id), moves, gap_ms=2000)
    with CaptureQueriesContext(connection) as finishing:
        advance_after_games([ann.game_id])
    assert [rating.updated_at for rating in Rating.objects.all()] == [timezone.now()] * 2
    statements = [q["sql"] for q in [*starting, *finishing] if "SAVEPOINT" not in q["sql"]]
    assert len(statements) <= (46 if connection.vendor == "sqlite" else 51)  # It has row locks.
