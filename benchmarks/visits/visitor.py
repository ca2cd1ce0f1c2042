"""One person's connection, cookies and token. httpx would cost as much CPU as the server."""

import asyncio
import gzip
import re
from contextlib import contextmanager
from urllib.parse import urlencode

import h11
import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

PATIENCE_SECONDS = 60
TRIES = 10
STATIC_REQUEST = "GET {path} HTTP/1.1\r\nHost: {host}\r\nAccept-Encoding: gzip, br\r\n\r\n"


class Failure(Exception):
    """The site gave a wrong answer."""


@contextmanager
def counting_errors(site):
    """Ends a visit that fails, and lets the others go on."""
    try:
        yield
    except (Failure, OSError, WebSocketException, h11.ProtocolError) as error:
        site.errors[str(error) or type(error).__name__] += 1


class Visitor:
    def __init__(self, site, token=None, session=None):
        self.site, self.token = site, token
        self.host = f"127.0.0.1:{site.port}"
        self.cookies = {"sessionid": session} if session else {}
        self._reader = self._writer = None

    async def get(self, path):
        """A page's HTML, without its static files."""
        _, body = await self._request("GET", path, self._as_browser())
        return body.decode()

    async def load(self, files):
        """Fetches static files over six connections, as a browser does. They are not unpacked."""

        async def fetch_in_turn(paths):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
            for path in paths:
                writer.write(STATIC_REQUEST.format(path=path, host=self.host).encode())
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                if not head.startswith(b"http/1.1 200"):
                    raise Failure("a static file is missing")
                await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            writer.close()

        await asyncio.gather(*(fetch_in_turn(files[n::6]) for n in range(min(6, len(files)))))

    async def submit(self, path, fields):
        """Posts a form, and returns where it redirects to."""
        headers = self._as_browser() | {"Content-Type": "application/x-www-form-urlencoded"}
        answer, _ = await self._request("POST", path, headers, urlencode(fields).encode(), 302)
        return answer[b"location"].decode()

    async def call(self, route, **fields):
        """Posts to the API."""
        headers = self._as_program() | {"Content-Type": "application/json"}
        _, body = await self._request("POST", f"/api/v1/{route}", headers, orjson.dumps(fields))
        return orjson.loads(body)

    async def connect(self, path, from_page=False):
        return await connect(
            f"ws://{self.host}{path}",
            additional_headers=self._as_browser() if from_page else self._as_program(),
            compression=None,
            max_queue=None,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
            proxy=None,
        )

    def hang_up(self):
        """Closes the HTTP connection, which is otherwise kept. The next request opens another."""
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None

    def _as_program(self):
        return {"Authorization": f"Bearer {self.token}"}

    def _as_browser(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "Origin": f"http://{self.host}", "Accept-Encoding": "gzip"}

    async def _request(self, method, path, headers, body=b"", status=200):
        """Being told to try later counts as an error, but the visitor does try again."""
        for _ in range(TRIES):
            async with asyncio.timeout(PATIENCE_SECONDS):
                response, content = await self._exchange(method, path, headers, body)
            answer = dict(response.headers)
            for cookie in (value for name, value in response.headers if name == b"set-cookie"):
                name, _, value = cookie.decode().partition(";")[0].partition("=")
                self.cookies[name] = value
            if response.status_code == status:
                is_packed = answer.get(b"content-encoding") == b"gzip"
                return answer, gzip.decompress(content) if is_packed else content
            if response.status_code not in (429, 503):
                raise Failure(f"{method} answered {response.status_code}")
            self.site.errors[f"{method} answered {response.status_code}"] += 1
            await asyncio.sleep(int(answer.get(b"retry-after", 2)))
        raise Failure("gave up")

    async def _exchange(self, method, path, headers, body):
        if not self._reader or self._reader.at_eof():
            self.hang_up()
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        http = h11.Connection(h11.CLIENT)
        headers = [("Host", self.host), ("Content-Length", str(len(body))), *headers.items()]
        request = h11.Request(method=method, target=path, headers=headers)
        self._writer.write(http.send(request) + body)
        response, content = None, b""
        while True:
            match event := http.next_event():
                case h11.NEED_DATA:
                    http.receive_data(await self._reader.read(65536))
                case h11.Response():
                    response = event
                case h11.Data():
                    content += event.data
                case _:
                    return response, content
