"""Every board against a plain sort of the games behind it."""

from itertools import count

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.cards.engine.rules import STEVE, STEWART
from games.daily import services as daily
from games.daily.days import DAY
from games.leaderboards import boards, index, services, updates
from games.leaderboards.boards import Board
from games.leaderboards.updates import queue_update, update_boards
from games.players.models import Player
from games.players.services import on_merge, save_account
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]

PLAYERS = 9
AGO = [0, 1, 2, 3, 10]  # Three days of this week, one of the last, and one of last month.
someone = st.integers(0, PLAYERS - 1)
plays = st.fixed_dictionaries(
    {
        "variant": st.sampled_from(["stewart", "stewart", "stewart", "steve"]),
        "ago": st.sampled_from([0, 0, *AGO]),
        "short": st.sampled_from([0, 0, 0, 1, 30]),
        "ms": st.sampled_from([60_000, 60_001, 120_000]),
        "moves": st.sampled_from([50, 51]),
        "held": st.sampled_from([False] * 7 + [True]),
    }
)
upsets = st.sampled_from(["hide", "hide", "close", "delete", "join", "strike", "restore"])
ratings = st.sampled_from([1400, 1500, 1500, 1600, 0])  # Zero stands for a provisional one.
events = st.lists(st.tuples(someone, st.one_of(plays, upsets, ratings)), min_size=8, max_size=16)


def happen(player, event):
    if isinstance(event, dict):
        if event["variant"] not in daily.attempts_on(player, dailies.day(event["ago"])):
            dailies.result(player, **event, update=False)
    elif isinstance(event, int):
        figures = {"value": event, "provisional": not event, "mu": 0, "sigma": 1}
        player.ratings.update_or_create(variant="stewart", defaults=figures)
        queue_update(player)
    elif event == "hide":
        player.is_hidden = not player.is_hidden
        player.save()
        queue_update(player)
    elif event == "close":
        player.is_active = False
        player.save(update_fields=["is_active"])
        queue_update(player)
    elif event == "delete":
        queue_update(player)
        player.delete()
    elif event == "join" and player.is_guest:
        save_account(player)
    elif event == "join":
        guest = make.guest()
        for ago in AGO[:3]:
            dailies.result(guest, ago=ago, update=False)
        on_merge(guest, player)
        guest.delete()
    else:
        for attempt in player.attempts.order_by("daily__date", "daily__variant", "ranked")[:2]:
            (daily.restore if event == "restore" else daily.strike_off)(attempt)


def figures(board, player):
    """One player's figures, best least, or None if they are not on the board."""
    attempts = [a for a in player.attempts.all() if a.ranked and not (a.struck or a.game.held)]
    won = {attempt.daily.date for attempt in attempts if attempt.game.won}

    def run(day):
        return next(n for n in count() if day - n * DAY not in won)

    if board.kind == boards.RATINGS:
        firm = [rating for rating in player.ratings.all() if not rating.provisional]
        return next(((-r.value,) for r in firm if r.variant == board.rules.id), None)
    if board.kind == boards.STREAKS:
        return (-days,) if (days := run(dailies.day()) or run(dailies.day(1))) else None
    if board.kind == boards.LONGEST:
        return (-max(map(run, won)),) if won else None
    period = {"week": "%G %V", "month": "%Y %m", "all_time": "ever"}.get(board.kind.id, "%F")
    games = [
        attempt.game
        for attempt in attempts
        if attempt.listed
        and attempt.game.rules == board.rules
        and attempt.daily.date.strftime(period) == (board.day or dailies.day()).strftime(period)
        and (attempt.game.won or board.kind == boards.DAILY)
    ]
    if not games:
        return None
    if board.kind == boards.DAILY:
        return games[0].order
    if board.kind == boards.FEWEST:
        return games[0].score_moves, games[0].score_ms
    return -len(games), sum(game.score_ms for game in games)


def plain_sort(board, players):
    lines = sorted(
        (found, player.id)
        for player in players
        if player.is_active and not player.is_guest and not player.is_hidden
        if (found := figures(board, player))
    )
    return [(1 + sum(o < own for o, _ in lines), id, [*map(abs, own)]) for own, id in lines]


def shown(rows):
    return [(row.rank, row.cells.player_id, [n for _, n in row.cells.figures]) for row in rows]


def check(board, players):
    expected = plain_sort(board, players)
    stored = index.index_of(board.name)
    assert max(stored.counts) <= index.BUCKET
    assert stored.size == len(expected)
    # Each player reads the page that they are on.
    for place, (_, id, _) in enumerate(expected):
        page = services.page_of(board, place // 3 + 1, Player(id=id))
        assert shown(page.rows) == expected[place // 3 * 3 :][:3]
        assert shown(page.around_me) == expected[max(0, place - 2) : place + 3]


@given(st.lists(st.tuples(someone, plays | ratings), min_size=45, max_size=55), events)
@settings(max_examples=6, suppress_health_check=list(HealthCheck))
def test_each_board_equals_a_plain_sort_of_its_games(monkeypatch, history, later):
    # Small enough that buckets split and join, and that ties straddle buckets and pages.
    monkeypatch.setattr(index, "BUCKET", 2)
    monkeypatch.setattr(updates, "BOARDS_AT_ONCE", 7)
    monkeypatch.setattr(services, "PAGE", 3)
    every = {Board.around(kind, None, dailies.day()) for kind in boards.OF_ALL_GAMES} | {
        Board.around(kind, rules, dailies.day(ago))
        for kind in boards.OF_A_GAME
        for rules in (STEVE, STEWART)
        for ago in AGO
    }
    with transaction.atomic():
        ids = [make.player(is_guest=number > 6).id for number in range(PLAYERS)]
        for step, (number, event) in enumerate([*history, *later]):
            if player := Player.objects.filter(id=ids[number]).first():
                happen(player, event)
            if step % 10 == 9 or step >= len(history) - 1:
                update_boards()
        players = Player.objects.prefetch_related("attempts__game", "attempts__daily", "ratings")
        for board in every:
            check(board, players)
        transaction.set_rollback(True)
