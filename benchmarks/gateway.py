"""The gateway's rate on real pages as a share of two bare `analyze` processes, and the cost of the split mode.

    python -m benchmarks.gateway [CORPUS] [--pages N] [--rounds N]

The ways take turns in every round, and the median round counts. The client runs on the same machine, so its CPU time
counts against the gateway's rate. CPU time a page, which leaves the client out, is steadier on a busy machine.
"""

import argparse
import http.client
import json
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from urllib.parse import urlencode

import psutil

import dealsift
from dealsift.settings import Settings
from dealsift.store import Store
from dealsift.training.labels import read_labelled
from dealsift.wiring import INTERFACES
from tests.support.servers import Server

WORKERS = 2
CONNECTIONS = 6
QUERY = (
    "query($html: String!, $url: String) { analyze(html: $html, url: $url) { kind products { name price currency } } }"
)


@dataclass(frozen=True)
class Saved:
    body: bytes
    url: str
    encoding: str | None
    detected_encoding: str


@dataclass(frozen=True)
class Way:
    name: str
    run: Callable[[], None]
    pids: list[int]


Request = tuple[str, bytes, dict[str, str]]


def read_pages(corpus: Path, count: int) -> list[Saved]:
    labelled = read_labelled([corpus], "train")
    pages = (each.open(Settings()) for each in random.Random(0).sample(labelled, min(count, len(labelled))))
    return [Saved(page.source, page.url, page.encoding, page.document.encoding) for page in pages]


def analyze_on_demand(pages: list[Saved], taken: "Synchronized[int]", parent: Connection) -> None:
    while parent.recv():
        while True:
            with taken.get_lock():
                index, taken.value = taken.value, taken.value + 1
            if index >= len(pages):
                break
            dealsift.analyze(pages[index].body, url=pages[index].url, encoding=pages[index].encoding)
        parent.send(True)


def bare_processes(stack: ExitStack, pages: list[Saved]) -> Way:
    context = multiprocessing.get_context("spawn")
    taken = context.Value("i")
    pipes = [context.Pipe() for _ in range(WORKERS)]
    processes = [context.Process(target=analyze_on_demand, args=(pages, taken, end), daemon=True) for _, end in pipes]
    for process, (_, end) in zip(processes, pipes, strict=True):
        process.start()
        end.close()
        stack.callback(process.terminate)

    def run() -> None:
        taken.value = 0
        for pipe, _ in pipes:
            pipe.send(True)
        for pipe, _ in pipes:
            pipe.recv()

    return Way("bare analyze()", run, [process.pid for process in processes])


def rest_request(page: Saved, headers: dict[str, str]) -> Request:
    query = urlencode({"url": page.url or "", "encoding": page.encoding or ""})
    return f"/v1/analyze?{query}", page.body, {"Content-Type": "text/html", **headers}


def graphql_request(page: Saved) -> Request:
    html = page.body.decode(page.detected_encoding, errors="replace")
    call = {"query": QUERY, "variables": {"html": html, "url": page.url}}
    return "/graphql", json.dumps(call, ensure_ascii=False).encode(), {"Content-Type": "application/json"}


def over_http(name: str, requests: list[Request], gateway: Server, *services: Server) -> Way:
    def send(waiting: Iterator[Request]) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", gateway.port, timeout=120)) as connection:
            for path, body, headers in waiting:
                connection.request("POST", path, body, headers)
                answer = connection.getresponse().read()
                if b'"products":' not in answer:
                    raise SystemExit(f"{name} gave no analysis: {answer[:300]!r}")

    def run() -> None:
        with ThreadPoolExecutor(CONNECTIONS) as threads:
            list(threads.map(send, [iter(requests)] * CONNECTIONS))

    return Way(name, run, [server.process.pid for server in (gateway, *services)])


def start_ways(stack: ExitStack, pages: list[Saved]) -> list[Way]:
    with Store(Settings.from_env()) as store:
        key = {"Authorization": f"Bearer {store.keys.create(store.accounts.owner(), rate_limit=10**6).token}"}
    single = stack.enter_context(Server("serve", workers=WORKERS))
    urls, services = {}, []
    for name in INTERFACES:
        services.append(stack.enter_context(Server("service", name, env=urls, workers=WORKERS)))
        urls[f"DEALSIFT_{name.upper()}_URL"] = services[-1].url
    split = stack.enter_context(Server("serve", env=urls, workers=WORKERS))
    keyless = [rest_request(page, {}) for page in pages]
    return [
        bare_processes(stack, pages),
        over_http("REST", keyless, single),
        over_http("REST with a key", [rest_request(page, key) for page in pages], single),
        over_http("GraphQL", list(map(graphql_request, pages)), single),
        over_http("REST, split mode", keyless, split, *services),
    ]


def cpu_seconds(pids: list[int]) -> float:
    roots = list(map(psutil.Process, pids))
    return sum(sum(each.cpu_times()[:2]) for root in roots for each in (root, *root.children(recursive=True)))


def measure(way: Way) -> tuple[float, float]:
    """One pass over the pages: wall seconds and CPU seconds."""
    cpu, started = cpu_seconds(way.pids), time.perf_counter()
    way.run()
    return time.perf_counter() - started, cpu_seconds(way.pids) - cpu


def report(ways: list[Way], rounds: list[list[tuple[float, float]]], count: int) -> None:
    print(f"{'':18}{'pages/s':>9}{'of bare':>9}{'(range)':>13}{'CPU ms/page':>13}")
    for column, way in enumerate(ways):
        wall, cpu = (statistics.median(each[column][part] for each in rounds) for part in (0, 1))
        shares = [each[0][0] / each[column][0] for each in rounds]
        spread = f"({min(shares):.0%}-{max(shares):.0%})"
        print(f"{way.name:18}{count / wall:9.0f}{statistics.median(shares):9.0%}{spread:>13}{1000 * cpu / count:13.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/corpus"))
    parser.add_argument("--pages", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    pages = read_pages(arguments.corpus, arguments.pages)
    mean_size = statistics.mean(len(page.body) for page in pages) / 1000
    print(f"{len(pages)} pages, mean {mean_size:.0f} kB; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with ExitStack() as stack:
        for variable in [name for name in os.environ if name.startswith("DEALSIFT_")]:
            del os.environ[variable]
        os.environ.update(
            DEALSIFT_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()), OPENBLAS_NUM_THREADS="1"
        )
        ways = start_ways(stack, pages)
        _warm_up, *rounds = [[measure(way) for way in ways] for _ in range(arguments.rounds + 1)]
    report(ways, rounds, len(pages))


if __name__ == "__main__":
    main()
