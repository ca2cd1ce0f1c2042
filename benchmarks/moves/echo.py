"""The floor: Daphne with nothing on it. A move comes back as it went, so its `seq` is its ack."""


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": '{"type": "state", "status": "playing"}'})
    while (event := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": event["text"]})
