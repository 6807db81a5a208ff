"""Alembic migrations, which `dealsift.store.schema` runs."""
