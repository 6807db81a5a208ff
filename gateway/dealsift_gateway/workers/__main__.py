"""A worker process: reads jobs from standard input and writes their outcomes to standard output.

Both are pickles, which is safe as the pipes lead to the parent alone. Any error but our own ends the process, as
its state can no longer be trusted.
"""

import gc
import os
import pickle
import signal
import sys
from typing import BinaryIO

from dealsift.remote.request_id import request_id
from dealsift.serialization import AnswerTooLargeError
from dealsift_core.errors import DealsiftError
from dealsift_gateway.logs import log, log_as_json

MAX_ANSWER_BYTES = 100_000_000
"""Every level of the segment tree repeats its HTML, so an answer can be many times its page."""


def main(service: str) -> None:
    # A service manager signals every process at once. The parent drains, then closes the pipe.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    log_as_json(service)
    sys.excepthook = lambda *error: log.error("a worker failed", exc_info=error)
    jobs, outcomes = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not land among the outcomes.
    try:
        _serve(jobs, outcomes)
    except (EOFError, BrokenPipeError):
        os._exit(0)


def _serve(jobs: BinaryIO, outcomes: BinaryIO) -> None:
    prepare = pickle.load(jobs)
    try:
        state = prepare()
    except DealsiftError as error:
        _send(outcomes, error)
        return
    gc.freeze()  # The models stay, so collections need not walk them.
    _send(outcomes, None)
    while True:
        current_id, job = pickle.load(jobs)
        request_id.set(current_id)
        try:
            outcome = job(state)
        except DealsiftError as error:
            outcome = error
        _send(outcomes, outcome)


def _send(outcomes: BinaryIO, outcome: object) -> None:
    try:
        message = pickle.dumps(outcome, pickle.HIGHEST_PROTOCOL)
    except RecursionError:
        message = pickle.dumps(AnswerTooLargeError("the segment tree is nested too deeply to be returned"))
    if len(message) > MAX_ANSWER_BYTES:
        message = pickle.dumps(AnswerTooLargeError(f"the answer is over {MAX_ANSWER_BYTES:,} bytes: ask for less HTML"))
    outcomes.write(message)
    outcomes.flush()


if __name__ == "__main__":
    main(sys.argv[1])
