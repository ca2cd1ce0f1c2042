"""Static files: collected once for each version, and then served from memory."""

import gzip
import shutil
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

from games.web.gate import Application, Message, Receive, Send, header

UNUSED = ["*.map", "redoc.*"]  # Megabytes that come with django-ninja.
_ASKS_FOR_LESS = {b"if-modified-since", b"if-none-match", b"range"}


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.url = cache(super().url)  # A table's page asks for dozens, and they never change.


def collect() -> None:
    """Any number of processes may do this at once."""
    root = Path(settings.STATIC_ROOT)
    done = root.with_suffix(".done")
    with FileLock(root.parent.with_suffix(".lock")):
        if not done.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
            for code, _ in settings.LANGUAGES:
                _write_catalogue(code, root / "web/catalogues" / f"{code}.js")
            done.touch()


def _write_catalogue(language: str, file: Path) -> None:
    """The words of the scripts, as a static file like the scripts themselves."""
    with translation.override(language):
        script = JavaScriptCatalog().get(HttpRequest(), packages="games.web").content
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(script)
    file.with_suffix(".js.gz").write_bytes(gzip.compress(script))


class StaticFiles:
    """Remembers ServeStatic's answers. It starts a thread for each, at ten times the cost."""

    def __init__(self, pages: Application) -> None:
        collect()
        self._pages = pages
        self._files = ServeStaticASGI(
            pages, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
        )
        self._answers: dict[tuple[str, bool], list[Message]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(settings.STATIC_URL):
            return await self._pages(scope, receive, send)
        if scope["method"] != "GET" or _ASKS_FOR_LESS.intersection(dict(scope["headers"])):
            await self._files(scope, receive, send)
            return None
        key = scope["path"], "gzip" in header(scope, b"accept-encoding")
        for message in self._answers.get(key) or await self._read(key, scope, receive):
            await send(message)

    async def _read(self, key: tuple[str, bool], scope: Message, receive: Receive) -> list[Message]:
        sent: list[Message] = []

        async def keep(message: Message) -> None:
            sent.append(message)

        headers = dict(scope["headers"]) | {b"accept-encoding": b"gzip" if key[1] else b"identity"}
        await self._files(scope | {"headers": [*headers.items()]}, receive, keep)
        if not sent:  # Its client went while it waited for a page that says "not found".
            return []
        start, *parts = sent
        body = b"".join(part.get("body", b"") for part in parts)
        answer = [start, {"type": "http.response.body", "body": body}]
        if start["status"] == 200:
            self._answers[key] = answer
        return answer
