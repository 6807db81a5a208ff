"""Workers, hosts and crawls."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "workers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("alive_until", sa.Double, nullable=False),
    )
    op.create_table(
        "hosts",
        sa.Column("host", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("asked_at", "free_at", "paused_until")),
        sa.Column("failures", sa.Integer, nullable=False),
    )
    op.create_table(
        "crawls",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("account_id", sa.Integer, nullable=False, index=True),
        sa.Column("status", sa.Text, nullable=False, index=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("options", "report")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("run", "lease")),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True)),
        _belongs("crawls", "account_id", "accounts"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "crawl_journal",
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("crawl_id", "position")),
        sa.Column("entry", sa.Text, nullable=False),
        _belongs("crawl_journal", "crawl_id", "crawls"),
    )
    op.create_table(
        "crawl_products",
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("crawl_id", "position")),
        sa.Column("deal_id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False, index=True),
        _belongs("crawl_products", "crawl_id", "crawls"),
        _belongs("crawl_products", "deal_id", "deals"),
    )
    op.create_table(
        "site_lessons",
        sa.Column("account_id", sa.Integer, primary_key=True),
        sa.Column("site", sa.Text, primary_key=True),
        sa.Column("lessons", sa.Text, nullable=False),
        _belongs("site_lessons", "account_id", "accounts"),
    )
