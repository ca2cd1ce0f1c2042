from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks each connection as it leaves the pool, and on finding one dead, checks them all.

    A restart kills every one. With CONN_HEALTH_CHECKS the pool would find them one at a time,
    sleeping twice as long after each, until the request timed out.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection
