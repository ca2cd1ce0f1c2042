"""Reading a FILE of positions, and printing the answers, one a line."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError

from games.cards.engine.notation import BadPosition, read_position
from games.cards.engine.position import Position

FILE_HELP = "positions as JSON Lines, or - for standard input"


def positions_in(name: str) -> Iterator[Position]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if text := line.decode("utf-8-sig").strip():
                        yield read_position(json.loads(text))
                except UnicodeDecodeError:
                    raise CommandError(f"line {number}: The file is not UTF-8 text.") from None
                except BadPosition as error:
                    raise CommandError(f"line {number}: {error}") from None
                except (ValueError, RecursionError) as error:
                    cause = getattr(error, "msg", "it is too deep or too long")
                    raise CommandError(f"line {number}: Not one JSON position: {cause}.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def print_line(answer: object) -> None:
    """Stops the command quietly if its reader has gone, as `head` does."""
    try:
        print(json.dumps(answer), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
        sys.exit(1)
