"""A token bucket for each key, in this process's memory."""

import math
import time
from collections.abc import Callable, Hashable

from dealsift_gateway.errors import BatchTooLargeError, RateLimitedError


class RateLimiter:
    """A key may spend a minute's allowance at once, and earns it back evenly."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._balances: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable, per_minute: int, amount: int = 1) -> None:
        if amount > 1 and amount >= per_minute:  # No wait would help, as the request has spent one already.
            raise BatchTooLargeError(f"a batch cannot be larger than this key's limit of {per_minute:,} a minute")
        now, per_second = self._clock(), per_minute / 60
        balance, then = self._balances.get(key, (per_minute, now))
        balance = min(per_minute, balance + (now - then) * per_second)
        if balance < amount:
            raise RateLimitedError(
                f"this key is limited to {per_minute:,} requests a minute, and each page of a batch counts as one",
                retry_after=max(1, math.ceil(round((amount - balance) / per_second, 3))),
            )
        self._balances[key] = (balance - amount, now)
