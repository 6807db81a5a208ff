"""Deals, their keys and prices, and the full-text index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_MOMENT = sa.DateTime(timezone=True)
_ADD = "INSERT INTO deals_full_text (rowid, terms) VALUES (new.id, new.terms);"
_REMOVE = "INSERT INTO deals_full_text (deals_full_text, rowid, terms) VALUES ('delete', old.id, old.terms);"
# The terms are split and folded already, so neither database's own word rules take part.
_FULL_TEXT = {
    "sqlite": (
        "CREATE VIRTUAL TABLE deals_full_text USING fts5"
        "(terms, content=deals, content_rowid=id, detail=none, columnsize=0, tokenize=\"ascii tokenchars '_'\")",
        # A rare word's list skips through a common word's by whole pages.
        "INSERT INTO deals_full_text (deals_full_text, rank) VALUES ('pgsz', 250)",
        f"CREATE TRIGGER deals_added AFTER INSERT ON deals BEGIN {_ADD} END",
        f"CREATE TRIGGER deals_removed AFTER DELETE ON deals BEGIN {_REMOVE} END",
        "CREATE TRIGGER deals_changed AFTER UPDATE OF terms ON deals WHEN old.terms != new.terms "
        f"BEGIN {_REMOVE} {_ADD} END",
    ),
    "postgresql": (
        # Every search reads all of the pending list, so it is kept short.
        "CREATE INDEX deals_full_text ON deals USING gin (array_to_tsvector(string_to_array(btrim(terms), ' '))) "
        "WITH (gin_pending_list_limit = 256)",
    ),
}


def upgrade() -> None:
    op.create_table(
        "deal_counters",
        sa.Column("account_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("deals", sa.BigInteger, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        _belongs("deal_counters", "account"),
    )
    _create_deals()
    op.create_table(
        "deal_keys",
        sa.Column("key", sa.LargeBinary, primary_key=True),
        sa.Column("deal_id", _ID, nullable=False, index=True),
        _belongs("deal_keys", "deal"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "deal_prices",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("deal_id", _ID, nullable=False, index=True),
        sa.Column("seen_at", _MOMENT, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("price", "regular_price", "max_price", "currency")),
        sa.Column("availability", sa.String(20)),
        _belongs("deal_prices", "deal"),
    )


def _create_deals() -> None:
    op.create_table(
        "deals",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("arrival", sa.BigInteger, nullable=False),
        sa.Column("price_order", sa.Double),
        sa.Column("discount_order", sa.Double, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("currency", sa.Text),
        sa.Column("availability", sa.String(20)),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("name", "url", "image", "sku", "brand", "gtin")),
        *(sa.Column(name, sa.Text) for name in ("price", "regular_price", "max_price", "discount_percent")),
        sa.Column("card_price", sa.Text),
        sa.Column("valid_until", sa.Date),
        sa.Column("first_seen", _MOMENT, nullable=False),
        sa.Column("last_seen", _MOMENT, nullable=False),
        sa.Column("detail_seen", _MOMENT),
        sa.Column("properties", sa.Text),
        _belongs("deals", "account"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_deals_version", "deals", ["account_id", "version"])
    for scope in ([], ["site"], ["currency"]):
        for order in ([], ["price_order"], ["discount_order"]):
            columns = [*scope, *order, "arrival"]
            op.create_index("_".join(["ix_deals", *columns]), "deals", ["account_id", *columns])
    for statement in _FULL_TEXT[op.get_bind().dialect.name]:
        op.execute(statement)


def _belongs(table: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([f"{owner}_id"], [f"{owner}s.id"], f"fk_{table}_{owner}_id", ondelete="CASCADE")
