"""A progress bar that shows only on a terminal, and only once a run has lasted a moment."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5


class ProgressBar:
    def __init__(self, total: int | None) -> None:
        self._total = total
        self._done = 0
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self) -> None:
        self._done += 1
        if self._bar:
            self._bar.advance(self._bar.task_ids[0])
        elif self._done != self._total and time.monotonic() > self._due and sys.stderr.isatty():
            self._bar = self._start()

    @contextmanager
    def hidden(self, needed: bool = True) -> Iterator[None]:
        """Takes the bar off the screen while something else is printed there."""
        bar = self._bar if needed else None
        if bar:
            bar.stop()
        yield
        if bar:
            bar.start()

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = (BarColumn(), MofNCompleteColumn(), "pages", TimeRemainingColumn())
        bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task("", total=self._total, completed=self._done)
        bar.start()
        return bar
