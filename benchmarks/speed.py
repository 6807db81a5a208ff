"""Every benchmark of speed, one after another: about seven minutes on two idle cores.

    python -m benchmarks.speed CORPUS [--only NAME ...] [--update]

It prints the tables of docs/performance.md. There, each stands between the comments `<!-- NAME -->` and `<!-- end -->`.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.harness.options import option_parser

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"


def benchmarks(corpus: Path) -> dict[str, list[object]]:
    return {
        "library": [corpus],
        "cold_start": [],
        "batches": [corpus],
        "gateway": [corpus],
        "crawl_speed": [],
        "watch_round": [],
        "watch_interfaces": [],
        "deal_interfaces": [],
    }


def marked(name: str, table: str) -> str:
    return f"<!-- {name} -->\n\n{table}\n<!-- end -->"


def put_on_page(name: str, table: str) -> None:
    place = re.compile(f"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    text, count = place.subn(lambda _: marked(name, table), PAGE.read_text("utf-8"))
    if count != 1:
        sys.exit(f"{PAGE} must have one place for the table of {name}")
    PAGE.write_text(text, "utf-8")


def main() -> None:
    parser = option_parser(__doc__, with_pages=True)
    parser.add_argument("--only", nargs="+", choices=benchmarks(Path()), metavar="NAME")
    parser.add_argument("--update", action="store_true", help="also write the tables into docs/performance.md")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}", file=sys.stderr)
    failed = []
    for name, options in benchmarks(arguments.corpus).items():
        if arguments.only and name not in arguments.only:
            continue
        started = time.monotonic()
        # A process of its own, so that none finds caches that another has filled.
        command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, options)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
        if done.returncode:
            failed.append(name)
            continue
        print(marked(name, done.stdout), end="\n\n", flush=True)
        if arguments.update:
            put_on_page(name, done.stdout)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
