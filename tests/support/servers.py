"""Real `dealsift serve` and `dealsift service` processes, and applications on a thread, all on loopback."""

import json
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

import httpx2
import uvicorn

from tests.support.command import DEALSIFT

PATIENCE = 120


class Server:
    """`Server("serve")` or `Server("service", "classifier")`, in a `with` block. It takes a free port by default."""

    def __init__(self, *arguments, env=None, port=0, workers=1):
        command = [*DEALSIFT, *arguments, "--port", str(port), "--workers", str(workers)]
        self.process = subprocess.Popen(command, env=os.environ | (env or {}), stderr=subprocess.PIPE, text=True)
        self.lines = []
        self._news = threading.Condition()
        self._ended = False
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        self.url = self.wait_for("Serving at ").split()[2]
        self.port = httpx2.URL(self.url).port
        self.http = httpx2.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def wait_for(self, text):
        """The first line of standard error that holds the text."""

        def found():
            return next((line for line in self.lines if text in line), None)

        with self._news:
            self._news.wait_for(lambda: found() or self._ended, PATIENCE)
            if not found():
                self.process.kill()
                raise AssertionError(f"the server never said {text!r}:\n{''.join(self.lines)}")
            return found()

    def logged(self, request_id):
        return json.loads(self.wait_for(f'"requestId": "{request_id}"'))

    def _listen(self):
        with self.process.stderr as lines:
            for line in lines:
                with self._news:
                    self.lines.append(line)
                    self._news.notify_all()
        with self._news:
            self._ended = True
            self._news.notify_all()


@contextmanager
def serving_app(app):
    """Yields a client for the application."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def poll_until(condition):
    """For a condition that makes a request, which paces the loop."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"


def wait_for(condition):
    """For a condition that is quick to ask."""
    pause = threading.Event()
    poll_until(lambda: condition() or pause.wait(0.05))
