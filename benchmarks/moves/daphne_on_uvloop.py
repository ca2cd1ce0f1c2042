"""Daphne's own command, but on the product's event loop."""

import asyncio

import uvloop

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.cli import CommandLineInterface  # noqa: E402 (Daphne makes its loop on import.)

CommandLineInterface.entrypoint()
