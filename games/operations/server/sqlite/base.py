from collections.abc import Callable
from contextlib import ExitStack
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from games.live.threads import this_thread

_writing = Lock()
# Others pass through this first, so an urgent thread waits behind one of them at most.
_queue = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """A process's writers wait their turn here, and moves go first.

    Left to SQLite, each would poll, ever less often, and a crowd could starve the journal.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn: ExitStack | None = None
        self.execute_wrappers.append(self._write_in_turn)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns it off to begin, and on again once it has committed or rolled back."""
        if autocommit:
            self._end_turn()
        elif self._turn is None:
            self._turn = self._wait_for_turn()
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        self._end_turn()
        super().close()

    def _write_in_turn(self, execute: Callable[..., object], sql: str, *rest: object) -> object:
        if self._turn or not sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        with self._wait_for_turn():
            return execute(sql, *rest)

    def _wait_for_turn(self) -> ExitStack:
        with ExitStack() as turn:
            for lock in [_writing] if this_thread.is_urgent else [_queue, _writing]:
                if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                    raise OperationalError("database is locked")
                turn.callback(lock.release)
            return turn.pop_all()

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.close()
