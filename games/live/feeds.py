"""News of stored things, for the sockets that follow them.

The database is the truth, and news is only a nudge: it is numbered, merged while it waits, and
may be lost between processes. Whatever is followed is therefore also read back every few seconds.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from prometheus_client import Counter

from games.live.threads import in_thread
from games.web.ids import new_id

logger = logging.getLogger(__name__)

MERGE_SECONDS = 0.04
GROUP = "news"

FAILURES = Counter("solitaire_news_failures", "Times that the channel layer could not be reached")

# Plain JSON values, with a "version" that rises at every change.
News = Mapping[str, Any]
Listener = Callable[[News], None]
Bulletin = dict[str, dict[str, News]]  # By feed, then by key.


class Feed:
    """News of one kind of thing. `fetch` reads the present news of some keys from the database."""

    def __init__(self, name: str, fetch: Callable[[Collection[str]], Mapping[str, News]]) -> None:
        self.name = name
        self.fetch = fetch
        self._followers: dict[str, dict[Listener, int]] = {}
        newsroom.feeds[name] = self

    def follow(self, key: str, listener: Listener, version: int) -> None:
        """From now on, calls `listener` on the loop with each news later than `version`."""
        self._followers.setdefault(key, {})[listener] = version

    def unfollow(self, key: str, listener: Listener) -> None:
        followers = self._followers.get(key, {})
        followers.pop(listener, None)
        if not followers:
            self._followers.pop(key, None)

    def changed(self, *keys: str) -> None:
        """Tells the followers in every process, once the current transaction has committed."""
        transaction.on_commit(partial(self._announce, keys), robust=True)

    def _announce(self, keys: Collection[str]) -> None:
        if loop := newsroom.loop:  # The worker has none, and leaves its news to be caught up on.
            for key, news in self.fetch(keys).items():
                loop.call_soon_threadsafe(self.publish, key, news)

    def publish(self, key: str, news: News) -> None:
        """As `changed`, for code on the loop that has the committed news at hand."""
        newsroom.post(self.name, key, news)

    def deliver(self, stories: Mapping[str, News]) -> None:
        for key in stories.keys() & self._followers.keys():
            news, followers = stories[key], self._followers.get(key, {})
            for listener, version in list(followers.items()):
                if news["version"] > version and listener in followers:
                    followers[listener] = news["version"]
                    listener(news)

    async def catch_up(self) -> None:
        keys = list(self._followers)
        for start in range(0, len(keys), 500):
            self.deliver(await in_thread(self.fetch, keys[start : start + 500]))


class Newsroom:
    """This process's one subscription to the channel layer, shared by all of its sockets."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self._name = new_id()
        self._waiting: Bulletin = {}
        self._sending: asyncio.Task[None] | None = None

    def post(self, feed: str, key: str, news: News) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(MERGE_SECONDS, self._issue)
        stories = self._waiting.setdefault(feed, {})
        if key not in stories or stories[key]["version"] < news["version"]:
            stories[key] = news

    def _issue(self) -> None:
        bulletin, self._waiting = self._waiting, {}
        # While the layer hangs, bulletins are dropped, not queued.
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send(bulletin))
        self._deliver(bulletin)

    def _deliver(self, bulletin: Bulletin) -> None:
        for name in bulletin.keys() & self.feeds.keys():
            self.feeds[name].deliver(bulletin[name])

    async def _send(self, bulletin: Bulletin) -> None:
        message = {"type": "bulletin", "from": self._name, "bulletin": bulletin}
        try:
            await _layer().group_send(GROUP, message)
        except Exception as error:
            FAILURES.inc()
            logger.warning("News did not reach the other processes: %s", error)
            await asyncio.sleep(1)

    async def listen(self) -> None:
        """Delivers the other processes' news, for as long as the layer allows."""
        layer = _layer()
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
        except Exception as error:
            FAILURES.inc()
            return logger.warning("Cannot hear the other processes: %s", error)
        while True:
            message = await layer.receive(channel)
            if message["from"] != self._name:
                self._deliver(message["bulletin"])

    async def catch_up(self) -> None:
        for feed in self.feeds.values():
            await feed.catch_up()


def _layer() -> Any:
    return get_channel_layer()


newsroom = Newsroom()
