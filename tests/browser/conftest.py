import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.servers import launch_chromium

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, site):
    """Opens a path in a new browser context, as a player or as nobody.

    An error on any page's console fails the test. A test that causes one on purpose, such as a
    404, takes it out of `page.errors`.
    """
    contexts, logs = [], []

    def visit(path="/", player=None, phone=False, service_worker=False, **options):
        options = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"} | options
        context = chromium.new_context(base_url=site.url, **options)
        contexts.append(context)
        if not service_worker:  # As on plain HTTP. It would answer in place of a test's routes.
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        if player:
            client = Client()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.cookies[name].value, "url": site.url}]
            )
        page = context.new_page()
        page.errors = errors = []
        logs.append(errors)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        if path:
            page.goto(path)
        return page

    yield visit
    errors = [error for log in logs for error in log]
    for context in contexts:
        context.close()
    assert errors == []
