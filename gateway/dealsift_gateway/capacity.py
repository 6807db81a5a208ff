"""A bounded resource that refuses when it is used up, so that no backlog can grow."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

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


def share_of(total: int) -> int:
    return total - total // 4


class Shares:
    """No account may hold more than three quarters of a resource, so that one cannot shut out all others."""

    def __init__(self, total: int, refusal: str) -> None:
        self._accounts: dict[int, Capacity] = defaultdict(lambda: Capacity(share_of(total), refusal))

    def holding(self, account_id: int | None) -> AbstractContextManager[None]:
        return nullcontext() if account_id is None else self._accounts[account_id].holding()
