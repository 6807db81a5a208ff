"""Keeping callers from queueing behind a database that hangs."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dealsift.store.errors import StoreError

_SLOW_SECONDS = 1.0


class Breaker:
    """After a slow failure, one caller at a time tries again, and the others get that failure at once.

    A server has few threads for the store. If each sat out its own wait, the queue for them would grow without bound.
    """

    def __init__(self) -> None:
        self._failure: str | None = None
        self._trying = threading.Lock()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        failure, began = self._failure, time.monotonic()
        if failure and not self._trying.acquire(blocking=False):
            raise StoreError(failure)
        try:
            yield
            self._failure = None
        except StoreError as error:
            self._failure = str(error) if time.monotonic() - began > _SLOW_SECONDS else None
            raise
        finally:
            if failure:
                self._trying.release()
