"""Work that has lost its workflow.

DBOS keeps its records in the database that has just been full or out of reach. So a workflow may have been claimed and
never started, have ended with no word of it written, or have ended while its job has not.
"""

import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dealsift.jobs.job import Job
from dealsift.store import Store

if TYPE_CHECKING:
    from dealsift.jobs.workflows import OpenWorkflow, Workflows

log = logging.getLogger("dealsift")


class Strays:
    """Acts on what two searches in a row have found, since work that is just starting or ending looks the same."""

    def __init__(self, store: Store, jobs: Sequence[Job], worker_id: str, is_running: Callable[[str, str], bool]):
        self._store = store
        self._jobs = {job.name: job for job in jobs}
        self._worker_id = worker_id
        self._is_running = is_running
        self._unattended: set[tuple[str, str]] = set()
        self._idle: set[str] = set()

    def unfinished(self) -> set[tuple[str, str]]:
        return {(name, key) for name, job in self._jobs.items() for key in job.unfinished(self._store)}

    def round_up(self, workflows: "Workflows") -> None:
        opened, alive = workflows.open(), set(self._store.workers.alive())
        idle = {each.id for each in opened if self._is_idle(each, alive)}
        unattended = self.unfinished() - {(each.name, each.key) for each in opened if each.id not in idle}
        for name, key in unattended & self._unattended:
            log.warning("the job %s:%s had lost its workflow, and starts again", name, key)
            workflows.enqueue(self._jobs[name], key, anew=True)
        workflows.forget(list(idle & self._idle))
        self._unattended, self._idle = unattended - self._unattended, idle

    def _is_idle(self, workflow: "OpenWorkflow", alive: set[str]) -> bool:
        if workflow.worker_id == self._worker_id:
            return not self._is_running(workflow.name, workflow.key)
        return workflow.worker_id is not None and workflow.worker_id not in alive
