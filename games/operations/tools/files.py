"""Reading a FILE of positions, and printing the answers, one a line."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from itertools import chain, dropwhile
from pathlib import Path

from django.core.management import CommandError

from games.cards.engine.notation import BadPosition, read_position
from games.cards.engine.position import Position
from games.operations.tools.freecell import Board

FILE_HELP = "positions in JSON, or one FreeCell board; - is standard input"

Numbered = Iterable[tuple[int, str]]


def positions_in(name: str) -> Iterator[Position]:
    lines = dropwhile(lambda line: line[1].isspace(), _lines_of(name))
    if first := next(lines, None):
        read = _in_json if first[1].lstrip()[0] in "{[" else _on_a_board
        yield from read(chain([first], lines))


def _lines_of(name: str) -> Iterator[tuple[int, str]]:
    try:
        with Path(name).open("rb") if name != "-" else os.fdopen(0, "rb", closefd=False) as file:
            text = TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
            for number, line in enumerate(text, 1):
                if "\N{REPLACEMENT CHARACTER}" in line:
                    raise CommandError(f"line {number}: The file is not UTF-8 text.")
                yield number, line.removeprefix("\N{BYTE ORDER MARK}") or "\n"
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadPosition as error:
        raise CommandError(f"line {number}: {error}") from None
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is too deep or too long")
        if (lines_on := getattr(error, "lineno", 1) - 1) > 0:
            cause += f", on line {number + lines_on}"
        raise CommandError(f"line {number}: Not one JSON position: {cause}.") from None


def _in_json(lines: Numbered) -> Iterator[Position]:
    """Each as soon as its last line has come. A list of positions will do too."""
    text, first = "", 0
    for number, line in chain(lines, [(0, "")]):  # The empty line is the file's end.
        first, text = (first, text + line) if text else (number, line.lstrip())
        if not text or (number != first and line[:1].isspace()):
            continue
        with _at_line(first):
            try:
                written = json.loads(text.rstrip())
            except json.JSONDecodeError as error:
                if line and error.pos == len(error.doc):
                    continue
                raise
            each = written if written and isinstance(written, list) else [written]
            positions, text = list(map(read_position, each)), ""
        yield from positions


def _on_a_board(lines: Numbered) -> Iterator[Position]:
    board, numbers = Board(), []
    for number, line in lines:
        numbers.append(number)
        with _at_line(number):
            board.add(line)
    with _at_line(numbers[0]):
        position = read_position(board.written())
    yield position


def print_line(answer: object) -> None:
    """Stops the command quietly if its reader has gone, as `head` does."""
    try:
        print(json.dumps(answer), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
        sys.exit(1)
