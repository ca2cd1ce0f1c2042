"""Felts, backs, the left hand and vibration, and how settings follow an account."""

import re
from itertools import product

from playwright.sync_api import expect

from games.players.models import Player
from games.players.table_settings.choices import BACKS, FELTS, Choices
from games.players.table_settings.services import settings_of
from tests import make
from tests.browser.table import Table, sit
from tests.positions import partway
from tests.servers import eventually

POSITION = ("klondike", "-2C 9H", "TS", "KD")

COLOURS = """(names) => {
    const probe = document.querySelector("#table").appendChild(document.createElement("i"));
    const read = (name) => {
        probe.style.color = `var(--${name})`;
        return getComputedStyle(probe).color;
    };
    const colours = Object.fromEntries(names.map((name) => [name, read(name)]));
    probe.remove();
    return colours;
}"""

# The colour of a face-down card's edge, and the mean colour inside that.
BACK = """async () => {
    const face = document.querySelector('[data-card="??"] .face');
    const image = new Image();
    image.src = getComputedStyle(face).backgroundImage.slice(5, -2);
    await image.decode();
    const canvas = new OffscreenCanvas(100, 140).getContext("2d");
    canvas.drawImage(image, 0, 0, 100, 140);
    const mean = (...box) => {
        const { data } = canvas.getImageData(...box);
        const sum = (part) => data.reduce((all, value, at) => all + (at % 4 === part) * value, 0);
        return `rgb(${[0, 1, 2].map((part) => Math.round((4 * sum(part)) / data.length))})`;
    };
    return [mean(10, 0, 80, 3), mean(5, 5, 90, 130)];
}"""


def contrast(*colours):
    """WCAG's ratio, of two opaque colours."""

    def luminance(colour):
        red, green, blue = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in (int(part) / 255 for part in re.findall(r"\d+", colour))
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def open_settings(page):
    for name in "Menu", "Settings":
        page.get_by_role("button", name=name).click()


def test_every_felt_and_back_passes_contrast_in_both_themes(visit):
    table = sit(visit, partway(*POSITION))
    page = table.page
    paper = page.locator(".stiff .paper, .paper").first.evaluate(
        "(el) => getComputedStyle(el).fill"
    )
    backs = {}
    for back in BACKS:
        table.choose("back", back)
        backs[back] = page.evaluate(BACK)
        assert contrast(backs[back][1], paper) >= 3, back
    assert len({inside for _, inside in backs.values()}) == len(BACKS)

    inks, seen = ["ink", "muted", "accent", "gold", "danger", "success"], set()
    for theme, felt in product(("light", "dark"), FELTS):
        page.emulate_media(color_scheme=theme)
        table.choose("felt", felt)
        colours = page.evaluate(COLOURS, [*inks, "felt", "felt-deep"])
        for cloth in colours["felt"], colours["felt-deep"]:
            seen.add(cloth)
            for ink in inks:
                assert contrast(colours[ink], cloth) >= 4.5, (theme, felt, ink)
            for edge in paper, *(edge for edge, _ in backs.values()):
                assert contrast(edge, cloth) >= 3, (theme, felt, edge)
    assert len(seen) == 4 * len(FELTS)


def test_the_server_takes_every_choice_that_the_page_offers(visit):
    page = sit(visit, partway(*POSITION)).page
    offered = page.locator("#settings input").evaluate_all(
        "(all) => all.map((el) => [el.name, el.type === 'checkbox' || el.value])"
    )
    for name, value in offered:
        Choices(**{name: value})
    assert {name for name, _ in offered} == set(Choices.model_fields)


def test_a_guests_settings_go_with_them_on_signing_up_and_follow_to_another_device(visit):
    game = make.game(partway(*POSITION), make.guest())
    first = Table(visit(game.get_absolute_url(), game.player), autoplay=True).page
    open_settings(first)
    first.get_by_label("Plum").check()
    first.goto("/signup")
    first.get_by_label("Name").fill("Newcomer")
    first.get_by_label("Password").fill("the curse of Scotland")
    first.get_by_role("button", name="Sign up").click()
    first.wait_for_url("/")

    account = Player.objects.get(name="Newcomer")
    second = visit(None, account)
    requests = []
    second.on("request", lambda request: requests.append(request.url))
    second.goto(game.get_absolute_url())
    Table(second, autoplay=True)
    expect(second.locator("html")).to_have_attribute("data-felt", "plum")
    assert not [url for url in requests if "/api/" in url]
    open_settings(second)
    second.get_by_label("Slate").check()
    eventually(lambda: settings_of(account) == {"felt": "slate"})
    first.goto(game.get_absolute_url())
    expect(first.locator("html")).to_have_attribute("data-felt", "slate")


def test_a_choice_that_did_not_reach_the_server_holds_and_is_sent_from_the_next_page(visit):
    table = sit(visit, partway(*POSITION), autoplay=True)
    page = table.page
    page.route("**/me/settings", lambda route: route.abort())
    with page.expect_event("console"):
        table.choose("back", "waves")
    page.errors.clear()
    page.unroute("**/me/settings")
    assert settings_of(table.game.player) == {}
    table.reload()
    expect(page.locator("html")).to_have_attribute("data-back", "waves")
    eventually(lambda: settings_of(table.game.player) == {"back": "waves"})


def test_the_left_handed_table_has_its_sides_swapped_and_plays_as_before(visit):
    table = sit(visit, partway(*POSITION))

    def sides():
        undo = table.page.locator("#undo").bounding_box()["x"]
        return table.point("f1")["x"] < table.point("stock")["x"], undo < 640

    assert sides() == (False, False)
    table.choose("left_handed", True)
    assert sides() == (True, True)
    table.play("t1>t2", by="mouse")
    assert table.piles["t2"][-1] == "9H"
    assert table.agrees_with_server()


def test_a_move_by_touch_vibrates_until_that_is_switched_off(visit):
    table = sit(visit, partway(*POSITION), phone=True)
    page = table.page
    page.evaluate("() => { window.buzzes = []; navigator.vibrate = (ms) => buzzes.push(ms); }")
    table.tap("t1")
    table.settle()
    assert page.evaluate("buzzes") == [[8]]
    open_settings(page)
    page.get_by_label("Vibration").uncheck()
    page.keyboard.press("Escape")
    table.play("undo")
    table.tap("t1")
    expect(page.locator("#moves")).to_have_text("3")
    assert page.evaluate("buzzes") == [[8]]


def test_a_desktop_is_offered_no_vibration(visit):
    page = sit(visit, partway(*POSITION)).page
    open_settings(page)
    expect(page.get_by_label("Sound")).to_be_visible()
    expect(page.get_by_label("Vibration")).to_be_hidden()
