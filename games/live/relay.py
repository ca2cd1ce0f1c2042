"""Events between processes, through the channel layer.

A process has one channel, which joins a group for each topic that its sockets follow. A server
that is alone sends nothing. Whatever is lost, as while Redis is down, is read back later.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Coroutine, Mapping
from typing import Any

from prometheus_client import Counter
from redis import RedisError

from games.live.heartbeat import heartbeat
from games.live.threads import in_background, repeat

logger = logging.getLogger(__name__)

FAILURES = Counter("solitaire_news_failures", "Times that Redis could not be reached")

Topic = tuple[str, str]  # A feed's name, and a key.


class Relay:
    def __init__(
        self,
        layer: Any,
        deliver: Callable[[Topic, Any], None],
        catch_up: Callable[[Collection[Topic]], Coroutine[None, None, None]],
    ) -> None:
        self._layer, self._deliver, self._catch_up = layer, deliver, catch_up
        self._channel = ""
        self._wanted: set[Topic] = set()
        self._joined: set[Topic] = set()
        self._unsent: dict[Topic, Any] = {}
        self._has_work = asyncio.Event()
        in_background(repeat(self._run, 1))

    def subscribe(self, topic: Topic) -> None:
        self._wanted.add(topic)
        self._has_work.set()

    def unsubscribe(self, topic: Topic) -> None:
        self._wanted.discard(topic)
        self._has_work.set()

    def publish(self, events: Mapping[Topic, Any]) -> None:
        if heartbeat.peers:
            self._unsent |= events
            self._has_work.set()

    async def _run(self) -> None:
        try:
            while heartbeat.peers:
                self._has_work.clear()
                await self._update_groups()
                await self._send()
                await self._has_work.wait()
        except (RedisError, OSError) as error:
            self._unsent.clear()
            FAILURES.inc()
            logger.warning("Cannot reach the other processes: %s", error)

    async def _update_groups(self) -> None:
        if not self._channel:
            self._channel = await self._layer.new_channel()
            in_background(repeat(self._listen, 1))
        for topic in self._joined - self._wanted:
            self._joined.remove(topic)
            await self._layer.group_discard(".".join(topic), self._channel)
        if new := self._wanted - self._joined:
            for topic in new:
                await self._layer.group_add(".".join(topic), self._channel)
                self._joined.add(topic)
            in_background(self._catch_up(new))  # For what was sent before Redis knew of them.

    async def _send(self) -> None:
        events, self._unsent = self._unsent, {}
        for topic, event in events.items():
            message = {"type": "event", "from": heartbeat.id, "topic": topic, "event": event}
            await self._layer.group_send(".".join(topic), message)

    async def _listen(self) -> None:
        while message := await self._layer.receive(self._channel):
            # Not this process's own, nor that of a copy of the site on another database.
            if message["from"] in heartbeat.peers:
                self._deliver(tuple(message["topic"]), message["event"])
