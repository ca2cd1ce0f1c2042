"""Rows as HTML. A template costs too much to render for each row and viewer, so parts are kept."""

from functools import cache, lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.leaderboards.services import Cells, Row


def table(rows: list[Row], visitor_id: str | None = None, replays: object = False) -> SafeString:
    """Of at least one row. With `replays`, each game is linked."""
    first = rows[0].cells
    replays = bool(replays and first.game_id)
    parts = [_head(tuple(name for name, _ in first.figures), replays), "<tbody>"]
    for rank, cells, would_be in rows:
        current = ' aria-current="true"' if cells.player_id == visitor_id else ""
        style, text = ("muted", f"({rank:,})") if would_be else (f"rank-{rank}", f"{rank:,}")
        html = _html(cells, replays)
        parts.append(f'<tr{current}><td><span class="rank {style}">{text}</span></td>{html}</tr>')
    classes = "board two-lines" if len(first.figures) > 1 else "board"
    return SafeString(
        f'<div class="ranking"><table class="{classes}">{"".join(parts)}</tbody></table></div>'
    )


@cache
def _head(figures: tuple[str, ...], replays: bool) -> str:
    return render_to_string("leaderboards/head.html", {"figures": figures, "replays": replays})


@lru_cache(maxsize=5000)
def _html(cells: Cells, replays: bool) -> str:
    return render_to_string("leaderboards/cells.html", {"cells": cells, "replays": replays})
