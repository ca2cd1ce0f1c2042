"""Bounds on what one connection can cost. Daphne alone buffers without limit, both ways."""

import asyncio
import json
import time
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.live.sockets import MAX_WAITING_FRAMES, PING
from games.web.gate import Message

FRAMES_A_SECOND = 500
FRAME_BURST = 2000
STALLED_SECONDS = 20

_DETAIL = json.dumps({"detail": "A request body may be 64 KiB at most."})
_TOO_LARGE = (
    "HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
    f"Content-Length: {len(_DETAIL)}\r\n\r\n{_DETAIL}"
).encode()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body as soon as it is known to be too large, and keeps none of the rest."""

    received = 0
    refused = False
    _has_room: asyncio.Event | None = None  # In the outgoing buffer, once an answer is streamed.

    async def wait_for_room(self) -> bool:
        """False if the client has gone, or has stopped reading and is now cut off."""
        if self._disconnected:
            return False
        if not self._has_room:
            self._has_room = asyncio.Event()
            self._has_room.set()
            self.registerProducer(self, True)
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                await self._has_room.wait()
        except TimeoutError:
            if self.channel:
                self.channel.transport.abortConnection()
            return False
        return not self._disconnected

    def finish(self) -> None:
        if self.producer and self.channel:
            self.unregisterProducer()
        super().finish()

    # Twisted calls these three as the outgoing buffer fills, drains and closes.

    def pauseProducing(self) -> None:
        if self._has_room:
            self._has_room.clear()

    def resumeProducing(self) -> None:
        if self._has_room:
            self._has_room.set()

    stopProducing = resumeProducing

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # So that it is held in memory, not in a temporary file.
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._check(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self.refused:
            super().requestReceived(*request_line)
            if self.transport is None:
                # It became a socket. Daphne would keep it for a second, which is long enough to
                # reach the oldest generation, where garbage lies for minutes.
                self.server.connections.pop(self, None)

    def _check(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            self.refused = True
            self.channel.transport.write(_TOO_LARGE)
            # Closing on a client that is still sending would lose it the answer.
            asyncio.get_running_loop().call_later(5, self.channel.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that sends too fast or does not read, so only it has to wait."""

    _allowed_at = 0.0  # When the frames so far will have been paid for.
    _resting = False
    _stalled: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.bufferSize = 8192  # One read of tiny frames is parsed without a pause.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        # Autobahn would keep the handshake for as long as the socket.
        self.http_request_data = self.http_response_data = b""
        self.http_headers.clear()

    def onFrameEnd(self) -> Any:
        if settings.LIMITS:
            self._allowed_at = max(self._allowed_at, time.monotonic()) + 1 / FRAMES_A_SECOND
        if not self._resting and self._is_ahead():
            self._resting = True
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.05, self._read_again)
        return super().onFrameEnd()

    def handle_reply(self, message: Message) -> None:
        if message["type"] == PING:  # ASGI itself has no pings or pongs.
            self.sendPing()
        # Daphne drops what is said to a closed socket, but raises while one is still closing.
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def onPong(self, payload: bytes) -> None:
        self.application_queue.put_nowait({"type": "websocket.pong"})

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        """Autobahn would hold what is sent to the limit that is meant for what comes."""
        limit: int = self.maxMessagePayloadSize
        self.maxMessagePayloadSize: int = 0
        super().serverSend(content, binary)
        self.maxMessagePayloadSize = limit

    def _is_ahead(self) -> bool:
        return (
            self._stalled is not None
            or self.application_queue.qsize() > MAX_WAITING_FRAMES
            or self._allowed_at - time.monotonic() > FRAME_BURST / FRAMES_A_SECOND
        )

    def _read_again(self) -> None:
        if self.state != self.STATE_CLOSED and self._is_ahead():
            asyncio.get_running_loop().call_later(0.05, self._read_again)
        else:
            self._resting = False
            self.transport.resumeProducing()

    # Twisted calls these three as the outgoing buffer fills, drains and closes.

    def pauseProducing(self) -> None:
        if self._stalled is None:
            abort = self.transport.abortConnection
            self._stalled = asyncio.get_running_loop().call_later(STALLED_SECONDS, abort)

    def resumeProducing(self) -> None:
        if self._stalled:
            self._stalled.cancel()
            self._stalled = None

    stopProducing = resumeProducing
