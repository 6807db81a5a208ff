"""A real `dealsift worker` takes many watches through two rounds against loopback shops, while its memory is sampled.

python -m benchmarks.watch_round [--watches N] [--database-url URL]

The first round reads each page from scratch. Before the second, every tenth price drops. The peer is a script that
fetches the same pages with httpx and reads their markup with extruct, and stores nothing. The database must be empty.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from statistics import median
from tempfile import TemporaryDirectory

import extruct
import httpx
import psutil
from sqlalchemy import create_engine, func, select, update

from benchmarks.crawl_site import LinkedSite, serving
from dealsift.settings import Settings
from dealsift.store import Store
from dealsift.store.location import database_url
from dealsift.store.tables import now
from dealsift.store.watches.query import WatchQuery, WatchSort
from dealsift.store.watches.tables import alerts, watches
from dealsift.watch.options import WatchOptions
from dealsift.watch.orders import WatchOrders

HOSTS = 20
SAMPLES = 5
PEER_PAGES = 300
MOST_SECONDS = 1800


@contextmanager
def running_worker(variables: dict[str, str]) -> Iterator[psutil.Process]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("DEALSIFT_")} | variables
    command = [sys.executable, "-m", "dealsift_gateway.cli", "worker", "--workers", "1"]
    with subprocess.Popen(command, env=env) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def usage(worker: psutil.Process) -> tuple[float, float]:
    """CPU seconds and resident megabytes, with the process that analyses."""
    family = [worker, *worker.children(recursive=True)]
    return sum(sum(each.cpu_times()[:2]) for each in family), sum(each.memory_info().rss for each in family) / 1e6


def run_round(settings: Settings, worker: psutil.Process, count: int) -> tuple[float, float, list[float], int]:
    """Seconds, CPU seconds, the memory after each part of the round, and the alerts raised so far."""
    engine, began = create_engine(database_url(settings)), now()
    with engine.begin() as connection:
        connection.execute(update(watches).values(next_check_at=began))
    cpu, memory = usage(worker)[0], []
    while len(memory) < SAMPLES:
        time.sleep(0.25)
        with engine.connect() as connection:
            checked = connection.scalar(select(func.count()).where(watches.c.checked_at >= began))
            raised = connection.scalar(select(func.count()).select_from(alerts))
        memory += [usage(worker)[1]] * (checked * SAMPLES // count - len(memory))
        if (seconds := (now() - began).total_seconds()) > MOST_SECONDS:
            sys.exit(f"only {checked} watches were checked in {MOST_SECONDS} seconds")
    return seconds, usage(worker)[0] - cpu, memory, raised


def peer_cpu(urls: list[str]) -> float:
    """Seconds a page. The shops run on other threads."""
    with httpx.Client(trust_env=False) as client:
        start = time.thread_time()
        for url in urls:
            extruct.extract(client.get(url).text, syntaxes=["json-ld", "microdata", "opengraph"])
        return (time.thread_time() - start) / len(urls)


def drop_every_tenth(site: LinkedSite, paths: list[str]) -> None:
    for number in range(0, len(paths), 10):
        page, old = site.pages[paths[number]], site.prices[number]
        site.prices[number] = str(Decimal(old) - 1)
        page.body = page.body.replace(old, site.prices[number])


def slowest_list(orders: WatchOrders) -> float:
    def seconds(query: WatchQuery) -> float:
        start = time.perf_counter()
        orders.find(query)
        return time.perf_counter() - start

    queries = [WatchQuery(sort=sort, text=text) for sort in WatchSort for text in (None, "product")]
    return max(median(seconds(query) for _ in range(5)) for query in queries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--watches", type=int, default=10_000)
    parser.add_argument("--database-url", default="")
    arguments = parser.parse_args()
    site = LinkedSite(count := arguments.watches, side_pages=40)
    paths = [f"/product/{name.lower().replace(' ', '-')}" for name in site.names]
    with ExitStack() as stack:
        shops = [stack.enter_context(serving(site))[0].rstrip("/") for _ in range(HOSTS)]
        urls = [shops[number % HOSTS] + path for number, path in enumerate(paths)]
        variables = {
            "DEALSIFT_ALLOW_NETWORKS": "127.0.0.1/32",
            "DEALSIFT_CRAWL_DELAY": "0",
            "DEALSIFT_DATA_DIR": stack.enter_context(TemporaryDirectory()),
            "DEALSIFT_DATABASE_URL": arguments.database_url,
        }
        store = stack.enter_context(Store(settings := Settings.from_env(variables)))
        orders = WatchOrders(store, store.accounts.owner().id, settings)
        if orders.find().total:
            sys.exit("the database has watches already")
        orders.add_many([WatchOptions(url=url) for url in urls], wait=MOST_SECONDS)
        worker, peer = stack.enter_context(running_worker(variables)), peer_cpu(urls[:PEER_PAGES])
        print(f"Pages of {len(site.html(paths[0])) / 1000:.0f} kB. The peer takes {peer * 1000:.1f} CPU ms for each.")
        print("| Round | Seconds | CPU ms a check | To the peer | Right | Alerts | MB after each fifth |")
        print("|---|---|---|---|---|---|---|")
        for name in ("First", "Second"):
            seconds, cpu, memory, raised = run_round(settings, worker, count)
            right = sum(str(watch.price) == price for watch, price in zip(orders.all(), site.prices, strict=True))
            speed = f"{seconds:.0f} | {cpu / count * 1000:.1f} | {cpu / count / peer:.2f}"
            print(f"| {name} | {speed} | {right:,} | {raised:,} | {', '.join(f'{each:.0f}' for each in memory)} |")
            drop_every_tenth(site, paths)
        print(f"A page of the list takes at most {slowest_list(orders) * 1000:.0f} ms, over every order.")


if __name__ == "__main__":
    main()
