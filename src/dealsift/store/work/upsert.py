"""Inserts that say what to do about a row that is already there."""

from sqlalchemy import Table
from sqlalchemy.dialects import postgresql, sqlite

from dealsift.store.database import Database


def upsert(database: Database, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if database.is_sqlite else postgresql.insert(table)
