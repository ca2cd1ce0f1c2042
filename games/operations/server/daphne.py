"""Daphne, as `serve` runs it."""

import asyncio
import gc
import resource
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import uvloop

# Daphne makes its loop as it is imported. On this one a move costs less.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.core.management import CommandError
from twisted.internet.defer import Deferred

from games.live.scheduler import Scheduler
from games.live.sockets import PING, TRY_AGAIN
from games.operations.server.protocols import BoundedRequest, BoundedSocket

STOP_SECONDS = 8
# Up to here an oversized message gets a `reject`. Beyond it, the close frame alone says why.
READ_AT_MOST = 128 * 1024

Background = Callable[[], Coroutine[None, None, None]]


class Daphne(Server):  # type: ignore[misc]
    def __init__(
        self, application: Scheduler, host: str, port: int, background: Sequence[Background]
    ) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            [f"{endpoint}:backlog=2048"],  # After a restart, everybody reconnects at once.
            websocket_max_message_size=READ_AT_MOST,
            websocket_max_frame_size=READ_AT_MOST,
            websocket_handshake_timeout=20,
            websocket_connect_timeout=20,
            # Daphne cancels a request or a socket this long after its client has gone, though the
            # database may be about to answer it.
            application_close_timeout=3600,
            ready_callable=self._prepare,
        )
        self.background = background
        self.ports: list[Any] = []
        self.failure = ""

    def serve(self) -> None:
        """Returns after SIGINT or SIGTERM."""
        files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, min(most, 10_240)), most))
        self.run()
        if self.failure:
            raise CommandError(self.failure)

    def _prepare(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.http_factory.log = lambda _request: None  # Twisted would format a line for nobody.
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        gc.freeze()  # Or every full collection walks all the imported code, and moves wait.
        gc.set_threshold(25_000, 2)  # Above what a full batch of moves holds at once.
        twisted_loop.call_soon(self._begin)

    def _begin(self) -> None:
        self.application.start()
        self.tasks = [asyncio.create_task(job()) for job in self.background]

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        return super().create_application(protocol, scope | {"extensions": {PING: {}}})

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """A streamed answer goes no faster than its client reads, and stops if that has gone."""
        if message.get("more_body") and not await protocol.wait_for_room():
            raise asyncio.CancelledError
        await super().handle_reply(protocol, message)

    def listen_success(self, port: Any) -> None:
        self.ports.append(port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on a signal, and stops once it is done."""
        return Deferred.fromFuture(twisted_loop.create_task(self._finish()))

    async def _finish(self) -> None:
        """Answers what has come already, then tells each socket to reconnect."""
        for port in self.ports:
            port.stopListening()
        sockets = [each for each in self.connections if isinstance(each, BoundedSocket)]
        for socket in sockets:
            socket.muted = True
            socket.application_queue.put_nowait({"type": "websocket.disconnect", "code": 1001})
        tasks = [details.get("application_instance") for details in self.connections.values()]
        if running := [task for task in tasks if task]:
            await asyncio.wait(running, timeout=STOP_SECONDS)
        for socket in sockets:
            if socket.state == socket.STATE_OPEN:
                socket.sendClose(TRY_AGAIN)
        await asyncio.sleep(0.1)  # For the last frames to leave.
