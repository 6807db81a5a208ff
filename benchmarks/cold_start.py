"""The CPU time of a new process that reads one page, as a share of the time that importing extruct takes.

python benchmarks/cold_start.py
"""

import resource
import subprocess
import sys
from pathlib import Path

RUNS = 6
PAGE = str(Path(__file__).parent.parent / "examples" / "listing.html")
EXTRACT = ["-m", "dealsift_gateway.cli", "extract", PAGE]
PEER = "import extruct"
COMMANDS = {
    PEER: ["-c", PEER],
    "dealsift.analyze": ["-c", f"import dealsift; dealsift.analyze(open({PAGE!r}, 'rb').read())"],
    "dealsift extract": EXTRACT,
    "dealsift extract --format table": [*EXTRACT, "--format", "table"],
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(arguments: list[str]) -> float:
    before = children_seconds()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return children_seconds() - before


def main() -> None:
    rounds = [{name: cost(arguments) for name, arguments in COMMANDS.items()} for _ in range(RUNS)]
    best = {name: min(each[name] for each in rounds) for name in COMMANDS}
    for name, seconds in best.items():
        print(f"{name:32} {seconds * 1000:5.0f} ms  {seconds / best[PEER]:.2f}")


if __name__ == "__main__":
    main()
