"""Draws the home-screen icons and link previews. Run it after changing icon.svg or the cards.

uv run python scripts/draw_icons.py
"""

import shutil
from pathlib import Path

from django.template import Context, Engine
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "games/web/static/web"
ICON_SIZES = (180, 192, 512)
PREVIEWS = {
    "preview": ("Solitaire", "Against other people"),
    "preview-daily": ("Today’s deal", "The same cards for everyone"),
    "preview-race": ("Race me at solitaire", "Same deal, live, no sign-up"),
}


def draw_icon(page: Page, size: int) -> None:
    """Green to the edges, with a margin, since each phone cuts its own shape out of it."""
    icon = (STATIC / "icon.svg").read_text()
    page.set_viewport_size({"width": size, "height": size})
    page.set_content(f'<!doctype html><body style="margin:6%;background:#14583d">{icon}')
    page.screenshot(path=STATIC / f"icon-{size}.png")


def draw_preview(page: Page, name: str, heading: str, line: str) -> None:
    engine = Engine(dirs=[str(ROOT / "scripts"), str(ROOT / "templates")])
    context = Context({"heading": heading, "line": line}, use_l10n=False, use_tz=False)
    page.set_viewport_size({"width": 1200, "height": 630})
    page.set_content("<!doctype html><body>" + engine.get_template("preview.html").render(context))
    for sheet in ("site.css", "pages.css"):
        page.add_style_tag(path=STATIC / sheet)
    page.screenshot(path=STATIC / f"{name}.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        for size in ICON_SIZES:
            draw_icon(page, size)
        for name, (heading, line) in PREVIEWS.items():
            draw_preview(page, name, heading, line)


if __name__ == "__main__":
    main()
