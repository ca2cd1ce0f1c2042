"""Keeps a worker process running beside the server, and adds a second for a first start."""

import asyncio
import logging
import os
import subprocess
import sys

from django.db import connection
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.operations.health import missing

logger = logging.getLogger(__name__)


def _spawn(*options: str) -> subprocess.Popen[bytes]:
    # The pipe closes however this process ends, `kill -9` included, and the worker then exits.
    command = [sys.executable, "-m", "solitaire_site", "worker", "--until-input-closes", *options]
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)


class Supervisor:
    def __init__(self) -> None:
        self._worker = _spawn()
        is_shared = (os.cpu_count() or 1) > 1 and missing(timezone.now(), VARIANTS.values())
        self._second = _spawn("--until-ready") if is_shared else None
        connection.close()  # This thread goes on to run the event loop.

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            if self._second and self._second.poll() is not None:
                self._second = None
            if (code := self._worker.poll()) is not None:
                logger.warning("The worker ended with code %s. Starting another.", code)
                self._worker = _spawn()

    def stop(self) -> None:
        for worker in filter(None, (self._worker, self._second)):
            worker.kill()
            worker.wait()
