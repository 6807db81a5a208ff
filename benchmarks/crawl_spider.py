"""The peer of crawl_speed.py: a Scrapy spider that follows every link and runs extruct on every page.

python benchmarks/crawl_spider.py URL
"""

import sys

import extruct
from scrapy import Spider
from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor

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
        found = extruct.extract(response.text, base_url=response.url, syntaxes=["json-ld", "microdata", "opengraph"])
        for item in found["json-ld"]:
            yield {"name": item["name"], "price": item["offers"]["price"]}
        yield from response.follow_all(self.links.extract_links(response))


if __name__ == "__main__":
    process = CrawlerProcess(SETTINGS)
    process.crawl(MarkupSpider, start_urls=[sys.argv[1]])
    process.start()
