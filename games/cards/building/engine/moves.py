"""How this family's moves are written: `t3>t5x4`, `w>f`, `f2>t5`, `t3>c`."""

import re

from games.cards.engine.moves import Move

# The kinds of pile, by the letter that a move names them with. `places` has what each does.
TABLEAU, WASTE, FOUNDATION, CELL = "t", "w", "f", "c"

# How a move is written, by the kinds of pile that it is from and to.
_FORMS = {
    (TABLEAU, TABLEAU): "t{source}>t{target}{run}",
    (TABLEAU, FOUNDATION): "t{source}>f",
    (TABLEAU, CELL): "t{source}>c",
    (WASTE, TABLEAU): "w>t{target}",
    (WASTE, FOUNDATION): "w>f",
    (FOUNDATION, TABLEAU): "f{source}>t{target}",
    (CELL, TABLEAU): "c{source}>t{target}",
    (CELL, FOUNDATION): "c{source}>f",
}

_NUMBER = "[1-9][0-9]?"
_WRITTEN = re.compile(
    "|".join(_FORMS.values()).format(source=_NUMBER, target=_NUMBER, run=f"(?:x{_NUMBER})?")
)


def write_move(move: Move) -> str | None:
    form = _FORMS.get((move.source, move.target))
    return form and form.format(
        source=move.source_pile + 1,
        target=move.target_pile + 1,
        run=f"x{move.cards}" if move.cards > 1 else "",
    )


def read_move(written: str) -> Move | None:
    if not _WRITTEN.fullmatch(written):
        return None
    source, _, rest = written.partition(">")
    target, _, cards = rest.partition("x")
    return Move(
        source[0], int(source[1:] or 1) - 1, target[0], int(target[1:] or 1) - 1, int(cards or 1)
    )
