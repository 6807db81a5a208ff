"""Ids as they stand in an address."""

from dealsift.store.errors import NotFoundError
from dealsift.store.tables import MAX_INTEGER


def whole_number(text: str, largest: int = MAX_INTEGER) -> int | None:
    is_short = text.isascii() and text.isdigit() and len(text) <= len(str(largest))
    return int(text) if is_short and int(text) <= largest else None


def read_id(text: str, what: str, largest: int = MAX_INTEGER) -> int:
    if (number := whole_number(text, largest)) is None:
        raise NotFoundError(f"there is no {what} with the id {text[:40]!r}")
    return number
