"""The memory of a process that analyses many pages, each as if from a new site, so that every cache fills.

python -m benchmarks.memory CORPUS [--pages 20000]
"""

import argparse
import gzip
from pathlib import Path
from random import Random

import dealsift
from benchmarks.capped import megabytes
from dealsift.serialization import to_json
from dealsift.training.labels import read_labelled
from dealsift_core.currencies import CLDR

MOST_MEGABYTES = 200
STEPS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=20_000)
    arguments = parser.parse_args()
    saved, random = read_labelled([arguments.corpus], "train"), Random(1)
    countries = sorted(CLDR["territory_language"])
    print(f"{'pages':>7}{'MB now':>8}{'at peak':>9}")
    for number in range(1, arguments.pages + 1):
        page, country = random.choice(saved), random.choice(countries).lower()
        html = gzip.decompress(page.file.read_bytes())
        for old, new in ((b'class="', b'class="s%d '), (b'href="/', b'href="/%d/'), (b"</button>", b" n%d</button>")):
            html = html.replace(old, new % number)
        # The domain's country adds its language's word lists to the page's own.
        to_json(dealsift.analyze(html, url=f"https://shop{number}.{country}/p/{number}", encoding=page.encoding))
        if number % max(arguments.pages // STEPS, 1) == 0:
            print(f"{number:7}{megabytes('VmRSS'):8.0f}{megabytes('VmHWM'):9.0f}", flush=True)
    if megabytes("VmRSS") > MOST_MEGABYTES:
        raise SystemExit(f"over {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
