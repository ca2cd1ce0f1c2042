"""The best visible move for a hint. It has a thread of the worker, and so waits for no search."""

from games.cards.computer.player import Player
from games.cards.computer.warming import warm_up
from games.coach import queue
from games.coach.answers import unproved_hint
from games.coach.models import Inquiry
from games.coach.plans import write_plan
from games.coach.services import trail_of

LEVEL = 4  # The strongest that always plans within a second.
CROWD = 3  # With so many waiting, each gets the plan of a quicker level.
CROWD_LEVEL = 3


def advise_once() -> bool:
    """Advises all who are waiting, and says whether there were any."""
    if not queue.due_advice().exists():
        return False
    warm_up()
    due = list(queue.due_advice().select_related("game__deal").order_by("id"))
    for inquiry in due:
        advise(inquiry, len(due))
    return True


def advise(inquiry: Inquiry, waiting: int) -> None:
    """Stores the move, unless the hint has been advised or replaced since it was read."""
    game, advice = inquiry.game, {}
    try:
        if game.seq == inquiry.seq:
            trail = trail_of(game)
            plan = Player(CROWD_LEVEL if waiting >= CROWD else LEVEL).plan(trail.sight(trail.end))
            hint = unproved_hint(game, trail, plan)
            advice = {"plan": write_plan(trail, plan), "answer": hint.model_dump(mode="json")}
    finally:  # A position that fails must not hold up the others for ever.
        queue.due_advice().filter(id=inquiry.id).update(advice_due=False, **advice)
