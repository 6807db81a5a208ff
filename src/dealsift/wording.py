"""Amounts, counts and stock, as messages and tables put them."""

from decimal import Decimal

from dealsift.serialization import decimal_string
from dealsift_core.records import Availability


def money(amount: Decimal | None, currency: str | None) -> str:
    return "" if amount is None else f"{decimal_string(amount)} {currency or ''}".strip()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def stock(availability: Availability | None) -> str:
    return {Availability.IN_STOCK: "in stock", Availability.OUT_OF_STOCK: "sold out", None: ""}[availability]
