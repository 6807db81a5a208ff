"""The `dealsift` command, run as users run it."""

import os
import subprocess
import sys

DEALSIFT = [sys.executable, "-m", "dealsift_gateway.cli"]


def run_dealsift(*arguments, env=None, stdin=b"", timeout=120):
    command = [*DEALSIFT, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, env=os.environ | (env or {}), capture_output=True, timeout=timeout)
    return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())
