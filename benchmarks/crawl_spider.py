"""The peer of crawl_speed.py: a Scrapy spider that follows every link and runs extruct on every page.

python -m benchmarks.crawl_spider URL
"""

import sys

from scrapy import Spider
from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor

from benchmarks.harness.peer import read_markup

SETTINGS = {
    "LOG_LEVEL": "ERROR",
    "ROBOTSTXT_OBEY": True,
    "TELNETCONSOLE_ENABLED": False,
    "DOWNLOAD_DELAY": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    "FEEDS": {"stdout:": {"format": "jsonlines"}},
}


class MarkupSpider(Spider):
    name = "markup"
    links = LinkExtractor()

    def parse(self, response):
        for item in read_markup(response.text, response.url)["json-ld"]:
            yield {"name": item["name"], "price": item["offers"]["price"]}
        yield from response.follow_all(self.links.extract_links(response))


if __name__ == "__main__":
    process = CrawlerProcess(SETTINGS)
    process.crawl(MarkupSpider, start_urls=[sys.argv[1]])
    process.start()
