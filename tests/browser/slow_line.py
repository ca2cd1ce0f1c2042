"""A slow line to the test's server, for pages and sockets alike."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

ROUND_TRIP_SECONDS = 0.15


async def _carry(reader, writer):
    """Each piece arrives half a round trip after it was sent, in order."""
    on_the_way = asyncio.Queue()

    async def deliver():
        while (piece := await on_the_way.get())[1]:
            await asyncio.sleep(piece[0] - time.monotonic())
            writer.write(piece[1])
        writer.close()

    delivering = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            on_the_way.put_nowait((time.monotonic() + ROUND_TRIP_SECONDS / 2, data))
    on_the_way.put_nowait((0, b""))
    await delivering


@contextmanager
def slow_line(url):
    """Gives the address at which the site at `url` is that much further away."""
    site, started, made = urlsplit(url), threading.Event(), {}

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(site.hostname, site.port)
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.gather(_carry(reader, far_writer), _carry(far_reader, writer))
        finally:
            writer.close()
            far_writer.close()

    async def serve():
        server = await asyncio.start_server(connect, site.hostname, 0)
        stopped = asyncio.Event()
        made.update(port=server.sockets[0].getsockname()[1], stop=stopped.set)
        made["loop"] = asyncio.get_running_loop()
        started.set()
        await stopped.wait()
        server.close()

    thread = threading.Thread(target=asyncio.run, args=[serve()])  # noqa: TID251
    thread.start()
    started.wait()
    try:
        yield f"http://{site.hostname}:{made['port']}"
    finally:
        made["loop"].call_soon_threadsafe(made["stop"])
        thread.join()
