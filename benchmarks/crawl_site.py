"""The linked site of the crawl benchmarks, and a loopback server for it that costs next to nothing.

Its pages weigh what a lean real shop's do: a menu, a footer, inline scripts, and markup on products' pages.
"""

import asyncio
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from benchmarks.hidden_web_shop import catalogue

PER_PAGE = 24
_CATEGORIES = 20
_WORDS = ["council", "river", "winter", "letter", "bridge", "morning", "history", "travel", "music", "village"]
_SECTIONS = ("blog", "forum", "help", "stories", "community", "guides")


@dataclass
class Page:
    title: str
    body: str
    links: list[str]
    products: list[int] = field(default_factory=list)
    """Those whose price it shows."""


class LinkedSite:
    """`side_pages` are articles and threads that link to each other. With `plain_paths` no address or label tells."""

    def __init__(self, products: int, side_pages: int, *, priced_lists: bool = True, plain_paths: bool = False) -> None:
        self._chance = Random(0)
        self._plain = plain_paths
        self._numbers: dict[str, int] = {}
        self.names = [f"{item.name} {number}" for number, item in enumerate(catalogue(products, 0))]
        self.prices = [f"{self._chance.randrange(500, 40_000) / 100:.2f}" for _ in self.names]
        self.pages: dict[str, Page] = {}
        side = [self._path(f"/{_SECTIONS[n % len(_SECTIONS)]}/{self._slug()}-{n}") for n in range(side_pages)]
        for path in side:
            self._add(path, self._words(4), self._prose(12), self._chance.sample(side, min(10, len(side))))
        categories = [self._add_category(number, priced_lists) for number in range(_CATEGORIES)]
        departments = [self._path(f"/department/{number}") for number in range(4)]
        for number, path in enumerate(departments):
            self._add(path, "Departments", self._prose(1), categories[number::4])
        self.menu = [*side[:40], *departments]
        self._chance.shuffle(self.menu)
        self._add("/", "Welcome", self._prose(3), side[40:60])
        self._frame = self._make_frame()

    def html(self, path: str) -> bytes:
        page = self.pages[path]
        head, top, bottom = self._frame
        return f"{head}<title>{page.title}</title>{top}<h1>{page.title}</h1>{page.body}{bottom}".encode()

    def path_of(self, number: int) -> str:
        return self._path(f"/product/{self.names[number].lower().replace(' ', '-')}")

    def share_right(self, json_lines: str) -> float:
        """The share of its products that a crawler printed with the right name and price."""
        printed = {(deal["name"], deal["price"]) for deal in map(json.loads, json_lines.splitlines())}
        return len(printed & set(zip(self.names, self.prices, strict=True))) / len(self.names)

    def _add(self, path: str, title: str, body: str, links: list[str]) -> None:
        self.pages[path] = Page(title, f"<article>{body}</article><ul>{self._items(links)}</ul>", links)

    def _add_category(self, category: int, is_priced: bool) -> str:
        stock = range(category, len(self.names), _CATEGORIES)
        first = self._path(f"/category/{self._slug()}")
        paths = [first, *(f"{first}?page={n}" for n in range(2, -(-len(stock) // PER_PAGE) + 1))]
        for at, path in enumerate(paths):
            shown, onward = list(stock[at * PER_PAGE :][:PER_PAGE]), paths[at + 1 : at + 2]
            pager = "".join(f'<a rel="next" href="{each}">Next</a>' for each in onward)
            body = f'<ul class="grid">{self._cards(shown, is_priced)}</ul><nav class="pagination">{pager}</nav>'
            self.pages[path] = Page("Our range", body, [*map(self.path_of, shown), *onward], shown if is_priced else [])
        for number in stock:
            self._add_product(number, first)
        return first

    def _add_product(self, number: int, category: str) -> None:
        name, price = self.names[number], self.prices[number]
        offer = {"@type": "Offer", "price": price, "priceCurrency": "USD", "availability": "InStock"}
        markup = json.dumps({"@context": "https://schema.org", "@type": "Product", "name": name, "offers": offer})
        rows = "".join(f"<tr><th>{word}</th><td>{self._words(2)}</td></tr>" for word in _WORDS[:6])
        body = (
            f'<div class="product"><img src="/i/{number}.jpg" alt="{name}"><p class="price">${price}</p>'
            f'<form action="/cart" method="post"><input type="hidden" name="id" value="{number}">'
            f"<button>Add to cart</button></form>{self._prose(3)}<table>{rows}</table></div>"
            f'<a href="{category}">Back</a><script type="application/ld+json">{markup}</script>'
        )
        self.pages[self.path_of(number)] = Page(name, body, [category], [number])

    def _cards(self, numbers: list[int], is_priced: bool) -> str:
        return "".join(
            f'<li class="card"><a href="{self.path_of(n)}"><img src="/i/{n}.jpg" alt=""><h3>{self.names[n]}</h3></a>'
            + (f'<span class="price">${self.prices[n]}</span><button>Add to cart</button>' if is_priced else "")
            + "</li>"
            for n in numbers
        )

    def _make_frame(self) -> tuple[str, str, str]:
        style = "".join(f".c{n}{{margin:{n % 9}px;color:#{n:06x}}}" for n in range(400))
        state = json.dumps({f"key{n}": self._words(6) for n in range(400)})
        menu = f"<ul>{self._items(self.menu)}</ul>"
        return (
            f'<!doctype html><html lang="en-US"><head><meta charset="utf-8"><style>{style}</style>',
            f'</head><body><header><a href="/">Home</a><nav>{menu}</nav><nav id="small">{menu}</nav></header><main>',
            f"</main><footer>{menu}{self._prose(1)}</footer><script>window.state={state}</script></body></html>",
        )

    def _items(self, paths: list[str]) -> str:
        return "".join(f'<li class="item"><a href="{path}"><span>{self._words(2)}</span></a></li>' for path in paths)

    def _path(self, telling: str) -> str:
        return f"/node/{self._numbers.setdefault(telling, len(self._numbers))}" if self._plain else telling

    def _words(self, count: int) -> str:
        return " ".join(self._chance.choices(_WORDS, k=count))

    def _slug(self) -> str:
        return self._words(4).replace(" ", "-")

    def _prose(self, paragraphs: int) -> str:
        return "".join(f"<p>{self._words(50).capitalize()}.</p>" for _ in range(paragraphs))


@contextmanager
def serving(site: LinkedSite) -> Iterator[tuple[str, list[str]]]:
    """Gives the address, and a list that takes each path asked for."""
    asked: list[str] = []

    class Connection(asyncio.Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            self.transport, self.received = transport, b""

        def data_received(self, data: bytes) -> None:
            self.received += data
            if self.received.endswith(b"\r\n\r\n"):
                asked.append(path := self.received.split(b" ", 2)[1].decode())
                status, body = (b"200 OK", site.html(path)) if path in site.pages else (b"404 Not Found", b"")
                head = b"HTTP/1.1 %s\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % (status, len(body))
                self.transport.write(head + body)
                self.received = b""

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(loop.create_server(Connection, "127.0.0.1", 0))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", asked
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
