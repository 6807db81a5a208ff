"""A Scrapy spider with no selectors: dealsift reads each listing and finds its next page.

scrapy runspider examples/scrapy_spider.py -a url=https://shop.example/coffee/ -O products.jsonl
"""

import scrapy

import dealsift
from dealsift.serialization import to_data


class CatalogueSpider(scrapy.Spider):
    name = "catalogue"
    custom_settings = {"ROBOTSTXT_OBEY": True}  # noqa: RUF012 (Scrapy's own convention)

    async def start(self):
        yield scrapy.Request(self.url)

    def parse(self, response):
        page = dealsift.analyze(response.text, url=response.url)
        yield from to_data(page.products)
        if page.next_page:
            yield scrapy.Request(page.next_page)
