"""One worker process, seen from the parent."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from dealsift_core.errors import DealsiftError
from dealsift_gateway.errors import DeadlineExceededError, WorkerCrashedError

_START_SECONDS = 120
_PIPE_BYTES = 1 << 20
# There is a process for each core already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerProcess:
    """A fresh interpreter, not `multiprocessing`, which would run an embedding program's main module again."""

    def __init__(self, service: str, memory: int) -> None:
        if sys.platform != "win32":
            # Ctrl-C and service managers signal every process, and only the parent is to stop. A child inherits this
            # thread's mask, which covers it from its first instruction.
            signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "dealsift_gateway.workers", service],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ONE_THREAD | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._outcomes = cast(IO[bytes], self._process.stdout)
        self._due: float | None = None
        self._timed_out = False
        self.prepared = False
        if sys.platform == "linux":
            import fcntl
            import resource

            with suppress(OSError, ValueError):  # The operator's own limit is lower.
                resource.prlimit(self._process.pid, resource.RLIMIT_DATA, (memory, memory))
            # A whole page then goes over in one write. Past the user's quota the default size does.
            with suppress(OSError):
                fcntl.fcntl(self._jobs, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    @property
    def alive(self) -> bool:
        return not self._timed_out and self._process.poll() is None

    def prepare(self, prepare: Callable[[], object]) -> None:
        try:
            self.exchange(prepare, _START_SECONDS)
        except DealsiftError:
            self.stop()
            raise
        self.prepared = True

    def exchange(self, message: object, seconds: float) -> Any:
        """Blocks until the worker answers, dies, or is killed by `enforce_deadline`."""
        self._due = time.monotonic() + seconds
        try:
            pickle.dump(message, self._jobs, pickle.HIGHEST_PROTOCOL)
            self._jobs.flush()
            outcome = pickle.load(self._outcomes)
        except (EOFError, OSError, MemoryError, TypeError, ValueError, pickle.PickleError):
            self.stop()
            if self._timed_out:
                raise DeadlineExceededError(
                    f"the page took longer than {seconds:g} seconds to analyse (DEALSIFT_PAGE_TIMEOUT)"
                ) from None
            raise WorkerCrashedError(f"the worker process died: {self._cause_of_death()}") from None
        finally:
            self._due = None
        if isinstance(outcome, DealsiftError):
            raise outcome
        return outcome

    def _cause_of_death(self) -> str:
        if (code := self._process.returncode) < 0:
            return f"signal {-code} ended it (9 often means that memory ran out)"
        return "the server's log has the cause"

    def enforce_deadline(self) -> None:
        if (due := self._due) is not None and time.monotonic() > due:
            self._timed_out = True
            self.kill()

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.wait()
        self._outcomes.close()
        with suppress(OSError):
            self._jobs.close()
