"""The picture that a chat app shows for a result's link."""

import unicodedata
from functools import cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from games.daily.runs import Curve

WIDTH, HEIGHT, MARGIN = 1200, 630, 70
FELT, DEEP, PAPER, BRASS, BACK = "#176144", "#0b3526", "#fffcf4", "#e9bd5c", "#8c1f2b"


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)


def drawable(name: str) -> str:
    """The font has little but ASCII, so accents go. A name that needs more is left out."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return plain if plain.isascii() else ""


def preview(day: str, result: str, dare: str, curve: Curve, cards: int) -> bytes:
    """A PNG of three lines, over the run's score through time."""
    image = Image.new("RGB", (WIDTH, HEIGHT), FELT)
    draw = ImageDraw.Draw(image)
    end_ms, floor = max(curve[-1][0], 1), HEIGHT - 14
    for at_ms, score in curve:
        left, height = (WIDTH - 60) * at_ms // end_ms, 210 * score // cards
        draw.rectangle((left, floor - height, WIDTH, floor), DEEP)
    draw.rectangle((0, floor, WIDTH, HEIGHT), BRASS)
    for left, top in (870, 372), (935, 356), (1000, 340):
        _draw_back(draw, left, top)
    room = WIDTH - 2 * MARGIN
    size = next((n for n in range(104, 32, -8) if _font(n).getlength(result) <= room), 32)
    draw.text((MARGIN, 110), day, PAPER, _font(42), "ls")
    draw.text((MARGIN, 260), result, PAPER, _font(size), "ls", stroke_width=1)
    draw.text((MARGIN, 410), dare, BRASS, _font(128), "ls", stroke_width=2)
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _draw_back(draw: ImageDraw.ImageDraw, left: int, top: int) -> None:
    x, y = left + 75, top + 105
    draw.rounded_rectangle((left, top, left + 150, top + 210), 14, BACK, PAPER, 8)
    draw.polygon([(x, y - 56), (x + 38, y), (x, y + 56), (x - 38, y)], None, BRASS, 3)
    draw.polygon([(x, y - 24), (x + 16, y), (x, y + 24), (x - 16, y)], BRASS)
