"""Events between processes, by Redis. A process hears only the topics that its sockets follow.

Channels' layer would cost a round trip for each event and each topic; here they go in batches. A
server that is alone sends nothing. Whatever is lost, as while Redis is down, is read back later.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Coroutine, Mapping
from typing import Any

import orjson
from prometheus_client import Counter
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from games.live.heartbeat import heartbeat
from games.live.threads import in_background, repeat

logger = logging.getLogger(__name__)

PREFIX = "solitaire"
GATHER_SECONDS = 0.02

FAILURES = Counter("solitaire_news_failures", "Times that Redis could not be reached")

Topic = tuple[str, str]  # A feed's name, and a key.


def _channel(topic: Topic) -> str:
    return ":".join((PREFIX, *topic))


class Relay:
    def __init__(
        self,
        url: str,
        deliver: Callable[[Topic, Any], None],
        catch_up: Callable[[Collection[Topic]], Coroutine[None, None, None]],
    ) -> None:
        self._redis = Redis.from_url(url)
        self._deliver, self._catch_up = deliver, catch_up
        self._sender = heartbeat.id.encode()
        self._wanted: set[Topic] = set()
        self._wanted_changed = asyncio.Event()
        self._unsent: dict[Topic, Any] = {}
        self._is_publishing = False

    def start(self) -> None:
        in_background(repeat(self._stay_subscribed, 1))

    def subscribe(self, topic: Topic) -> None:
        self._wanted.add(topic)
        self._wanted_changed.set()

    def unsubscribe(self, topic: Topic) -> None:
        self._wanted.discard(topic)
        self._wanted_changed.set()

    def publish(self, events: Mapping[Topic, Any]) -> None:
        if not heartbeat.has_peers:
            return
        self._unsent |= events
        if not self._is_publishing:
            self._is_publishing = True
            in_background(self._publish())

    async def _publish(self) -> None:
        try:
            while self._unsent:
                events, self._unsent = self._unsent, {}
                async with self._redis.pipeline(transaction=False) as batch:
                    for topic, event in events.items():
                        batch.publish(_channel(topic), self._sender + orjson.dumps(event))
                    await batch.execute()
        except (RedisError, OSError) as error:
            FAILURES.inc()
            logger.warning("Events did not reach the other processes: %s", error)
            await asyncio.sleep(1)
        finally:
            self._is_publishing = False

    async def _stay_subscribed(self) -> None:
        if not heartbeat.has_peers:
            return
        try:
            async with self._redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                await pubsub.subscribe(PREFIX)  # So that there is a connection to listen on.
                tasks.create_task(self._listen(pubsub))
                tasks.create_task(self._update_subscriptions(pubsub))
        except* (RedisError, OSError) as errors:
            FAILURES.inc()
            logger.warning("Cannot hear the other processes: %s", errors.exceptions[0])

    async def _listen(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(ignore_subscribe_messages=True, timeout=3)
            if message and not message["data"].startswith(self._sender):
                _, feed, key = message["channel"].decode().split(":", 2)
                self._deliver((feed, key), orjson.loads(message["data"][len(self._sender) :]))

    async def _update_subscriptions(self, pubsub: PubSub) -> None:
        subscribed: set[Topic] = set()
        while True:
            self._wanted_changed.clear()
            new, old = self._wanted - subscribed, subscribed - self._wanted
            subscribed = set(self._wanted)
            if old:
                await pubsub.unsubscribe(*map(_channel, old))
            if new:
                await pubsub.subscribe(*map(_channel, new))
                # For what was published before Redis knew of them.
                in_background(self._catch_up(new))
            await self._wanted_changed.wait()
            await asyncio.sleep(GATHER_SECONDS)
