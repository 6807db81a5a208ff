"""The tables of sign-in. A change here needs a migration."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from dealsift.store.columns import Moment
from dealsift.store.tables import accounts, metadata

web_sessions = Table(
    "web_sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("account_id", ForeignKey(accounts.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", Moment, nullable=False),
)

sign_in_attempts = Table(
    "sign_in_attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name_hash", Text, nullable=False, index=True),
    Column("client", Text, nullable=False, index=True),
    Column("made_at", Moment, nullable=False, index=True),
)
