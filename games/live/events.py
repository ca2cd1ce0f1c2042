"""Events about stored things, for the sockets that follow them.

The database is the truth. An event is numbered, is merged with later ones while it waits, and may
be lost between processes. So whatever is followed is also read back every few seconds.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.live.relay import Relay, Topic
from games.live.threads import in_background, in_thread, repeat
from games.web.outages import after_commit

MERGE_SECONDS = 0.04
CATCH_UP_SECONDS = 2

# Plain JSON values, with a "version" that rises at every change.
Event = Mapping[str, Any]
Listener = Callable[[Event], None]


class Feed:
    """Events about one kind of thing.

    `fetch` reads the present events of some keys from the database. Where that is dear, `versions`
    reads their versions alone, and only what has changed is fetched.
    """

    def __init__(
        self,
        name: str,
        fetch: Callable[[list[str]], Mapping[str, Event]],
        versions: Callable[[list[str]], Mapping[str, int]] | None = None,
    ) -> None:
        self.name, self.fetch, self.versions = name, fetch, versions
        self.followers: dict[str, dict[Listener, int]] = {}
        bus.feeds[name] = self

    def follow(self, key: str, listener: Listener, version: int) -> None:
        """From now on, calls `listener` on the loop with each event later than `version`."""
        if key not in self.followers:
            bus.subscribe((self.name, key))
        followers = self.followers.setdefault(key, {})
        followers[listener] = max(version, followers.get(listener, version))

    def unfollow(self, key: str, listener: Listener) -> None:
        followers = self.followers.get(key, {})
        if followers.pop(listener, None) is not None and not followers:
            del self.followers[key]
            bus.unsubscribe((self.name, key))

    def publish(self, key: str, event: Event) -> None:
        """Tells the followers in every process. For code on the loop, after the commit."""
        bus.publish((self.name, key), event)

    def publish_on_commit(self, key: str, event: Event) -> None:
        """As `publish`, for code in a thread."""
        if loop := bus.loop:  # The worker has none, and leaves its changes to be read back.
            transaction.on_commit(partial(loop.call_soon_threadsafe, self.publish, key, event))

    def changed(self, *keys: str) -> None:
        """As `publish_on_commit`, for code that does not have the events at hand."""

        def fetch_and_publish() -> None:
            for key, event in self.fetch(list(keys)).items():
                self.publish_on_commit(key, event)

        if bus.loop and keys:
            after_commit(fetch_and_publish)

    def deliver(self, key: str, event: Event) -> None:
        followers = self.followers.get(key, {})
        for listener, version in list(followers.items()):
            if event["version"] > version and listener in followers:
                followers[listener] = event["version"]
                listener(event)

    async def catch_up(self, keys: Collection[str]) -> None:
        wanted = list(keys)
        if self.versions and wanted:
            stored = await in_thread(self.versions, wanted)
            wanted = [key for key, version in stored.items() if self._is_behind(key, version)]
        for start in range(0, len(wanted), 200):
            for key, event in (await in_thread(self.fetch, wanted[start : start + 200])).items():
                self.deliver(key, event)

    def _is_behind(self, key: str, version: int) -> bool:
        waiting = bus.waiting.get((self.name, key))
        if waiting and waiting["version"] >= version:
            return False
        return any(seen < version for seen in self.followers.get(key, {}).values())


class EventBus:
    """Delivers a process's events to its own sockets and, through the layer, to the others'."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self.waiting: dict[Topic, Event] = {}
        self._flushed_at = 0.0
        self._relay: Relay | None = None

    def start(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        in_background(repeat(self._catch_up_on_all, CATCH_UP_SECONDS))
        if layer := get_channel_layer():
            self._relay = Relay(layer, self._deliver, self._catch_up)

    def subscribe(self, topic: Topic) -> None:
        if self._relay:
            self._relay.subscribe(topic)

    def unsubscribe(self, topic: Topic) -> None:
        if self._relay:
            self._relay.unsubscribe(topic)

    def publish(self, topic: Topic, event: Event) -> None:
        if not self.waiting:  # After a quiet spell there is nothing to wait for.
            loop = asyncio.get_running_loop()
            loop.call_at(self._flushed_at + MERGE_SECONDS, self._flush)
        if topic not in self.waiting or self.waiting[topic]["version"] < event["version"]:
            self.waiting[topic] = event

    def _flush(self) -> None:
        events, self.waiting = self.waiting, {}
        self._flushed_at = asyncio.get_running_loop().time()
        if self._relay:
            self._relay.publish(events)
        for topic, event in events.items():
            self._deliver(topic, event)

    def _deliver(self, topic: Topic, event: Event) -> None:
        self.feeds[topic[0]].deliver(topic[1], event)

    async def _catch_up(self, topics: Iterable[Topic]) -> None:
        for feed in self.feeds.values():
            await feed.catch_up([key for name, key in topics if name == feed.name])

    async def _catch_up_on_all(self) -> None:
        for feed in self.feeds.values():
            await feed.catch_up(feed.followers)


bus = EventBus()
