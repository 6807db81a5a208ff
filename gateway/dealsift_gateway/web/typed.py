"""Numbers as people type them into forms."""

from collections.abc import Callable
from typing import TypeVar

from dealsift_core.errors import InvalidInputError
from dealsift_core.numbers import parse_number
from dealsift_gateway.web.forms import Form

T = TypeVar("T")


def typed(form: Form, name: str, label: str, read: Callable[[str], T]) -> T | None:
    """None for an empty box. An error names the box by its label."""
    try:
        return read(text) if (text := form.text(name)) else None
    except InvalidInputError as error:
        raise InvalidInputError(f"{label}: {error}") from None


def read_count(text: str) -> int:
    """`1000`, `1,000` or `1 000`."""
    if (number := parse_number(text)) is None or number != int(number):
        raise InvalidInputError(f"{text[:40]!r} is not a whole number")
    return int(number)
