"""A player's end of the game socket."""

import asyncio
import time
from contextlib import suppress
from itertools import count

import orjson
from websockets.exceptions import ConnectionClosed

from benchmarks.visits.visitor import PATIENCE_SECONDS, Failure

PING_SECONDS = 2.5  # As pages do.


async def keep_pinging(socket):
    with suppress(ConnectionClosed):
        while True:
            await asyncio.sleep(PING_SECONDS)
            await socket.send('{"type": "ping"}')


class Table:
    """Opened by `async with`. `acks` gains (when it was sent, the wait) for each single move."""

    def __init__(self, visitor, game, moves, acks=None, from_page=False):
        self.visitor, self.game, self.moves, self.from_page = visitor, game, moves, from_page
        self.acks = [] if acks is None else acks
        self.acked = 0
        self.status = self.cards_came_at = self.result = self._failure = None
        self._heard = asyncio.Event()

    @property
    def left(self):
        return len(self.moves) - self.acked

    async def __aenter__(self):
        self._socket = await self.visitor.connect(f"/ws/v1/games/{self.game}", self.from_page)
        jobs = [self._read(), *([keep_pinging(self._socket)] if self.from_page else [])]
        self._tasks = [asyncio.create_task(job) for job in jobs]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await self._socket.close()

    async def send(self, **message):
        await self._socket.send(orjson.dumps(message), text=True)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                if self._failure:
                    raise Failure(self._failure)
                self._heard.clear()
                await self._heard.wait()

    async def wait_for_cards(self):
        await self.until(lambda: self.status == "playing")

    async def move(self):
        sent_at = time.perf_counter()
        await self.move_at_once(1)
        self.acks.append((sent_at, self._acked_at - sent_at))

    async def move_at_once(self, number):
        """Sends so many moves without waiting between them."""
        last = self.acked + number
        for seq in range(self.acked + 1, last + 1):
            await self.send(type="move", seq=seq, move=self.moves[seq - 1])
        await self.until(lambda: self.acked == last)
        if not self.left and self.status not in ("won", "echoed"):
            raise Failure("the solution did not win")

    async def move_every(self, seconds, go_on):
        """Until the game is won, or `go_on()` is false. A slow answer puts off no later move."""
        for due in count(time.perf_counter(), seconds):
            await asyncio.sleep(due - time.perf_counter())
            if not go_on():
                return
            await self.move()
            if not self.left:
                return

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self._socket:
                self._take(orjson.loads(text))
        self._failure = f"socket closed with {self._socket.close_code}"
        self._heard.set()

    def _take(self, frame):
        match frame["type"]:
            case "ack" | "move":  # The echo answers a move with itself.
                self.acked, self._acked_at = frame["seq"], time.perf_counter()
                self.status = frame.get("status", "echoed")
            case "state":
                self.status = frame["status"]
                if frame.get("view") and not self.cards_came_at:
                    self.cards_came_at = time.time()
            case "result":
                self.result = frame
            case "reject":
                self._failure = f"move rejected as {frame['reason']}"
            case _:
                return
        self._heard.set()
