"""Rows as HTML. A template costs too much to render for each row and viewer, so parts are kept."""

from functools import cache, lru_cache

from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.leaderboards.services import Cells, Row


def table(
    rows: list[Row], visitor_id: str | None = None, replays: object = False, daily: object = False
) -> SafeString:
    """Of at least one row. With `replays`, each game is linked. With `daily`, ranks are a day's."""
    first = rows[0].cells
    replays = bool(replays and first.game_id)
    language = get_language()
    parts = [_head(tuple(name for name, _ in first.figures), replays, language), "<tbody>"]
    for rank, cells, would_be in rows:
        is_own = cells.player_id == visitor_id
        number = number_format(rank, force_grouping=True) if rank > 999 else rank
        style, text = ("muted", f"({number})") if would_be else (f"rank-{rank}", number)
        place = f' data-rank="{rank}"' if is_own and daily else ""
        parts += [
            '<tr aria-current="true">' if is_own else "<tr>",
            f'<td><span class="rank {style}"{place}>{text}</span></td>',
            _html(cells, replays, language),
            "</tr>",
        ]
    return SafeString(
        f'<div class="ranking"><table class="board">{"".join(parts)}</tbody></table></div>'
    )


@cache
def _head(figures: tuple[str, ...], replays: bool, language: str) -> str:
    return render_to_string("leaderboards/head.html", {"figures": figures, "replays": replays})


@lru_cache(maxsize=5000)
def _html(cells: Cells, replays: bool, language: str) -> str:
    return render_to_string("leaderboards/cells.html", {"cells": cells, "replays": replays})
