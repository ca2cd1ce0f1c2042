from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError
from psycopg_pool import ConnectionPool

# A frozen process loses its locks after 5 s, so a query that waits 6 s for one gets it.
_TIMEOUTS = {"idle_in_transaction_session_timeout": "5s", "lock_timeout": "6s"}
# Set by a query, since poolers refuse connection options. A value in DATABASE_URL is kept.
_SET = "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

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
        """For every connection that this process makes from now on."""
        self.settings_dict["TIMEOUTS"] = _TIMEOUTS
        self.close_pool()  # type: ignore[attr-defined]

    def _configure_connection(self, connection: Connection) -> Any:
        for name, value in self.settings_dict.get("TIMEOUTS", {}).items():
            connection.execute(_SET, [value, name])
        return super()._configure_connection(connection)  # type: ignore[misc]
