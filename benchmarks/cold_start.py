"""The CPU time of whole commands that do next to no work, as a share of the time that importing extruct takes.

python -m benchmarks.cold_start
"""

from pathlib import Path

from benchmarks.crawl_site import LinkedSite, serving
from benchmarks.harness.clocks import DEALSIFT, run_python
from benchmarks.harness.environment import scratch_environment
from benchmarks.harness.options import option_parser
from benchmarks.harness.tables import ms, print_head, print_row

PAGE = Path(__file__).parents[1] / "examples" / "listing.html"
PEER = "`import extruct`"


def commands(url: str) -> dict[str, tuple[object, ...]]:
    return {
        PEER: ("-c", "import extruct"),
        "`dealsift.analyze`, one page": ("-c", f"import dealsift; dealsift.analyze(open({str(PAGE)!r}, 'rb').read())"),
        "`extract`, one page": (*DEALSIFT, "extract", PAGE),
        "`extract --format table`": (*DEALSIFT, "extract", PAGE, "--format", "table"),
        "`extract URL`": (*DEALSIFT, "extract", url),
        "`crawl`, one page": (*DEALSIFT, "crawl", url, "--max-pages", 1),
        "`search`": (*DEALSIFT, "search"),
        "`watch list`": (*DEALSIFT, "watch", "list"),
        "`watch check`, one watch": (*DEALSIFT, "watch", "check"),
    }


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the best of them counts")
    runs, site = parser.parse_args().runs, LinkedSite(products=1, side_pages=40)
    with scratch_environment(), serving(site) as (home, _):
        url = home.rstrip("/") + site.path_of(0)
        run_python(*DEALSIFT, "watch", "add", url)
        timed = commands(url)
        rounds = [{name: run_python(*each).cpu_seconds for name, each in timed.items()} for _ in range(runs)]
    best = {name: min(each[name] for each in rounds) for name in timed}
    print_head("Command", "CPU ms", "Ratio")
    for name, seconds in best.items():
        print_row(name, ms(seconds), f"{seconds / best[PEER]:.2f}")


if __name__ == "__main__":
    main()
