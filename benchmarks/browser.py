"""The table on a slow phone: how soon a tap moves a card, and what a first visit downloads.

    python -m benchmarks.browser [--taps N]

Chromium plays Steve at 375x667 against a real server, with its CPU throttled and every socket
message delayed. A tap is timed from the finger lifting to the end of the page's work on the first
frame that has the card somewhere else. The baseline, tapped in turn with it, is the least that any
page could do: an empty one whose only box moves.
"""

import argparse
import os
import statistics
import tempfile

from playwright.sync_api import Browser, ElementHandle, Page, sync_playwright

from tests.servers import Server, launch_chromium

CPU_SLOWDOWN = 4
SOCKET_DELAY_MS = 300
TAP_GAP_MS = 250

DELAY_SOCKET = f"""
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {{
    setTimeout(() => send.call(this, frame), {SOCKET_DELAY_MS});
}};"""

# Every sixth turn deals, which moves the most cards. The others tap a run that has a move.
AIM = """async (turn) => {
    const folder = document.querySelector("script[src$='play/table.js']").src;
    const [{ table }, { legalMoves }, { parseMove }] = await Promise.all(
        ["table", "building/rules", "building/places"].map(
            (name) => import(new URL(`${name}.js`, folder)),
        ),
    );
    const legal = [...legalMoves(table.setup.rules, table.view)];
    const moves = legal.map(parseMove).filter((move) => move?.from[0] === "t");
    const deals = legal.includes("deal") && (turn % 6 === 5 || !moves.length);
    const move = deals ? { from: "stock", count: 1 } : moves[turn % moves.length];
    const card = move && [...document.querySelectorAll(`[data-pile="${move.from}"] [data-card]`)];
    return card?.at(-move.count) ?? null;
}"""

BARE = """<meta name="viewport" content="width=device-width">
<div style="width: 44px; height: 60px; background: red; touch-action: none"
    ontouchend="event.preventDefault()"
    onpointerup="this.style.translate = this.style.translate ? '' : '90px 90px'"></div>"""

WATCH = """(element) => {
    const start = element.getBoundingClientRect();
    window.latency = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        requestAnimationFrame(function look() {
            const { x, y } = element.getBoundingClientRect();
            if (x === start.x && y === start.y) return requestAnimationFrame(look);
            // A message posted during a frame is delivered once that frame has been painted.
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - timeStamp);
            port2.postMessage(null);
        });
    }, { once: true }));
    return { x: start.x + start.width / 2, y: start.y + Math.min(8, start.height / 2) };
}"""


def new_game(page: Page) -> str:
    """The address of a plain shuffle of Steve, which needs no solver."""
    page.goto("/")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form: dict[str, str | float | bool] = {"variant": "steve", "shuffle": "plain"}
    return page.request.post("/practice", form=form | {"csrfmiddlewaretoken": token}).url


def phone(browser: Browser, url: str) -> Page:
    return browser.new_page(
        base_url=url,
        viewport={"width": 375, "height": 667},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
    )


def first_visit(page: Page, site: str) -> None:
    game = new_game(page)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    sizes: list[int] = []
    urls: list[str] = []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("request", lambda request: urls.append(request.url))
    page.goto(game, wait_until="networkidle")
    foreign = sum(not url.startswith(site) for url in urls)
    print(f"first visit: {sum(sizes) / 1000:.1f} KB on the wire, headers included", end="; ")
    print(f"{len(urls)} requests, {foreign} to third parties")


def timed_tap(page: Page, element: ElementHandle) -> float:
    """Only one page is throttled at a time, since throttling itself takes much of a core."""
    devtools = page.context.new_cdp_session(page)
    point = element.evaluate(WATCH)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.wait_for_timeout(TAP_GAP_MS)
    page.touchscreen.tap(**point)
    latency = page.evaluate("window.latency")
    page.wait_for_timeout(2 * TAP_GAP_MS)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    return latency


def tap_latency(page: Page, bare: Page, taps: int) -> None:
    page.add_init_script(DELAY_SOCKET)
    moving: list[float] = []
    least: list[float] = []
    while len(moving) < taps:
        # Both are loaded afresh, since a page's first tap is its slowest.
        bare.goto("about:blank")
        bare.set_content(BARE)
        box = bare.locator("div").element_handle()
        page.goto(new_game(page))
        page.wait_for_selector("[data-card]")
        page.wait_for_timeout(1500)
        for turn in range(min(30, taps - len(moving))):
            if not (card := page.evaluate_handle(AIM, turn).as_element()):
                break
            moving.append(timed_tap(page, card))
            least.append(timed_tap(bare, box))
    cuts = [statistics.quantiles(times, n=20) for times in (moving, least)]
    for name, cut in zip(("tap to first moved frame", "on a bare page"), cuts, strict=True):
        print(f"{name}: median {cut[9]:.1f} ms, p95 {cut[18]:.1f} ms")
    median, p95 = (cuts[0][at] / cuts[1][at] for at in (9, 18))
    print(f"ratio over {taps} taps: median {median:.2f}, p95 {p95:.2f} (the target is at most 2)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=120)
    taps = parser.parse_args().taps
    print(f"CPU / {CPU_SLOWDOWN}, socket + {SOCKET_DELAY_MS} ms, load {os.getloadavg()[0]:.1f}")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("--no-worker", SOLITAIRE_DATA_DIR=folder, SOLITAIRE_LIMITS="off") as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        first_visit(phone(browser, server.url), server.url)
        tap_latency(phone(browser, server.url), phone(browser, server.url), taps)


if __name__ == "__main__":
    main()
