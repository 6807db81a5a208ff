"""Watches, alerts and webhooks."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_MOMENT = sa.DateTime(timezone=True)
_WORD = sa.String(20)


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def _columns(kind: Any, names: str, **options: Any) -> Iterator[sa.Column[Any]]:
    return (sa.Column(name, kind, **options) for name in names.split())


def upgrade() -> None:
    op.create_table(
        "watches",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("account_id", sa.Integer, nullable=False, index=True),
        sa.Column("key", sa.LargeBinary, nullable=False),
        *_columns(sa.Double, "price_order change_order changed_order", nullable=False),
        *_columns(sa.Text, "name_order terms url site host sparkline", nullable=False),
        *_columns(_WORD, "kind status reason availability"),
        *_columns(sa.Text, "custom_name page_name image gtin group detail currency target_currency"),
        *_columns(sa.Text, "price regular_price previous_price low high target drop_percent channels"),
        sa.Column("new_low", sa.Boolean),
        *_columns(sa.Boolean, "restock paused is_target_met", nullable=False),
        sa.Column("interval", sa.Integer),
        *_columns(sa.Integer, "failures revision", nullable=False),
        *_columns(_MOMENT, "created_at next_check_at", nullable=False),
        *_columns(_MOMENT, "checked_at found_at changed_at"),
        sa.Column("batch", sa.Text, index=True),
        sa.Column("memory", sa.Text),
        sa.UniqueConstraint("account_id", "key", name="uq_watches_account_id"),
        _belongs("watches", "account_id", "accounts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_watches_due", "watches", ["paused", "next_check_at"])
    op.create_index("ix_watches_host", "watches", ["host", "paused", "next_check_at"])
    op.create_table(
        "watch_notes",
        sa.Column("watch_id", sa.Integer, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("note", sa.Text, nullable=False),
        _belongs("watch_notes", "watch_id", "watches"),
    )
    op.create_table(
        "watch_patterns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("watch_id", sa.Integer, nullable=False, index=True),
        sa.Column("pattern", sa.Text, nullable=False),
        sa.Column("learnt_at", _MOMENT, nullable=False),
        _belongs("watch_patterns", "watch_id", "watches"),
    )
    op.create_table(
        "watch_points",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("watch_id", sa.Integer, nullable=False, index=True),
        sa.Column("seen_at", _MOMENT, nullable=False),
        *_columns(sa.Text, "price regular_price currency"),
        sa.Column("availability", _WORD),
        sa.Column("is_retracted", sa.Boolean, nullable=False),
        _belongs("watch_points", "watch_id", "watches"),
    )
    op.create_table(
        "alerts",
        sa.Column("id", sa.Integer, primary_key=True),
        *_columns(sa.Integer, "account_id watch_id", nullable=False, index=True),
        sa.Column("raised_at", _MOMENT, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        _belongs("alerts", "account_id", "accounts"),
        _belongs("alerts", "watch_id", "watches"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("alert_id", sa.Integer, nullable=False, index=True),
        *_columns(sa.Integer, "account_id attempts", nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("state", _WORD, nullable=False),
        sa.Column("due_at", _MOMENT, index=True),
        sa.Column("error", sa.Text),
        sa.Column("sent_at", _MOMENT),
        _belongs("deliveries", "alert_id", "alerts"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "webhooks",
        sa.Column("account_id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        *_columns(sa.Text, "url secret", nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
        _belongs("webhooks", "account_id", "accounts"),
    )
