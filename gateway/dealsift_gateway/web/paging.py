"""Pages of a list that is held whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from dealsift.store.ids import read_id

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Part(Generic[T]):
    items: Sequence[T]
    total: int
    cursor: str
    has_more: bool


def part_of(items: Sequence[T], after: str, size: int) -> Part[T]:
    start = read_id(after, "page") if after else 0
    return Part(items[start : start + size], len(items), str(start + size), start + size < len(items))
