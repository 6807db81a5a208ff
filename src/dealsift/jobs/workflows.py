"""All that knows DBOS. It has one instance in a process, so a process has one `Workflows` at a time."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer, SetWorkflowID
from sqlalchemy import URL

from dealsift.jobs.job import Job

# DBOS recovers only workflows of the running version, which by default is a hash of their source.
_VERSION = "1"
_POLL_SECONDS = 0.5
_STOP_SECONDS = 0.1  # We send no notifications, but closing waits for their listener to wake.
_CONNECTIONS = 5
_KEPT_ENDED = 1000
_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

Runner = Callable[[str, str], Awaitable[None]]


class Workflows:
    """Call it from a thread with no event loop: DBOS would adopt that loop, and run jobs on it."""

    def __init__(self, url: URL, worker_id: str, run: Runner, queued: Sequence[Job]) -> None:
        config: DBOSConfig = {
            "name": "dealsift",
            "system_database_url": url.render_as_string(hide_password=False),
            "sys_db_pool_size": _CONNECTIONS,
            "executor_id": worker_id,
            "application_version": _VERSION,
            "serializer": DBOSPortableJSONSerializer(),
            "use_listen_notify": False,
            "notification_listener_polling_interval_sec": _STOP_SECONDS,
            "log_level": "ERROR",
        }
        logging.getLogger("dbos").addHandler(logging.NullHandler())  # So that it logs as the rest of the process does.
        logging.getLogger("dbos").setLevel(logging.ERROR)
        DBOS(config=config)

        @DBOS.step(name="run")
        async def step(name: str, key: str) -> None:
            await run(name, key)

        @DBOS.workflow(name="job", max_recovery_attempts=None)
        async def workflow(name: str, key: str) -> None:
            await step(name, key)

        self._workflow = workflow
        DBOS.listen_queues([job.name for job in queued])
        DBOS.launch()
        self._queues = {
            job.name: DBOS.register_queue(job.name, worker_concurrency=job.at_once, polling_interval_sec=_POLL_SECONDS)
            for job in queued
        }

    def enqueue(self, job: Job, key: str) -> None:
        """For whichever worker has room. A key that has a workflow already is left alone."""
        with SetWorkflowID(f"{job.name}:{key}"):
            self._queues[job.name].enqueue(self._workflow, job.name, key)
        DBOS.wake_queue(job.name)

    def start_here(self, job: Job, key: str) -> None:
        with SetWorkflowID(f"{job.name}:{key}"):
            DBOS.start_workflow(self._workflow, job.name, key)

    def recover(self, worker_ids: list[str]) -> None:
        DBOS.recover_workflows(worker_ids)

    def forget_old(self) -> None:
        """Jobs keep their results in the store, so the record of a workflow that has ended serves nothing."""
        old = DBOS.list_workflows(
            status=_ENDED, sort_desc=True, offset=_KEPT_ENDED, limit=10_000, load_input=False, load_output=False
        )
        if old:
            DBOS.delete_workflows([each.workflow_id for each in old])

    def close(self) -> None:
        """Cancels the running jobs. Their workflows stay pending, for another worker."""
        DBOS.destroy(destroy_registry=True)
