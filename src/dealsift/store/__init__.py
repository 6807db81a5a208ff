"""Everything that dealsift keeps: SQLite by default, or PostgreSQL."""

from dealsift.store.accounts import Account
from dealsift.store.deals.query import DealQuery, DealSort
from dealsift.store.deals.records import Deal, DealPage, PricePoint, Recorded, Visit
from dealsift.store.errors import InvalidSetupLinkError, NameTakenError, NotFoundError, StoreError
from dealsift.store.keys import ApiKey, NewApiKey
from dealsift.store.store import Store

__all__ = [
    "Account",
    "ApiKey",
    "Deal",
    "DealPage",
    "DealQuery",
    "DealSort",
    "InvalidSetupLinkError",
    "NameTakenError",
    "NewApiKey",
    "NotFoundError",
    "PricePoint",
    "Recorded",
    "Store",
    "StoreError",
    "Visit",
]
