"""`minPrice` and `maxPrice`, as REST and GraphQL both read them."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

_DIGITS = r"^[0-9]{1,18}(\.[0-9]{1,18})?$"
_LARGEST = 10**18


def parse_price_bound(value: object) -> Decimal:
    if isinstance(value, str) and re.fullmatch(_DIGITS, value):
        return Decimal(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= _LARGEST:
        return Decimal(str(value))
    raise ValueError("a price must be a plain number, zero or more, such as 1299.50")


_FORMS = [{"type": "string", "pattern": _DIGITS}, {"type": "number", "minimum": 0, "maximum": _LARGEST}]
PriceBound = Annotated[Decimal, PlainValidator(parse_price_bound), WithJsonSchema({"anyOf": _FORMS})]
