"""Pages a second, against a Scrapy spider that runs extruct. Each is timed as a whole command, start-up included.

python -m benchmarks.crawl_speed [--products N]
"""

from benchmarks.crawl_site import LinkedSite, serving
from benchmarks.harness.clocks import DEALSIFT, run_python
from benchmarks.harness.environment import scratch_environment
from benchmarks.harness.options import option_parser
from benchmarks.harness.tables import print_head, print_row

SMALL = 50
CRAWLERS = {
    "Scrapy with extruct": ("-m", "benchmarks.crawl_spider"),
    "dealsift": (*DEALSIFT, "crawl", "--details"),
}


def rates(crawler: tuple[str, ...], site: LinkedSite) -> tuple[int, float, float, float]:
    """Pages fetched, the share of products right, pages a second, and pages a CPU second."""
    with serving(site) as (url, asked), scratch_environment():
        run = run_python(*crawler, url)
    return len(asked), site.share_right(run.output), len(asked) / run.seconds, len(asked) / run.cpu_seconds


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--products", type=int, default=2000, help="of the large site")
    # Few other pages, and --details, so that both fetch the same ones.
    warm_up, *sites = (LinkedSite(count, side_pages=40) for count in (1, SMALL, parser.parse_args().products))
    for crawler in CRAWLERS.values():
        rates(crawler, warm_up)
    print_head("Crawler", "Pages", "Products right", "Pages a second", "Ratio", "Pages a CPU second", "Ratio")
    for site in sites:
        measured = {name: rates(crawler, site) for name, crawler in CRAWLERS.items()}
        *_, peer_rate, peer_cpu_rate = next(iter(measured.values()))
        for name, (pages, right, rate, cpu_rate) in measured.items():
            speed = (f"{rate:.0f}", f"{rate / peer_rate:.2f}", f"{cpu_rate:.0f}", f"{cpu_rate / peer_cpu_rate:.2f}")
            print_row(name, f"{pages:,}", f"{right:.1%}", *speed)


if __name__ == "__main__":
    main()
