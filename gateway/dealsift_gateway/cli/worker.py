"""`dealsift worker`."""

import signal
import sys
import threading

import click

from dealsift_gateway.cli.serve import server_settings, workers_option
from dealsift_gateway.cli.terminal import tell


@click.command(short_help="Run queued crawls, check watches and send alerts.")
@workers_option
def worker(workers: int | None) -> None:
    """Run queued crawls, check watches and send alerts, and take over from workers that have died.

    Start any number, on any machines, with the gateway's DEALSIFT_DATABASE_URL.
    """
    from dealsift.store import Store
    from dealsift_gateway.background import shared_worker
    from dealsift_gateway.logs import log_as_json
    from dealsift_gateway.workers.analysis_pool import analysis_pool

    settings = server_settings(workers)
    log_as_json("worker")
    stop = threading.Event()
    with analysis_pool(settings) as pool, Store(settings) as store:
        pool.wait_until_ready()
        with shared_worker(settings, store, pool) as running:
            for each in (signal.SIGINT, signal.SIGTERM):
                signal.signal(each, lambda *_: stop.set())
            running.launch()
            tell(f"Waiting for work as {running.id}")
            while running.is_alive and not stop.wait(1):
                pass
    sys.exit(0 if stop.is_set() else 1)
