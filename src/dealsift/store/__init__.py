"""Everything that dealsift keeps: SQLite by default, or PostgreSQL."""

from dealsift.store.accounts import Account
from dealsift.store.errors import InvalidSetupLinkError, NameTakenError, NotFoundError, StoreError
from dealsift.store.keys import ApiKey, NewApiKey
from dealsift.store.store import Store

__all__ = [
    "Account",
    "ApiKey",
    "InvalidSetupLinkError",
    "NameTakenError",
    "NewApiKey",
    "NotFoundError",
    "Store",
    "StoreError",
]
