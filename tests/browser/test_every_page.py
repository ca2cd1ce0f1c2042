"""One walk through every page, under the text sizes and colours that players' browsers impose."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import get_resolver, resolve, reverse
from playwright.sync_api import expect

from tests import make
from tests.browser import tour
from tests.coach.cases import SOLUTION, running

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
# Width, height, the browser's text size, and the longest word that must stay in one piece.
SCREENS = [(375, 667, 32, 7), (667, 375, 16, 16), (1366, 768, 16, 16), (360, 640, 16, 16)]
SETTLED = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations()) if (each.animationName === "deaf") each.finish();
}"""


class Walker:
    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)
        self.routes, self.faults = set(), []
        page.add_init_script("if (location.host) localStorage.setItem('theme', 'light')")

    def walk(self, paths):
        for path in paths:
            assert self.page.goto(path).ok, path
            self.routes.add(resolve(urlsplit(self.page.url).path).view_name)
            self.wait_for_table()
            self.page.evaluate(
                "for (const d of document.querySelectorAll('details')) d.open = true"
            )
            self.inspect(path)
            # Making the next page changes things, to which a live page would answer by reloading.
            self.page.goto("about:blank")

    def wait_for_table(self):
        if self.page.locator("#table[data-status]").count():
            table = self.page.locator("#table")
            expect(table).not_to_have_attribute("data-status", "connecting")
            if table.get_attribute("data-status") in ("won", "ended"):
                expect(self.page.locator("#outcome-body > *").first).to_be_visible()

    def inspect(self, place):
        page, checks = self.page, self.page.evaluate_handle(FAULTS)

        def note(condition, check, *arguments):
            page.evaluate(SETTLED)
            found = checks.evaluate("(checks, [name, a]) => checks[name](...a)", [check, arguments])
            self.faults += [f"{place}, {condition}: {fault}" for fault in dict.fromkeys(found)]

        for width, height, text, longest_word in SCREENS:
            self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            page.set_viewport_size({"width": width, "height": height})
            note(f"{width} px wide with {text} px text", "layout", longest_word)
        checks.evaluate("(checks) => checks.notePatches()")
        page.emulate_media(forced_colors="active")
        note("forced colours", "forcedColours")
        page.emulate_media(forced_colors="none", color_scheme="dark")
        self.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
        note("automatic dark mode", "darkening")
        self.devtools.send("Emulation.setAutoDarkModeOverride", {})
        page.emulate_media(color_scheme="light")

    def open_panels_of_table(self, game):
        """What a table shows on top of itself is a page as much as any other."""
        self.page.goto(game.get_absolute_url())
        self.wait_for_table()
        self.page.keyboard.press("h")
        expect(self.page.locator("#hint-play")).to_be_visible()
        self.inspect("a hint")
        for dialog in "menu", "settings", "keys", "end", "rules":
            self.page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
            self.inspect(f"the {dialog} dialog")
            self.page.keyboard.press("Escape")


def page_routes(player):
    """The name of every route of the site's own apps that does not refuse a GET."""
    client, names = Client(), set()
    client.force_login(player)
    for app, (_, resolver) in get_resolver().namespace_dict.items():
        if not re.fullmatch(r"games\..+\.urls", getattr(resolver.urlconf_name, "__name__", "")):
            continue
        for route in resolver.url_patterns:
            name = f"{app}:{route.name}"
            path = reverse(name, kwargs=dict.fromkeys(route.pattern.converters, "1"))
            if client.get(path).status_code != 405:
                names.add(name)
    return names - tour.NOT_PAGES


@pytest.mark.timeout(900)
def test_every_page_can_be_read_and_used_with_large_text_long_names_and_imposed_colours(visit):
    me, owner = make.player(tour.longest_name()), make.player(tour.longest_name("M"))
    visitor, player = Walker(visit(None)), Walker(visit(None, me))
    visitor.walk(tour.visitors_pages(owner))
    visitor.page.goto("/nowhere")
    assert "404" in visitor.page.errors.pop()
    visitor.inspect("a refusal")
    player.walk(tour.players_pages(me))
    player.open_panels_of_table(running(solution=SOLUTION, owner=me))

    pages = page_routes(owner)
    assert visitor.routes <= pages
    missed = pages - visitor.routes - player.routes
    faults = [f"{route} is not in tour.py" for route in missed] + visitor.faults + player.faults
    assert not faults, "\n".join(faults)
