"""Workers, with a job that only says that it ran."""

import asyncio
from queue import SimpleQueue

import pytest

from dealsift.jobs import Job, Worker
from dealsift.jobs.worker import WorkerRunningError
from dealsift.settings import Settings
from dealsift.store import Store
from tests.support.servers import PATIENCE


def test_a_job_runs_once_and_one_that_is_cut_short_goes_to_the_next_worker(database_url):
    started, due = SimpleQueue(), ["short"]

    async def run(_context, key):
        started.put(key)
        if key == "long":
            await asyncio.Event().wait()

    job = Job(name="test", run=run, due=lambda _store: list(due), at_once=1)
    settings = Settings(database_url=database_url)
    with Store(settings) as store:
        with Worker(settings, store, [job]) as worker:
            assert started.get(timeout=PATIENCE) == "short"
            due.append("long")
            worker.wake()
            assert started.get(timeout=PATIENCE) == "long"
            with pytest.raises(WorkerRunningError), Worker(settings, store, [job]):
                pass
        with Worker(settings, store, [job]):
            assert started.get(timeout=PATIENCE) == "long"
    assert started.empty()
