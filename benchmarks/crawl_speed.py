"""Pages a second, against a Scrapy spider that runs extruct. Each is timed as a whole command, start-up included.

python benchmarks/crawl_speed.py [--products N]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from crawl_runs import dealsift_crawl, share_right, timed
from crawl_site import LinkedSite, serving

SPIDER = str(Path(__file__).with_name("crawl_spider.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=3000)
    # Few other pages, and --details, so that both fetch the same ones.
    site = LinkedSite(parser.parse_args().products, side_pages=40)
    crawlers = {
        "Scrapy with extruct": lambda url, folder: timed(SPIDER, url, folder=folder),
        "dealsift": lambda url, folder: dealsift_crawl(url, "--details", folder=folder),
    }
    print("| Crawler | Pages | Products right | Pages a second | Pages a CPU second |\n|---|---|---|---|---|")
    rates = []
    for name, crawler in crawlers.items():
        with serving(site) as (url, asked), TemporaryDirectory() as folder:
            run = crawler(url, folder)
        rates.append((len(asked) / run.seconds, len(asked) / run.cpu_seconds))
        print(f"| {name} | {len(asked)} | {share_right(run, site):.1%} | {rates[-1][0]:.0f} | {rates[-1][1]:.0f} |")
    print(f"| Ratio | | | {rates[1][0] / rates[0][0]:.2f} | {rates[1][1] / rates[0][1]:.2f} |")


if __name__ == "__main__":
    main()
