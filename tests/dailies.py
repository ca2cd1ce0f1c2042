"""Dailies and attempts for tests. Each deal is a few moves from won."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import rules_for
from games.daily import services
from games.daily.days import close_of, day_of, start_of
from games.daily.models import Daily
from games.leaderboards.updates import update_boards
from games.play.endings import end_games, follow_up
from games.play.models import Game
from games.progress.updates import update_progress
from tests import make
from tests.positions import three_from_won

SOLUTION = "t1>f t1>f t2>f"
# Wednesday 10 March 2027, when Tuesday has closed and Thursday has begun in the east.
afternoon = pytest.mark.time_machine(datetime(2027, 3, 10, 15, tzinfo=UTC))


def day(ago=0):
    """By UTC. One day ago is open until 14:00, so only two days ago is closed at any hour."""
    return day_of(timezone.now()) - timedelta(days=ago)


def short_deal(variant, **fields):
    """Three moves from won."""
    return make.deal_of(*three_from_won(variant), **fields)


def daily(variant="stewart", ago=0):
    if found := Daily.objects.filter(variant=variant, date=day(ago)).first():
        return found
    deal = short_deal(variant, opens_at=close_of(day(ago)), seed=f"seed-{day(ago)}")
    return Daily.objects.create(variant=variant, date=day(ago), deal=deal)


def start(player, variant="stewart", ago=0):
    """An attempt whose cards were first seen now, or at the start of an earlier day."""
    daily(variant, ago)
    now = start_of(day(ago)) if ago else timezone.now()
    attempt = services.start(player, rules_for(variant), now)
    Game.objects.filter(id=attempt.game_id, opens_at=None).update(opens_at=now)
    attempt.game.refresh_from_db()
    return attempt


def win(attempt, gap_ms=10_000):
    """Plays the winning moves, as the socket would."""
    _, solution = three_from_won(attempt.game.variant)
    game = make.moves(attempt.game, map(parse_move, solution.split()), gap_ms)
    update_boards()
    return game


def result(player, variant="stewart", ago=0, short=0, ms=60_000, moves=50, held=False, update=True):
    """A finished attempt with these figures: a win, or so many cards `short` of one."""
    attempt = start(player, variant, ago)
    game = attempt.game
    figures = {
        "seq": moves,
        "score": game.rules.cards - short,
        "score_ms": ms,
        "score_moves": moves,
    }
    Game.objects.filter(id=game.id).update(held=held, **figures)
    end_games([game.id], game.opens_at + timedelta(milliseconds=ms))
    follow_up([game.id])
    if update:
        update_boards()
    game.refresh_from_db()
    return attempt


def board(client, path="daily/stewart/today/leaderboard"):
    """From the API, once the scheduler's job has run."""
    update_boards()
    return client.get(f"/api/v1/{path}").json()


def profile(client, player, rest=""):
    """The page, once the scheduler's job has run."""
    update_boards()
    update_progress()
    return client.get(f"/players/{player.id}{rest}")


def sign_in(client, guest, account):
    """A guest signs in to an account through the page."""
    account.set_password("a long enough phrase")
    account.save(update_fields=["password"])
    client.force_login(guest)
    form = {"username": account.name, "password": "a long enough phrase"}
    assert client.post("/signin", form).status_code == 302


def crowd(daily, names, gap_ms=900, step_ms=40):
    """Accounts that play the deal's solution, each a little slower. Every fourth stops short."""
    attempts, moves = [], daily.deal.moves
    for number, name in enumerate(names):
        attempt = start(make.player(name), daily.variant, (day() - daily.date).days)
        line = moves[: len(moves) * 3 // 4] if number % 4 == 3 else moves
        game = make.moves(attempt.game, line, gap_ms + number * step_ms)
        end_games([game.id], game.opens_at + timedelta(milliseconds=game.score_ms))
        follow_up([game.id])
        attempts.append(attempt)
    update_boards()
    return attempts
