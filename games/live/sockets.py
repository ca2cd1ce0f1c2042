"""A consumer that does one thing at a time, cheaply."""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, cast
from urllib.parse import parse_qs

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.utils import translation
from prometheus_client import Gauge

from games.live.events import Feed, Listener
from games.web.gate import Application, Message, Receive, Send, answer, header
from games.web.languages import language_named
from games.web.outages import OUTAGE

logger = logging.getLogger(__name__)

MAX_FRAME_BYTES = 4096
MAX_WAITING_FRAMES = 256

PING = "websocket.ping"

SIGNED_OUT = 4401
TOO_BIG = 4413
TOO_MANY = 4429
TRY_AGAIN = 4503

NO_UPGRADE = (
    "A websocket request came without its Upgrade header. "
    "A proxy in front of the site must pass websockets on."
)

SOCKETS = Gauge("solitaire_sockets", "Open sockets")

Step = Callable[[], Awaitable[None]]


class Frame(NamedTuple):
    text: str | None  # None for a binary frame.
    at: float  # When it arrived, in seconds since the epoch.


class SocketLimit(NamedTuple):
    who: str  # A player's id, or an address.
    most: int  # In each server process.
    refusal: str  # Marked for translation, with `%(most)s`.


async def refuse(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


def explain_missing_upgrade(pages: Application) -> Application:
    """A handshake arrives as a plain request when a proxy has removed its `Upgrade` header."""

    async def explaining(scope: Message, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith("/ws/"):
            return await pages(scope, receive, send)
        if header(scope, b"sec-websocket-key"):
            logger.warning(NO_UPGRADE)
        await answer(send, 426, NO_UPGRADE)

    return explaining


_open: Counter[str] = Counter()


class Socket(AsyncWebsocketConsumer):
    """Runs frames and other steps strictly in the order in which they came.

    A subclass writes `admit`, `opened` and `answer`.
    """

    channel_layer_alias = ""  # None: its process has one channel for all. See `relay`.
    groups = []
    # Where to note when the first of its unanswered frames came, if anything must wait for them.
    unanswered: dict[object, float] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        asked = parse_qs(scope.get("query_string", b"").decode("latin-1")).get("language", [""])
        self.language = language_named(asked[0])  # A page's. A program names none.
        translation.activate(self.language)  # For this socket's tasks, and their calls in threads.
        self.heard_at = time.time()
        self._inbox: deque[Frame | Step] = deque()
        self._is_accepted = self._is_shut = self._has_closed = False
        self._worker: asyncio.Task[None] | None = None
        # Not an ExitStack, which would hold a fifth of the socket's memory.
        self._cleanups: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._is_shut = self._has_closed = True
            while self._cleanups:
                cleanup, arguments = self._cleanups.pop()
                cleanup(*arguments)

    async def dispatch(self, message: Any) -> None:
        """As Channels', but with no trip to its one database thread for every frame."""
        self.heard_at = time.time()
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.later(self._handshake)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(bytes_data or (text_data or "").encode()) > MAX_FRAME_BYTES:
            self.later(self.oversized)
            self._is_shut = True
        self.later(Frame(text_data, self.heard_at))
        if self._worker and len(self._inbox) >= MAX_WAITING_FRAMES:
            await asyncio.shield(self._worker)

    async def websocket_pong(self, message: Message) -> None:
        """It has been heard from, which is all."""

    async def websocket_disconnect(self, message: Any) -> None:
        if self._worker:
            if not self._is_accepted:  # A handshake that is given up counts for nothing.
                self._worker.cancel()
            await asyncio.wait([self._worker])  # Frames that came before the close still count.
        raise StopConsumer

    async def _handshake(self) -> None:
        try:
            is_admitted = await self.admit()
        except OUTAGE:
            await self.accept()  # A refused handshake would tell the client to give up.
            raise
        if not is_admitted:
            return await self.close()
        self._is_accepted = True
        await self.accept()
        if detail := self._count_in():
            await self.say({"type": "refused", "detail": detail})
            return await self.hang_up(TOO_MANY)
        SOCKETS.inc()
        self.on_close(SOCKETS.dec)
        await self.opened()

    async def admit(self) -> bool:
        """Whether to accept the handshake."""
        raise NotImplementedError

    def limits(self) -> list[SocketLimit]:
        """Those that it counts against, once it has been admitted."""
        return []

    async def opened(self) -> None:
        raise NotImplementedError

    async def answer(self, frames: list[Frame]) -> None:
        """Answers, in order, all the frames that have come since the last call."""
        raise NotImplementedError

    async def oversized(self) -> None:
        detail = "A message may be 4 KiB at most."
        await self.say({"type": "reject", "seq": None, "reason": "malformed", "detail": detail})
        await self.close(TOO_BIG)

    async def say(self, message: Mapping[str, object]) -> None:
        await self.send(orjson.dumps(message).decode())

    @property
    def can_ping(self) -> bool:
        """`serve` extends ASGI with pings. Under another server, silence proves nothing."""
        return PING in (self.scope.get("extensions") or {})

    async def ping(self) -> None:
        """A browser answers this by itself, however slowly it runs the scripts of a hidden tab."""
        if self.can_ping:
            await self.base_send(cast("Any", {"type": PING}))

    def later(self, step: Frame | Step) -> None:
        """Runs a step after whatever is waiting already, unless the socket has closed."""
        if self._is_shut:
            return
        self._inbox.append(step)
        if self.unanswered is not None and isinstance(step, Frame):
            self.unanswered.setdefault(self, step.at)
        if self._worker is None:
            self._worker = asyncio.create_task(self._work())

    def on_close(self, cleanup: Callable[..., object], *arguments: object) -> None:
        """Runs once the socket has closed, unless its process was killed. The last comes first."""
        if self._has_closed:  # A step that was waiting may still run.
            cleanup(*arguments)
        else:
            self._cleanups.append((cleanup, arguments))

    def follow(self, feed: Feed, key: str, listener: Listener, version: int) -> None:
        """Follows a feed until the socket closes. Listeners pass their work to `later`."""
        feed.follow(key, listener, version)
        self.on_close(feed.unfollow, key, listener)

    def _count_in(self) -> str | None:
        """Says why not, if there is no room."""
        for who, most, refusal in self.limits():
            if settings.LIMITS and _open[who] >= most:
                return translation.gettext(refusal) % {"most": most}
            _open[who] += 1
            self.on_close(_release, who)
        return None

    async def _work(self) -> None:
        inbox = self._inbox
        try:
            while inbox:
                frames = []
                while inbox and isinstance(inbox[0], Frame):
                    frames.append(inbox[0])
                    inbox.popleft()
                if frames:
                    await self.answer(frames)
                    self._note_unanswered()
                elif callable(step := inbox.popleft()):
                    await step()
        except OUTAGE as error:
            logger.warning("The database failed a socket: %s", error)
            await self.hang_up(TRY_AGAIN)
        except ObjectDoesNotExist:  # Its player has just deleted their account.
            await self.hang_up(SIGNED_OUT)
        except Exception:
            logger.exception("A socket failed")
            await self.hang_up(TRY_AGAIN)
        finally:
            self._worker = None
            if self.unanswered is not None:
                self.unanswered.pop(self, None)

    def _note_unanswered(self) -> None:
        if self.unanswered is None:
            return
        if first := next((each for each in self._inbox if isinstance(each, Frame)), None):
            self.unanswered[self] = first.at
        else:
            self.unanswered.pop(self, None)

    async def hang_up(self, code: int) -> None:
        """Closes the socket, and drops whatever waits or is still on its way."""
        self._inbox.clear()
        self._is_shut = True
        await self.close(code)


def _release(who: str) -> None:
    _open[who] -= 1
    if not _open[who]:
        del _open[who]
