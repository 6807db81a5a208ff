"""The CPU time of a call, of a command and of a running server."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import psutil

DEALSIFT = ("-m", "dealsift_gateway.cli")
MOST_SECONDS = 1800


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float


def cpu_of(action: Callable[[], object], runs: int = 1) -> float:
    """The best of the runs, in seconds."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def run_python(*arguments: object) -> Run:
    """A new process, timed with all of its children."""
    command = [sys.executable, *map(str, arguments)]
    start, cpu = time.perf_counter(), _ended_children_cpu()
    done = subprocess.run(command, capture_output=True, text=True, timeout=MOST_SECONDS)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Run(done.stdout, time.perf_counter() - start, _ended_children_cpu() - cpu)


def family_cpu(pids: Iterable[int]) -> float:
    """Seconds that these running processes and their children have used so far."""
    return _family_total(pids, lambda each: sum(each.cpu_times()[:2]))


def family_megabytes(pids: Iterable[int]) -> float:
    """Resident memory less mapped files: SQLite's grows with the store, and the system takes it back at will."""
    return _family_total(pids, lambda each: ((memory := each.memory_info()).rss - memory.shared) / 1e6)


def _family_total(pids: Iterable[int], read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for root in map(psutil.Process, pids):
        for each in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += read(each)
    return total


def _ended_children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
