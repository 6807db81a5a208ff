"""Analysis in this process, for a caller that has no pool of worker processes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dealsift.settings import Settings
from dealsift.wiring import Services

T = TypeVar("T")


class ThreadAnalyst:
    """One thread, as analysis holds the interpreter's lock."""

    def __init__(self, settings: Settings) -> None:
        self._services = Services(settings)
        self._thread = ThreadPoolExecutor(1, "analysis")

    async def run(self, job: Callable[[Services], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(job, self._services))
