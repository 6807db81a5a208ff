"""Running a crawler as a process of its own, and timing it with all of its children."""

import json
import os
import resource
import subprocess
import sys
import time
from dataclasses import dataclass

from crawl_site import LinkedSite

_MOST_SECONDS = 1800


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float


def timed(*arguments: str, folder: str) -> Run:
    ours = {"DEALSIFT_ALLOW_NETWORKS": "127.0.0.1/32", "DEALSIFT_DATA_DIR": folder}
    env = {name: value for name, value in os.environ.items() if not name.startswith("DEALSIFT_")} | ours
    start, cpu = time.perf_counter(), _children_cpu()
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True, timeout=_MOST_SECONDS)
    if done.returncode:
        sys.exit(done.stderr)
    return Run(done.stdout, time.perf_counter() - start, _children_cpu() - cpu)


def dealsift_crawl(url: str, *options: str, folder: str) -> Run:
    return timed("-m", "dealsift_gateway.cli", "crawl", url, "--delay", "0", *options, folder=folder)


def share_right(run: Run, site: LinkedSite) -> float:
    """The share of the site's products that the crawl printed with the right name and price."""
    printed = {(deal["name"], deal["price"]) for deal in map(json.loads, run.output.splitlines())}
    return len(printed & set(zip(site.names, site.prices, strict=True))) / len(site.names)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
