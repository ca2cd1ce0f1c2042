from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool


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

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns it off to begin. Behind a pooler, only a transaction is ours to set up."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and (timeouts := self.settings_dict.get("BEGIN")):
            with self.wrap_database_errors:
                self.connection.execute(timeouts)
