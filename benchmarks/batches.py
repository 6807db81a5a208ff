"""`dealsift extract` on a folder and on a WARC, in one process and in two, beside a script that only analyses.

    python -m benchmarks.batches CORPUS

Each is timed as a whole command, start-up included. The large batch holds each page several times.
"""

from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.harness.clocks import DEALSIFT, Run, run_python
from benchmarks.harness.environment import scratch_environment
from benchmarks.harness.options import option_parser
from benchmarks.harness.pages import Saved, read_pages
from benchmarks.harness.tables import print_head, print_row

SMALL = 20
PEER = "A loop over `analyze`"
LOOP = """import dealsift, pathlib, sys
for file in pathlib.Path(sys.argv[1]).iterdir():
    print(dealsift.analyze(file.read_bytes()).kind)"""


def write_folder(pages: list[Saved], folder: Path) -> Path:
    folder.mkdir()
    for number, page in enumerate(pages):
        (folder / f"{number:05}.html").write_bytes(page.body)
    return folder


def write_warc(pages: list[Saved], path: Path) -> Path:
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=True)
        for number, page in enumerate(pages):
            head = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            url = f"https://shop.example/{number}"
            writer.write_record(writer.create_warc_record(url, "response", BytesIO(page.body), http_headers=head))
    return path


def measure(pages: list[Saved], runs: int) -> dict[str, Run]:
    with scratch_environment() as scratch:
        folder, warc = write_folder(pages, scratch / "pages"), write_warc(pages, scratch / "pages.warc.gz")
        commands = {
            PEER: ("-c", LOOP, folder),
            "Folder": (*DEALSIFT, "extract", folder),
            "Folder, `-j 2`": (*DEALSIFT, "extract", folder, "-j", 2),
            "Gzipped WARC": (*DEALSIFT, "extract", warc),
            "Gzipped WARC, `-j 2`": (*DEALSIFT, "extract", warc, "-j", 2),
        }
        best = {
            name: min((run_python(*command) for _ in range(runs)), key=lambda run: run.seconds)
            for name, command in commands.items()
        }
    if short := [name for name, run in best.items() if run.output.count("\n") != len(pages)]:
        raise SystemExit(f"not a line for each page: {', '.join(short)}")
    return best


def main() -> None:
    parser = option_parser(__doc__, with_pages=True)
    parser.add_argument("--pages", type=int, default=1000, help="in the large batch")
    arguments = parser.parse_args()
    pages = read_pages(arguments.corpus)
    batches = {
        count: measure(list(islice(cycle(pages), count)), runs) for count, runs in ((SMALL, 3), (arguments.pages, 1))
    }
    print_head("Input", *(each for count in batches for each in (f"{count:,} pages: seconds", "Ratio", "Ratio of CPU")))
    for name in batches[SMALL]:
        print_row(name, *(cell for runs in batches.values() for cell in compared(runs[name], runs[PEER])))


def compared(run: Run, peer: Run) -> list[str]:
    return [f"{run.seconds:.2f}", f"{run.seconds / peer.seconds:.2f}", f"{run.cpu_seconds / peer.cpu_seconds:.2f}"]


if __name__ == "__main__":
    main()
