"""Plays the table's page as a person would, and reads the position off it."""

from functools import cached_property

from playwright.sync_api import expect

from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU
from games.cards.clearing.moves import PLACE, STOCK, piles_of
from games.cards.engine.cards import RANKS
from games.cards.engine.moves import parse_move
from games.cards.engine.visibility import view
from games.play.playthrough import Playthrough
from tests import make

PILE_KEYS = "1234567890-="
# After it, the page cannot take the next press for the second half of a double one.
PRESS_ELSEWHERE = """() => ["pointerdown", "pointerup"].forEach((type) =>
    dispatchEvent(new PointerEvent(type, { clientX: -99, clientY: -99 })))"""

# Watches the page instead of polling it, since whole games wait on this after every move.
SETTLED = """() => new Promise((resolve, reject) => {
    const table = document.getElementById("table");
    const check = () => table.dataset.unanswered === "0" && resolve(table.dataset.status);
    new MutationObserver(check).observe(table, { attributes: true });
    setTimeout(() => reject(new Error("Moves are still unanswered.")), 15000);
    check();
})"""

PILES = """() => Object.fromEntries([...document.querySelectorAll("#board [data-pile]")].map(
    (pile) => [
        pile.dataset.pile,
        [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
    ]
))"""

POINT = """([pile, depth]) => {
    const home = document.querySelector(`#board [data-pile="${pile}"]`);
    const card = [...home.querySelectorAll("[data-card]")].at(-depth) ?? home.firstElementChild;
    const { x, y, width, height } = card.getBoundingClientRect();
    return { x: x + width / 2, y: y + Math.min(height / 2, 10) };
}"""


# A rank's height is that of its ink on the screen, or 0 if anything covers it.
RANKS_SEEN = """(pile) => [...document.querySelectorAll(`[data-pile="${pile}"] [data-card] .rank`)]
    .map((rank) => {
        const card = rank.closest("[data-card]");
        const { x, y, width, height } = rank.getBoundingClientRect();
        const shown = (edge) => card.contains(document.elementFromPoint(x + width / 2, edge));
        const clear = shown(y) && shown(y + height);
        const ink = rank.getBBox().height + Number(rank.getAttribute("stroke-width"));
        return [card.dataset.card, clear ? ink * rank.getScreenCTM().d : 0];
    })"""

IN_PLACE = """() => [...document.querySelectorAll('[data-pile^="t"]')].every((pile) => {
    const boxes = [...pile.children].map((child) => child.getBoundingClientRect());
    return boxes.every(({ x, y }, n) => x === boxes[0].x && y >= (boxes[n - 1]?.y ?? y));
})"""


def pile_id(kind, index):
    numbered = kind in (TABLEAU, FOUNDATION, CELL, PLACE)
    return f"{kind}{index + 1}" if numbered else "stock" if kind == STOCK else kind


class Table:
    """Waits until the page has its cards. Automatic play is off unless asked for, since it would
    take cards from under a written line of moves. The automatic finish is always on."""

    def __init__(self, page, autoplay=False, game=None):
        self.page, self.game = page, game
        self.wait_for("playing", "stuck", "won", "ended")
        self.choose("autoplay", autoplay)

    def wait_for(self, *statuses):
        wanted = ", ".join(f'#table[data-status="{status}"]' for status in statuses)
        self.page.wait_for_selector(wanted, state="attached")

    def settle(self):
        """Waits for the server to answer every move, and returns the status."""
        return self.page.evaluate(SETTLED)

    def rest(self):
        """Waits for every card to land."""
        self.page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")

    def animate_at(self, rate):
        """Slows every animation, so that a test can act while one is under way."""
        self._devtools.send("Animation.setPlaybackRate", {"playbackRate": rate})

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def resize(self, width, height):
        """Waits for the board to take up the new size."""
        self.page.set_viewport_size({"width": width, "height": height})
        for _ in range(2):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def reload(self):
        self.page.reload()
        self.wait_for("playing", "stuck", "won", "ended")

    def choose(self, setting, value):
        """Sets a switch of the menu to True or False, or picks one of its options."""
        option = "" if isinstance(value, bool) else f'[value="{value}"]'
        self.page.evaluate(
            """([selector, on]) => {
                const input = document.querySelector(selector);
                if (input.checked !== on) input.click();
            }""",
            [f'#settings [name="{setting}"]{option}', bool(value)],
        )

    @property
    def piles(self):
        """Each pile's cards by its id, the playable one last."""
        return self.page.evaluate(PILES)

    def shows(self, seen):
        """Whether the page holds exactly the cards of a view from `engine.visibility`."""
        if "layout" in seen:
            expected = {f"p{n}": [card] if card else [] for n, card in enumerate(seen["layout"], 1)}
            others = {"stock": seen["stock"][::-1], "w": seen["waste"], "gone": seen["gone"]}
            return {"gone": []} | self.piles == expected | others
        expected = {f"t{n}": pile for n, pile in enumerate(seen["tableau"], 1)}
        expected |= {"stock": seen["stock"], "w": seen["waste"]}
        for slot, top in enumerate(seen["foundations"], 1):
            ranks = RANKS[: RANKS.index(top[0]) + 1] if top else ""
            expected[f"f{slot}"] = [rank + top[1] for rank in ranks]
        for cell, card in enumerate(seen.get("cells", []), 1):
            expected[f"c{cell}"] = [card] if card else []
        return {"stock": [], "w": []} | self.piles == expected

    def agrees_with_server(self):
        """Needs the `game`."""
        self.settle()
        return self.shows(view(Playthrough.load(self.game.id).history.position))

    def is_drawn_in_place(self):
        """Whether, once they land, the cards of each pile are to be seen in its column."""
        self.rest()
        return self.page.evaluate(IN_PLACE)

    def readable_ranks(self, pile):
        """Each face-up card of a pile, with the height in pixels of the rank that shows."""
        return self.page.evaluate(RANKS_SEEN, pile)

    def point(self, pile, depth=1):
        """A point on the visible strip of the card that is so deep in a pile."""
        return self.page.evaluate(POINT, [pile, depth])

    def tap(self, pile, depth=1):
        self._press(self.page.touchscreen.tap, self.point(pile, depth))

    def click(self, pile, depth=1):
        self._press(self.page.mouse.click, self.point(pile, depth))

    def _press(self, press, point):
        """As a new press, however soon it follows the last."""
        self.page.evaluate(PRESS_ELSEWHERE)
        press(**point)

    def play(self, *moves, by="keys"):
        """Plays written moves by "keys", "mouse" or "touch", waiting for each answer. It stops
        once the game is over, as it may be early by the automatic finish."""
        for move in moves:
            self.start(move, by)
            if self.settle() in ("won", "ended"):
                break

    def win(self, moves, by="keys"):
        """Plays a winning line, and waits for the result's dialog."""
        if self.settle() != "won":
            self.play(*moves, by=by)
        assert self.settle() == "won"
        expect(self.page.locator("#outcome-body > *").first).to_be_visible()

    def start(self, written, by="keys"):
        """Makes a move without waiting for its answer."""
        move = parse_move(str(written))
        source = pile_id(move.source, move.source_pile)
        press = self.tap if by == "touch" else self.click
        if source != "undo" and self.page.evaluate(
            "() => !!document.querySelector('[data-pile=p1]')"
        ):
            self._clear(move, press if by != "keys" else None)
        elif by == "keys":
            self._type(move)
        elif source == "undo":
            self.page.click("#undo")
        elif source == "deal":
            press("stock")
        elif by == "touch" and move.target == FOUNDATION:
            press(source)
        else:
            ends = (
                self.point(source, move.cards),
                self.point(pile_id(move.target, move.target_pile)),
            )
            (self.swipe if by == "touch" else self.drag)(*ends)

    def _clear(self, move, press):
        """In a layout: its first card, and its partner if that only picked the first one up."""
        if move.source == "deal":
            has_top = self.page.locator('[data-pile="gone"]').count()
            return press("stock", 2 if has_top else 1) if press else self.page.keyboard.press("d")
        for pile in piles_of(move):
            (press or self._enter)(pile_id(*pile))
            if not self.page.locator("#board .picked").count():
                break
        return None

    def _enter(self, pile):
        keys = self.page.keyboard
        keys.press("w")
        for _ in range(12):
            if self.page.locator(f'[data-pile="{pile}"] :focus').count():
                return keys.press("Enter")
            keys.press("ArrowRight")
        raise AssertionError(f"The arrow keys do not reach {pile}.")

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(**start)
        mouse.down()
        mouse.move(**end)
        mouse.up()

    def swipe(self, start, end):
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            self.touch(kind, *points)

    def touch(self, kind, *points, **details):
        """The `points` are all the fingers that are down, or for "touchEnd" those that lift."""
        event = {"type": kind, "touchPoints": list(points)} | details
        self._devtools.send("Input.dispatchTouchEvent", event)

    def strike(self, key, code, ctrl=False, shift=False):
        """Presses the key that has this place, on a layout where it types `key`."""
        for kind in "keyDown", "keyUp":
            event = {"type": kind, "key": key, "code": code, "modifiers": 2 * ctrl + 8 * shift}
            self._devtools.send("Input.dispatchKeyEvent", event)

    def _type(self, move):
        keys = self.page.keyboard
        if not move.target:
            return keys.press(move.source[0])
        if move.source == FOUNDATION:
            keys.press("1")
            for _ in range(
                4 * self.page.locator('[data-pile="f5"]').count() + 4 - move.source_pile
            ):
                keys.press("ArrowLeft")
        elif move.source == CELL:
            keys.press("1")
            for _ in range(8 - move.source_pile):
                keys.press("ArrowLeft")
        else:
            keys.press(PILE_KEYS[move.source_pile] if move.source == TABLEAU else "w")
        for _ in range(move.cards - 1):
            keys.press("ArrowUp")
        return keys.type(
            " " + PILE_KEYS[move.target_pile] if move.target == TABLEAU else move.target
        )


def sit(visit, deal, autoplay=False, played=(), **options):
    """A Table at a new practice game of a Deal or a position, after any Moves `played`."""
    game = make.game(deal)
    if played:
        make.moves(game, played, gap_ms=0)
    return Table(visit(game.get_absolute_url(), game.player, **options), autoplay, game)
