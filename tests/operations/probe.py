"""Our Daphne around a small application that reports on Daphne's own objects. It takes a port."""

import asyncio
import json
import sys

import django

django.setup()

from games.operations.server.daphne import Daphne  # noqa: E402, I001  It chooses the loop first.
from games.operations.server import protocols  # noqa: E402
from daphne.ws_protocol import WebSocketProtocol  # noqa: E402

protocols.STALLED_SECONDS = 0.1
before_open = {}


def note_what_is_replaced(socket):
    handshake = socket.http_request_data, socket.http_response_data, socket.http_headers
    before_open["has_handshake"] = all(handshake)
    before_open["read_size"] = socket.transport.bufferSize


WebSocketProtocol.onOpen = note_what_is_replaced


def methods_that_override_nothing():
    return [
        name
        for subclass in (Daphne, protocols.BoundedRequest, protocols.BoundedSocket)
        for name, value in vars(subclass).items()
        if callable(value) and name[0] != "_" and not hasattr(subclass.__base__, name)
    ]


async def application(scope, receive, send):
    await receive()
    [protocol] = send.args
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        body = type(protocol.content).__name__.encode()
        return await send({"type": "http.response.body", "body": body})

    async def say(value):
        await send({"type": "websocket.send", "text": json.dumps({"type": "probe", "is": value})})

    await send({"type": "websocket.accept"})
    match scope["path"]:
        case "/facts":
            await say("first")
            await say(
                before_open
                | {
                    "loop": type(asyncio.get_running_loop()).__module__,
                    "kept": sorted({type(each).__name__ for each in server.connections}),
                    "new_methods": methods_that_override_nothing(),
                }
            )
        case "/ping":
            await send({"type": "websocket.ping"})
            await say((await receive())["type"])
        case "/close":
            await send({"type": "websocket.close", "code": 4000})
            await say("too late")
        case "/talk":
            while protocol.state == protocol.STATE_OPEN:
                await say("x" * 100_000)
                await asyncio.sleep(0.01)
    while (await receive())["type"] != "websocket.disconnect":
        pass
    print("closed", scope["path"], flush=True)


application.start = lambda: None
server = Daphne(application, "127.0.0.1", int(sys.argv[1]), [])
server.serve()
