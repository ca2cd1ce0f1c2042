from typing import Any, ClassVar

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError
from psycopg_pool import ConnectionPool

# A frozen process loses its locks after 5 s, so a query that waits 6 s for one gets it.
_TIMEOUTS = {"idle_in_transaction_session_timeout": "5s", "lock_timeout": "6s"}


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None
    # Of the class, since every thread's wrapper and every copy of one share a single pool.
    is_behind_pooler: ClassVar[bool] = False
    timeouts: ClassVar[list[str]] = []

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Checks it as it leaves the pool, and on finding it dead, checks them all.

        A restart kills every one. With CONN_HEALTH_CHECKS the pool would find them one at a
        time, sleeping twice as long after each, until the request timed out.
        """
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection

    def start_timeouts(self) -> None:
        """One that is named in DATABASE_URL is kept."""
        chosen = self.settings_dict["OPTIONS"].get("options", "")
        ours = [f"{name} = '{value}'" for name, value in _TIMEOUTS.items() if name not in chosen]
        DatabaseWrapper.timeouts = ours
        self.close_pool()  # type: ignore[attr-defined]

    def _configure_connection(self, connection: Connection) -> Any:
        """A pooler lends its sessions to other clients, and makes up the id of their process."""
        [(pid,)] = connection.execute("SELECT pg_backend_pid()")
        DatabaseWrapper.is_behind_pooler = pid != connection.info.backend_pid
        if not self.is_behind_pooler:
            self._set_timeouts(connection, "SESSION")
        return super()._configure_connection(connection)  # type: ignore[misc]

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns it off to begin."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and self.is_behind_pooler:
            with self.wrap_database_errors:
                self._set_timeouts(self.connection, "LOCAL")

    def _set_timeouts(self, connection: Connection, scope: str) -> None:
        for timeout in self.timeouts:
            connection.execute(f"SET {scope} {timeout}")
