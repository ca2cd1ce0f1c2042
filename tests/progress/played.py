"""Finished games with chosen figures, followed up as real ones are."""

from django.utils import timezone

from games.play.endings import follow_up
from games.progress.updates import update_progress
from games.races.models import Race
from tests import make
from tests.positions import ending


def deal(variant="stewart", solution="t1>f", **fields):
    return make.deal_of(ending(variant, "KC"), solution, opens_at=timezone.now(), **fields)


def game(player, on=None, short=0, ms=60_000, moves=50, at=None, update=True, **fields):
    """Won, or so many cards `short`. It is practice with an undo, on a deal of its own."""
    on, at = on or deal(), at or timezone.now()
    made = player.games.create(
        **{"kind": "practice", "used_undo": True} | fields,
        **{"variant": on.variant, "deal": on, "follow_up_due": True},
        **{"created_at": at, "opens_at": at, "ended_at": at},
        **{"seq": moves, "score": on.position.rules.cards - short},
        **{"score_ms": ms, "score_moves": moves},
    )
    if update:
        follow_up([made.id])
        update_progress()
    return made


def race(*results, computer=None, **fields):
    """From each seat's player, rank and score, and then any ratings before and after."""
    made = Race.objects.create(variant="stewart", minutes=5, finished_at=timezone.now(), **fields)
    ids, on = [], deal()
    for number, (player, rank, score, *ratings) in enumerate(results):
        own = game(player, on, 52 - score, kind="races", update=False)
        rated = dict(zip(("rating_before", "rating_after"), ratings, strict=False))
        made.seats.create(number=number, player=player, game=own, rank=rank, **rated)
        ids.append(own.id)
    if computer:
        made.seats.create(number=len(results), rank=len(results) + 1, level=computer)
    follow_up(ids)
    update_progress()
    return made
