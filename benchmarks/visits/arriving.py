"""First visits in a real browser, from the home page to the daily's cards."""

from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.visits.meter import Meter
from tests.servers import launch_chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Files(NamedTuple):
    """The static files that a first visit fetches, before Start and after."""

    home: list
    table: list


def _visit(browser, site):
    asked = []
    with browser.new_context(base_url=f"http://127.0.0.1:{site.port}", **PHONE) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(urlsplit(request.url).path))
        page.goto("/")
        home = {path for path in asked if path.startswith("/static/")}
        page.locator("[data-start='daily:stewart']").first.click()
        if site.code == "release":
            page.locator("#skip-lesson").click()
        page.locator("[data-pile=t1] [data-card]").first.wait_for()
    return Files([*home], [*{path for path in asked if path.startswith("/static/")} - home])


def first_visits(site, count):
    """Their files, and the cost of each. One more comes first, to warm the server."""
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        files = _visit(browser, site)
        with Meter(site) as meter:
            for _ in range(count):
                _visit(browser, site)
    return files, meter
