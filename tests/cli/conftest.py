import io
import subprocess
import sys

import pytest

from dealsift_gateway.cli.app import main


@pytest.fixture
def cli(monkeypatch, capsysbinary):
    """Runs the command in this process, which spares each test the start-up."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["dealsift", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        return subprocess.CompletedProcess(sys.argv, stopped.value.code, out.decode(), err.decode())

    return run
