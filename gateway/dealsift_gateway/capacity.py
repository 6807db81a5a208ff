"""A bounded resource that refuses when it is used up, so that no backlog can grow."""

from collections.abc import Iterator
from contextlib import contextmanager

from dealsift_gateway.errors import OverloadedError


class Capacity:
    def __init__(self, limit: int, refusal: str) -> None:
        self.used = 0
        self._limit = limit
        self._refusal = refusal

    def take(self, amount: int = 1) -> None:
        if self.used + amount > self._limit:
            raise OverloadedError(f"the server is busy: {self._refusal}")
        self.used += amount

    def give_back(self, amount: int = 1) -> None:
        self.used -= amount

    @contextmanager
    def holding(self, amount: int = 1) -> Iterator[None]:
        self.take(amount)
        try:
            yield
        finally:
            self.give_back(amount)
