import selectors
import threading
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError
from psycopg.pq import ExecStatus

# Once PostgreSQL is known to be away, a request waits only this long to see whether it is back.
_SECONDS_WHILE_AWAY = 0.5


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's PostgreSQL backend, which hands out only connections that answer, and fails quickly in an outage.

    The pool's own health check has no deadline, and sleeps twice as long after each dead connection that it meets.
    """

    _is_away = threading.Event()
    _trying = threading.Lock()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not self._is_away.is_set():
            return self._from_pool(conn_params, self.settings_dict["OPTIONS"]["pool"]["timeout"])
        # If every request waited, the queue behind them would grow for as long as the outage lasted.
        if not self._trying.acquire(blocking=False):
            raise OperationalError("PostgreSQL is away, and another request is trying it")
        try:
            return self._from_pool(conn_params, _SECONDS_WHILE_AWAY)
        finally:
            self._trying.release()

    def _from_pool(self, conn_params: dict[str, Any], seconds: float) -> Any:
        pool: Any = self.pool
        pool.timeout = seconds
        try:
            # A restart kills all of the pool's connections, and a new one comes after them.
            for _ in range(pool.max_size + 1):
                connection = super().get_new_connection(conn_params)
                if _answers(connection, seconds):
                    self._is_away.clear()
                    return connection
                is_silent = not connection.closed
                connection.close()
                pool.putconn(connection)
                if is_silent:
                    break
            raise OperationalError("PostgreSQL does not answer")
        except OperationalError:
            self._is_away.set()
            raise


def _answers(connection: Connection[Any], seconds: float) -> bool:
    """Send an empty query, through libpq because psycopg's `execute` takes no timeout."""
    libpq = connection.pgconn
    try:
        libpq.send_query(b"")
        with selectors.DefaultSelector() as selector:
            selector.register(libpq.socket, selectors.EVENT_READ)
            while True:
                while libpq.is_busy():
                    if not selector.select(seconds):
                        return False
                    libpq.consume_input()
                if (result := libpq.get_result()) is None:
                    return True
                if result.status != ExecStatus.EMPTY_QUERY:
                    raise OperationalError(result.error_message)
    except OperationalError:
        connection.close()
        return False
