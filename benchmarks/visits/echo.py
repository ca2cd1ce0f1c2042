"""The floor: Daphne with nothing on it, on the product's event loop. It takes a port."""

import asyncio
import sys

import uvloop


async def application(scope, receive, send):
    """A move comes back as it went, so its `seq` is its ack."""
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": '{"type": "state", "status": "playing"}'})
    while (event := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": event["text"]})


if __name__ == "__main__":
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from daphne.server import Server  # It makes its loop as it is imported.

    Server(application, [f"tcp:port={sys.argv[1]}:interface=127.0.0.1"]).run()
