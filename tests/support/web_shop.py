"""A made-up shop on loopback, put together from the parts that a crawler's test needs."""

from collections import UserDict
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from random import Random
from urllib.parse import parse_qsl, urlsplit

from tests.support.shops import PROSE
from tests.support.site import Reply

_MAKERS = ["Orvell", "Brandt", "Kestrel", "Maison", "Nordic", "Tamaki", "Vesper", "Halden"]
_STUFFS = ["Steel", "Oak", "Linen", "Glass", "Copper", "Stone", "Enamel", "Bamboo", "Café"]
_THINGS = ["Kettle", "Board", "Apron", "Teapot", "Saucepan", "Mortar", "Basket", "Ladle", "Colander", "Whisk"]


@dataclass(frozen=True)
class Item:
    number: int
    name: str
    price: Decimal

    @property
    def path(self):
        return f"/item/{self.name.lower().replace(' ', '-').replace('é', 'e')}-{self.number}"


def items(count):
    chance = Random(0)
    names = chance.sample([" ".join(each) for each in product(_MAKERS, _STUFFS, _THINGS)], count)
    return [Item(n, name, Decimal(chance.randrange(500, 20_000)).scaleb(-2)) for n, name in enumerate(names, 1)]


def offers(products):
    """Sorted names and prices, of items, deals or their JSON: a doubled one shows."""
    pairs = ((each["name"], each["price"]) if isinstance(each, dict) else (each.name, each.price) for each in products)
    return sorted((name, Decimal(price)) for name, price in pairs)


def links(*targets):
    return " ".join(f'<a href="{target}">Read more here</a>' for target in targets)


class _Pages(UserDict):
    """A path with no page of its own goes to the first handler whose prefix it has."""

    def __init__(self):
        super().__init__()
        self.handlers = {}

    def get(self, path, default=None):
        by_prefix = (handler for prefix, handler in self.handlers.items() if path.startswith(prefix))
        return self.data.get(path) or next(by_prefix, default)


class WebShop:
    def __init__(self, site):
        self.site, self.url = site, site.url
        self.pages = site.pages = _Pages()
        self.header = ""
        self.charset = "utf-8"
        self.link_suffix = lambda: ""

    @property
    def paths(self):
        return [request.path for request in self.site.requests]

    def asked(self, prefix):
        return [path for path in self.paths if path.startswith(prefix)]

    def page(self, title, body, **reply):
        html = (
            f'<!doctype html><html lang="en-US"><head><meta charset="{self.charset}"><title>{title}</title></head>'
            f'<body><header><a href="/">Home</a> {self.header}</header><main>{body}</main></body></html>'
        )
        return Reply(html.encode(self.charset), **reply)

    def article(self, body=""):
        return self.page("Bridge repairs", f"<article><h1>Bridge repairs</h1><p>{PROSE * 3}</p>{body}</article>")

    def listing(self, shown, next_page=None, extra=""):
        cards = "".join(
            f'<li class="product-card"><a href="{each.path}{self.link_suffix()}"><img src="/{each.number}.jpg" alt="">'
            f'<h3>{each.name}</h3></a><span class="price">${each.price}</span>'
            f'<a href="/do?n={each.number}">Add to cart</a></li>'
            for each in shown
        )
        pager = f'<nav class="pagination"><a rel="next" href="{next_page}">Next</a></nav>' if next_page else ""
        return self.page("Kitchen", f'<h1>Kitchen</h1>{extra}<ul class="products">{cards}</ul>{pager}')

    def add_home(self, body):
        self.pages["/"] = lambda _: self.article(body)

    def add_details(self, stock):
        for each in stock:
            body = (
                f'<div class="product"><h1>{each.name}</h1><img src="/{each.number}.jpg"><p class="price">${each.price}'
                f"</p><button>Add to cart</button><table><tr><th>Weight</th><td>{each.number} kg</td></tr>"
                "<tr><th>Origin</th><td>Portugal</td></tr></table></div>"
            )
            self.pages.handlers[each.path] = lambda _, each=each, body=body: self.page(each.name, body)

    def add_category(self, path, stock, per_page=6, extra=lambda _query: ""):
        def answer(request):
            query = query_of(request)
            number = int(query.get("page", 1))
            more = f"{path}?page={number + 1}" if number * per_page < len(stock) else None
            return self.listing(stock[(number - 1) * per_page : number * per_page], more, extra(query))

        self.pages.handlers[path] = answer


def query_of(request):
    return dict(parse_qsl(urlsplit(request.path).query))
