"""Django's PostgreSQL backend, made to recover at once when the database has restarted."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Takes a live connection from the pool.

        A restart kills every pooled connection. The pool's own check (CONN_HEALTH_CHECKS) sleeps 1, 2, 4... seconds
        between dead ones, so requests would time out while the database is well again.
        """
        for _try in range(self.pool.max_size if self.pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.putconn(connection)  # the pool replaces it
            else:
                return connection
        return super().get_new_connection(conn_params)
