"""Ids as they stand in an address."""

from dealsift.store.errors import NotFoundError
from dealsift.store.tables import MAX_INTEGER


def read_id(text: str, what: str, largest: int = MAX_INTEGER) -> int:
    if text.isascii() and text.isdigit() and len(text) <= len(str(largest)) and int(text) <= largest:
        return int(text)
    raise NotFoundError(f"there is no {what} with the id {text[:40]!r}")
