"""A listing has no product to name it, so its watch takes the page's title. This runs in the analyst."""

from dealsift.arguments import read_page
from dealsift.watch.reading import WatchReader
from dealsift.wiring import Services


def read_title(reader: WatchReader, services: Services) -> str:
    return read_page(reader.html, services.settings, url=reader.url, encoding=reader.encoding, hints=reader.hints).title
