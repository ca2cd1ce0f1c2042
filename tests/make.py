"""Rows for tests. Live servers share the tests' database, so they see these too."""

from functools import cache
from itertools import count

from django.utils import timezone

from games.cards.engine.notation import write_position
from games.cards.engine.rules import rules_for
from games.deals.models import Deal
from games.deals.services import store
from games.play.endings import follow_up
from games.play.journal import Commit, write
from games.play.playthrough import Playthrough
from games.play.services import heights_of, new_game, start_clock
from games.players.models import Player

_numbers = count(1)


def player(name=None, **fields):
    made = Player(name=name or f"Player {next(_numbers)}", **fields)
    made.set_unusable_password()
    made.save()
    return made


def guest():
    return player(is_guest=True)


@cache
def proof(variant="stewart", seed="test"):
    from games.cards.solver.prove import prove  # Numba is slow to import.

    return prove(rules_for(variant), seed)


def proved_deal(variant="stewart", seed="test", **fields):
    """A whole deal. Its `moves` win it."""
    return store(proof(variant, seed), **fields)


def deal_of(position, solution="", **fields):
    """Any position as a deal, such as a quick one from `tests.positions.ending`."""
    cards = write_position(position)
    return Deal.objects.create(variant=position.rules.id, cards=cards, solution=solution, **fields)


def game(deal, owner=None, **terms):
    """A practice game that is open now, on a Deal or a position."""
    now = timezone.now()
    deal = deal if isinstance(deal, Deal) else deal_of(deal, opens_at=now)
    terms = {"opens_at": now, "allows_hints": True} | terms
    return new_game(owner or player(), "practice", deal.position.rules, deal, **terms)


def moves(game, moves, gap_ms=1000):
    """Plays and stores Moves as the socket would, but so far apart on the game's clock."""
    playthrough, rows = Playthrough.load(game.id), []
    start_clock(playthrough.game)
    for move in moves:
        playthrough.play(move, playthrough.last_ms + gap_ms)
        rows.append((game.id, playthrough.game.seq, str(move), playthrough.last_ms))
    playthrough.game.heights = heights_of(playthrough.history.position)
    assert write([Commit(playthrough.game, rows)]) == [True]
    follow_up([game.id])
    game.refresh_from_db()
    return game
