"""The first look at every connection, before Django or a socket sees it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


def header(scope: Message, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


async def answer(send: Send, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})


class Gate:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if settings.BEHIND_PROXY and (forwarded := header(scope, b"x-forwarded-for")):
            # The proxy wrote the last address. Any before it came from the client.
            scope["client"] = [forwarded.rpartition(",")[2].strip(), 0]
            if scope["type"] == "http" and header(scope, b"x-forwarded-proto") == "https":
                scope["scheme"] = "https"
        if scope["type"] == "http" and ("\0" in scope["path"] or b"%00" in scope["query_string"]):
            # PostgreSQL cannot so much as look one up.
            return await answer(send, 400, "An address may not hold a NUL character.")
        if r"\000" in header(scope, b"cookie"):  # A NUL again, once it is unquoted.
            scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"cookie"]
        await self.application(scope, receive, send)
