"""Players on real sockets, each playing the solution of their deal."""

import asyncio
import time
from dataclasses import dataclass, field

import orjson
from websockets.asyncio.client import connect


@dataclass
class Timings:
    to_ack: list[float] = field(default_factory=list)
    to_rival: list[float] = field(default_factory=list)


class Player:
    def __init__(self, game, token, moves, timings):
        self.game, self.token, self.moves, self.timings = game, token, moves, timings
        self.rival = None
        self.sent_at = []
        self.acked = 0
        self.heard = 0  # How many of the rival's moves this player has been told of.

    async def connect(self, url):
        self.socket = await connect(
            f"{url}/ws/v1/games/{self.game}",
            additional_headers={"Authorization": f"Bearer {self.token}"},
            compression=None,
            ping_interval=None,
            open_timeout=120,
            proxy=None,
        )
        self.started = asyncio.Event()
        self.reader = asyncio.create_task(self._read())
        self.pinger = asyncio.create_task(self._ping())

    async def _ping(self):
        """As a page does, or a racer who waits for the others to be seated would be absent."""
        while self.rival and not self.sent_at:
            await self.socket.send('{"type": "ping"}')
            await asyncio.sleep(2.5)

    async def _read(self):
        async for text in self.socket:
            frame, now = orjson.loads(text), time.perf_counter()
            match frame["type"]:
                case "ack" | "move":
                    self.timings.to_ack.append(now - self.sent_at[self.acked])
                    self.acked += 1
                    assert frame["seq"] == self.acked
                    self.answered.set_result(None)
                case "rival":
                    # A merged update is late for each of the moves that it covers.
                    covered = self.rival.sent_at[self.heard : frame["moves"]]
                    self.timings.to_rival += [now - sent for sent in covered]
                    self.heard += len(covered)
                case "state" if frame["status"] == "playing":
                    self.started.set()
                case "reject":
                    self.answered.set_exception(AssertionError(frame))

    async def ready(self):
        if self.rival:
            await self.socket.send('{"type": "ready", "ready": true}')
        await self.started.wait()

    async def play(self, until, gap, delay):
        """One move at a time: as fast as they are answered, or one every `gap` seconds."""
        due = time.perf_counter() + delay
        for seq, move in enumerate(self.moves, 1):
            if max(due, time.perf_counter()) >= until:
                return
            if gap:
                await asyncio.sleep(due - time.perf_counter())
                due += gap
            self.answered = asyncio.get_running_loop().create_future()
            self.sent_at.append(time.perf_counter())
            await self.socket.send(
                orjson.dumps({"type": "move", "seq": seq, "move": move}), text=True
            )
            await self.answered


async def seat(players, url):
    for start in range(0, len(players), 40):
        await asyncio.gather(*(player.connect(url) for player in players[start : start + 40]))
    await asyncio.gather(*(player.ready() for player in players))


async def play(players, seconds, gap=0):
    until = time.perf_counter() + seconds
    delays = [gap * index / len(players) for index in range(len(players))]
    await asyncio.gather(*(p.play(until, gap, d) for p, d in zip(players, delays, strict=True)))


async def leave(players):
    await asyncio.gather(*(player.socket.close() for player in players))
