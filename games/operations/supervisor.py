"""Keeps a worker process running beside the server."""

import asyncio
import logging
import subprocess
import sys

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self) -> None:
        self._worker = self._spawn()

    @staticmethod
    def _spawn() -> subprocess.Popen[bytes]:
        # The pipe closes however this process ends, `kill -9` included, and the worker then exits.
        command = [sys.executable, "-m", "solitaire_site", "worker", "--until-input-closes"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            if (code := self._worker.poll()) is not None:
                logger.warning("The worker ended with code %s. Starting another.", code)
                self._worker = self._spawn()

    def stop(self) -> None:
        self._worker.kill()
        self._worker.wait()
