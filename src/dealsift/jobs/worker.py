"""A process's share of the background work: it runs jobs, says that it lives, and takes over from the dead."""

import asyncio
import logging
import threading
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from sqlalchemy.exc import SQLAlchemyError

from dealsift.fetch import Fetcher
from dealsift.jobs.analyst import ThreadAnalyst
from dealsift.jobs.job import Analyst, Job, JobContext
from dealsift.politeness import PoliteFetcher
from dealsift.settings import Settings
from dealsift.store import Store, StoreError
from dealsift.store.location import database_url
from dealsift_core.errors import DealsiftError

if TYPE_CHECKING:
    from dealsift.jobs.workflows import Workflows

log = logging.getLogger("dealsift")

_ROUND_SECONDS = 1.0
_TIDY_SECONDS = 3600
_STORE_RETRY_SECONDS = 5.0
_ONE_IN_A_PROCESS = threading.Lock()


class WorkerRunningError(DealsiftError):
    code = "worker_running"


class Worker:
    """Use it in a `with` block. Jobs run on an event loop of their own, never the caller's.

    A worker that is not `shared` takes no work from the queues, and runs only what `run_here` gives it.
    """

    def __init__(
        self,
        settings: Settings,
        store: Store,
        jobs: Sequence[Job],
        *,
        analyst: Analyst | None = None,
        shared: bool = True,
    ) -> None:
        self.id = uuid.uuid4().hex
        self._fetcher = Fetcher(settings)
        polite = PoliteFetcher(self._fetcher, store.hosts, settings)
        self._context = JobContext(settings, store, polite, analyst or ThreadAnalyst(settings))
        self._jobs = {job.name: job for job in jobs}
        self._queued = jobs if shared else ()
        self._enqueued: dict[str, set[str]] = {}
        self._connections: asyncio.Task[None] | None = None
        self._wanted = threading.Event()
        self._stopping = False
        self._is_needed = False
        self._workflows: Workflows | None = None
        self._rounds = threading.Thread(target=self._do_rounds, name="jobs", daemon=True)
        # DBOS refuses, or adopts, a caller's event loop. This thread has none.
        self._caller = ThreadPoolExecutor(1, "jobs")
        self._tidy_at = time.monotonic() + _TIDY_SECONDS

    def __enter__(self) -> Self:
        if not _ONE_IN_A_PROCESS.acquire(blocking=False):
            raise WorkerRunningError("this process already runs a crawl or a worker, and can run only one at a time")
        self._rounds.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self.wake()
        try:
            self._rounds.join()
            self._caller.submit(self._close).result()
        finally:
            self._caller.shutdown()
            _ONE_IN_A_PROCESS.release()

    @property
    def is_alive(self) -> bool:
        return self._rounds.is_alive()

    def wake(self) -> None:
        """Look for due work now."""
        self._wanted.set()

    def launch(self) -> "Workflows":
        """Start DBOS now. Otherwise that waits for the first job, which a server that only analyses never has."""
        return self._caller.submit(self._launch).result()

    def run_here(self, job: Job, key: str) -> None:
        """Start the job in this process. If the process dies, a shared worker takes it over like any other."""
        self._caller.submit(self.launch().start_here, job, key).result()

    def _launch(self) -> "Workflows":
        if self._workflows is None:
            from dealsift.jobs.workflows import Workflows

            self._is_needed = True
            self._beat(self._context.settings.worker_timeout)
            self._workflows = Workflows(database_url(self._context.settings), self.id, self._run, self._queued)
        return self._workflows

    async def _run(self, name: str, key: str) -> None:
        self._connections = self._connections or asyncio.create_task(self._keep_connections())
        while True:
            try:
                return await self._jobs[name].run(self._context, key)
            except StoreError as error:
                log.error("the job %s:%s waits for the store: %s", name, key, error)
                await asyncio.sleep(_STORE_RETRY_SECONDS)

    async def _keep_connections(self) -> None:
        """Closes them when the loop ends, which cancels every task."""
        async with self._fetcher:
            await asyncio.Event().wait()

    def _do_rounds(self) -> None:
        timeout = self._context.settings.worker_timeout
        while not self._stopping:
            self._wanted.clear()
            try:
                if self._is_needed:
                    self._beat(timeout)
                if self._queued:
                    self._share_work()
            except (StoreError, SQLAlchemyError) as error:
                log.error("a worker cannot reach the store: %s", error)
            self._wanted.wait(min(_ROUND_SECONDS, timeout / 4))

    def _share_work(self) -> None:
        store = self._context.store
        if dead := [each for each in store.workers.dead() if each != self.id]:
            self.launch().recover(dead)
            store.workers.forget(dead)
        for job in self._queued:
            due = list(job.due(store))
            for key in due:
                if key not in self._enqueued.get(job.name, ()):
                    self.launch().enqueue(job, key)
            self._enqueued[job.name] = set(due)
        if self._workflows and time.monotonic() > self._tidy_at:
            self._tidy_at = time.monotonic() + _TIDY_SECONDS
            self._workflows.forget_old()

    def _beat(self, seconds: float) -> None:
        self._context.store.workers.beat(self.id, seconds)

    def _close(self) -> None:
        if self._workflows:
            self._workflows.close()
            with suppress(StoreError):
                self._beat(-1)  # Others need not wait to take over.
