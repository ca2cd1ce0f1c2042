"""The badges. Each is for one game well played, so none comes from playing a lot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from games.cards.computer.levels import LEVELS
from games.deals.models import Deal
from games.play.models import Game
from games.progress.models import Summary

CROWD = 5
UPSET = 200  # Rating points.


class Field(NamedTuple):
    """Those who took part in one race."""

    firsts: int = 0
    people: int = 0  # Who made a move. Bots, computers and recordings are not among them.
    strongest_computers: int = 0
    highest_rating: int | None = None  # Before the race, if it was rated.
    was_called_off: bool = False


class Win(NamedTuple):
    """A won game that counts, and had no hint."""

    summary: Summary
    game: Game
    deal: Deal
    field: Field

    @property
    def is_clean(self) -> bool:
        return self.game.won and not self.game.used_undo

    @property
    def came_first(self) -> bool:
        return self.summary.place == 1 and self.field.firsts == 1

    @property
    def is_hard(self) -> bool:
        return self.game.won and self.deal.difficulty == "hard"

    @property
    def is_upset(self) -> bool:
        own, highest = self.summary.rating_before, self.field.highest_rating
        return self.came_first and bool(own and highest and highest - own >= UPSET)

    def is_under(self, share_of_par: float) -> bool:
        return self.game.won and self.game.score_ms < share_of_par * (self.summary.par_ms or 0)


@dataclass(frozen=True)
class Badge:
    id: str  # It is stored, and the API shows it.
    name: str
    how: str
    sign: str
    is_earned_by: Callable[[Win], bool]

    @property
    def explanation(self) -> str:
        return gettext(self.how) % {"crowd": CROWD, "upset": UPSET, "level": max(LEVELS)}


# A change here needs a migration that queues every game again.
BADGES = (
    Badge(
        "clean",
        gettext_noop("Clean win"),
        gettext_noop("Win without an undo."),
        "✦",
        lambda w: w.is_clean,
    ),
    Badge(
        "two-decks",
        gettext_noop("Clean double"),
        gettext_noop("Win a two-deck game without an undo."),
        "✦✦",
        lambda w: w.is_clean and w.game.rules.decks == 2,
    ),
    Badge(
        "hard",
        gettext_noop("Hard deal"),
        gettext_noop("Win a deal that is graded hard."),
        "♠",
        lambda w: w.is_hard,
    ),
    Badge(
        "hard-clean",
        gettext_noop("Hard and clean"),
        gettext_noop("Win a hard deal without an undo."),
        "♠✦",
        lambda w: w.is_hard and w.is_clean,
    ),
    Badge(
        "shuffle",
        gettext_noop("Plain shuffle"),
        gettext_noop("Win a plain shuffle, which nobody had proved could be won."),
        "?",
        lambda w: w.game.won and not w.deal.solution,
    ),
    Badge(
        "short",
        gettext_noop("Short cut"),
        gettext_noop("Win in fewer moves than the solver’s line."),
        "↘",
        lambda w: w.game.won and w.game.score_moves < len(w.deal.solution.split()),
    ),
    Badge(
        "par",
        gettext_noop("Under par"),
        gettext_noop("Win in less than the deal’s par."),
        "<",
        lambda w: w.is_under(1),
    ),
    Badge(
        "half-par",
        gettext_noop("Half par"),
        gettext_noop("Win in under half of par."),
        "½",
        lambda w: w.is_under(0.5),
    ),
    Badge(
        "first",
        gettext_noop("First place"),
        gettext_noop("Come first outright in a race against another person."),
        "1",
        lambda w: w.came_first and w.field.people > 1,
    ),
    Badge(
        "crowd",
        gettext_noop("Best of the field"),
        gettext_noop("Come first outright in a race of %(crowd)s people or more."),
        f"{CROWD}+",
        lambda w: w.came_first and w.field.people >= CROWD,
    ),
    Badge(
        "upset",
        gettext_noop("Upset"),
        gettext_noop("Win a rated race against someone rated %(upset)s or more above you."),
        "↑",
        lambda w: w.is_upset,
    ),
    Badge(
        "computer",
        gettext_noop("Beat the computer"),
        gettext_noop("Come first outright against the computer at level %(level)s."),
        f"L{max(LEVELS)}",
        lambda w: w.came_first and w.field.strongest_computers > 0,
    ),
)
