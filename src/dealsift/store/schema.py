"""Bringing a database up to this version's tables.

Migrations are numbered in order, and a file's name starts with its revision: `migrations/versions/0001_*.py`.
"""

from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

from dealsift.store.database import Database
from dealsift.store.errors import StoreError

VERSION_TABLE = "dealsift_version"
_MIGRATIONS = Path(__file__).with_name("migrations")
_POSTGRES_LOCK = int.from_bytes(b"dealsift")


def migrate(database: Database) -> None:
    """All or nothing, and one process at a time: the others wait and then find nothing to do."""
    with database.reading() as connection:
        if _is_current(connection):
            return
    # Alembic is slow to import, and most starts end above.
    from alembic import command
    from alembic.config import Config

    with database.writing() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # Another's migration may take long.
            connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        if not _is_current(connection):
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table(VERSION_TABLE):
        return False
    stored = connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE))) or ""
    latest = max(file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py"))
    if stored > latest:
        raise StoreError(f"a newer dealsift wrote this database (schema {stored}; this one knows {latest}): upgrade")
    return stored == latest
