"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from dealsift.store.errors import StoreError

_LOCK_WAIT_SECONDS = 30
_CONNECT_SECONDS = 10


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        self._mapped_engine = _mapped_sqlite_engine(url) if self.is_sqlite else self._engine

    @contextmanager
    def reading(self, *, is_scattered: bool = False) -> Iterator[Connection]:
        """SQLite reads scattered rows three times as fast from a mapped file, which then counts as used memory."""
        try:
            with (self._mapped_engine if is_scattered else self._engine).connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except (DBAPIError, PoolTimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StoreError(f"cannot use the database {self._engine.url.database}: {cause}") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which commits unless the block raises."""
        with self.reading() as connection, connection.begin():
            if self.is_sqlite:
                # A transaction that reads first and asks for the lock later fails at once, where this one waits.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # Reloads the schema if another process changed it. A full-text trigger would find out too late.
                connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE 0")
            yield connection

    def close(self) -> None:
        self._mapped_engine.dispose()
        self._engine.dispose()


def _postgres_engine(url: URL) -> Engine:
    url = url.set(query={"connect_timeout": str(_CONNECT_SECONDS), **url.query})
    return create_engine(url, pool_pre_ping=True, hide_parameters=True)


def _sqlite_engine(url: URL) -> Engine:
    arguments = {"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _mapped_sqlite_engine(url: URL) -> Engine:
    engine = _sqlite_engine(url)
    event.listen(engine, "connect", lambda connection, _: connection.execute(f"PRAGMA mmap_size = {1 << 31}"))
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            # When two processes switch a new file at once, SQLite turns one away without the usual wait.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
