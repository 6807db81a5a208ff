"""Connections to PostgreSQL on which no wait is endless, as by default every one is."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Engine, create_engine, event

from dealsift.store.engines import LOCK_WAIT_SECONDS

T = TypeVar("T")

CONNECT_SECONDS = 5
_SILENCE_SECONDS = 3.0
_IDLE_TRANSACTION_SECONDS = 60
# The URL's own values win.
_DEFAULTS = {
    "connect_timeout": str(CONNECT_SECONDS),
    "client_encoding": "utf8",
    "fallback_application_name": "dealsift",
    # After a failover the address answers again, while old connections lead nowhere. The system would wait two hours.
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_SESSION = (
    f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s';"
    # Frees the rows that a frozen process has locked.
    f"SET idle_in_transaction_session_timeout = '{_IDLE_TRANSACTION_SECONDS}s'"
)


def postgres_engine(url: URL) -> Engine:
    url = url.set(query={**_DEFAULTS, **url.query})
    # Our locks assume that a statement sees what was committed while it waited, whatever the server's default.
    engine = create_engine(url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True)
    event.listen(engine, "do_connect", _connect)
    return engine


class _WatchfulConnection(psycopg.Connection[Any]):
    """Tells a long statement from a server that hangs: the first still lets others connect.

    A statement timeout could not, and it is the server that would have to enforce it.
    """

    connect_another: Callable[[], psycopg.Connection[Any]]

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watching(gen), *args, **kwargs)

    def _watching(self, exchange: PQGen[T]) -> PQGen[T]:
        heard_at = time.monotonic()
        try:
            awaited = next(exchange)
            while True:
                if ready := (yield awaited):
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > _SILENCE_SECONDS:
                    self._check_server()
                    heard_at = time.monotonic()
                awaited = exchange.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _check_server(self) -> None:
        try:
            self.connect_another().close()
        except psycopg.errors.ConnectionTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server has stopped answering") from None
        except psycopg.OperationalError:
            pass  # A refusal is an answer too. If the server is gone, this connection breaks by itself.


def _connect(_dialect: object, _record: object, arguments: list[Any], options: dict[str, Any]) -> _WatchfulConnection:
    connection = _WatchfulConnection.connect(*arguments, **options)
    connection.connect_another = partial(psycopg.connect, *arguments, **options)
    connection.execute(_SESSION)
    connection.commit()
    return connection
