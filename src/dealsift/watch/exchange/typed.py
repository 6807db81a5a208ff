"""A watch's options as people type them, for every interface."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from dealsift.watch.exchange.amounts import read_amount, read_percent
from dealsift_core.errors import InvalidInputError

_SECONDS = {"weeks": 604_800, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_INTERVAL = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?) ?([a-z]*)")


class OtherCurrencyError(InvalidInputError):
    code = "other_currency"


def read_options(given: Mapping[str, Any], currency: str | None = None) -> dict[str, Any]:
    """The fields of `WatchOptions`, of which the numbers may be text. `currency` is the page's, if it is known."""
    options = dict(given)
    if isinstance(typed := options.get("target"), str):
        amount = read_amount(typed) if typed.strip() else None
        options["target"] = amount and amount.value
        if amount and amount.currencies:
            stated = (options.get("target_currency") or "").strip().upper() or currency
            if stated and stated not in amount.currencies:
                raise OtherCurrencyError(f"the target {typed.strip()!r} is not in the watch's currency, {stated}")
            if meant := stated or amount.currency:
                options["target_currency"] = meant
    if isinstance(typed := options.get("drop_percent"), str):
        options["drop_percent"] = read_percent(typed) if typed.strip() else None
    if isinstance(typed := options.get("interval"), str):
        options["interval"] = read_interval(typed) if typed.strip() else None
    return options


def read_interval(typed: str) -> int:
    """`90m`, `6 hours`, `1d`, or plain seconds."""
    if match := _INTERVAL.fullmatch(typed.strip().lower()):
        unit = match[2] or "s"
        for name, seconds in _SECONDS.items():
            if name.startswith(unit):
                return int(Decimal(match[1].replace(",", ".")) * seconds)
    raise InvalidInputError(f"{typed[:50]!r} is not an interval such as 30m, 6h or 1d")


def write_interval(seconds: int) -> str:
    return next(f"{seconds // size}{name[0]}" for name, size in _SECONDS.items() if seconds % size == 0)
