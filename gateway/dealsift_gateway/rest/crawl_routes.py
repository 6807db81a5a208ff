"""Starting, following and cancelling crawls over REST."""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import getdoc
from typing import Annotated, Any, get_type_hints

from pydantic import BeforeValidator, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dealsift.crawl import options as limits
from dealsift.crawl.options import CrawlOptions
from dealsift.crawl.orders import CrawlOrders, CrawlPage, read_crawl_id
from dealsift.crawl.report import Crawl
from dealsift.deals import PAGE_SIZE
from dealsift.remote.models import RequestModel, validated
from dealsift.serialization import to_json
from dealsift.store import DealPage
from dealsift.store.deals.catalogue import MAX_PAGE_SIZE
from dealsift_gateway.access.callers import Gate
from dealsift_gateway.http.bodies import JSON, BodyReader, parse_json, require_json
from dealsift_gateway.rest.openapi import Described
from dealsift_gateway.rest.page_routes import query_values
from dealsift_gateway.storage import Storage

_MOST_CRAWLS = 100
_BODY_BYTES = 3_000_000
# In JSON, 5.0 is a whole number too.
_Whole = Annotated[
    int, BeforeValidator(lambda given: int(given) if isinstance(given, float) and given.is_integer() else given)
]


class CrawlBody(RequestModel, strict=True):
    urls: list[str] = Field(min_length=1, max_length=limits.MAX_SEEDS, examples=[["https://shop.example/"]])
    """Where to start."""
    queries: list[str] = Field(default_factory=list, max_length=limits.MAX_QUERIES)
    """Typed into search forms first, and the topic by which links are ranked."""
    max_pages: _Whole = limits.DEFAULT_MAX_PAGES
    """Stop after this many pages."""
    delay: float | None = None
    """Seconds between requests to one host. The server's default is also its least."""
    details: bool = False
    """Also read each listed product's own page."""
    discover: bool = False
    """Also follow links to other sites."""
    max_depth: _Whole = limits.DEFAULT_MAX_DEPTH
    """Clicks from the last page that gave a new product."""
    patience: _Whole = limits.DEFAULT_PATIENCE
    """Fruitless pages in a row after which a site's unproven links are left."""
    reward_weight: float = limits.DEFAULT_REWARD_WEIGHT
    """How far a link's wording counts in its rank, from 0 to 1."""


class _After(RequestModel):
    after: str | None = None
    """The `cursor` of the page before."""


class _CrawlPaging(_After):
    first: int = Field(PAGE_SIZE, ge=1, le=_MOST_CRAWLS)
    """How many crawls."""


class _ProductPaging(_After):
    first: int = Field(PAGE_SIZE, ge=1, le=MAX_PAGE_SIZE)
    """How many products."""


def start_crawl(orders: CrawlOrders, body: CrawlBody) -> Crawl:
    """Queue a crawl. Its products go into the account's deal store."""
    return orders.queue(CrawlOptions(**dict(body)))


def list_crawls(orders: CrawlOrders, query: _CrawlPaging) -> CrawlPage:
    """The account's crawls, the latest first."""
    return orders.latest(query.first, query.after)


def get_crawl(orders: CrawlOrders, id: str) -> Crawl:
    """A crawl's status and its report so far."""
    return orders.get(read_crawl_id(id))


def crawl_products(orders: CrawlOrders, id: str, query: _ProductPaging) -> DealPage:
    """A crawl's products, in the order found. While it runs, the last cursor gives those found since."""
    return orders.products(read_crawl_id(id), query.first, query.after)


def cancel_crawl(orders: CrawlOrders, id: str) -> Crawl:
    """Stop a crawl. What it has found is kept."""
    return orders.cancel(read_crawl_id(id))


_OPERATIONS: dict[str, dict[str, Callable[..., object]]] = {
    "/v1/crawls": {"GET": list_crawls, "POST": start_crawl},
    "/v1/crawls/{id}": {"GET": get_crawl},
    "/v1/crawls/{id}/products": {"GET": crawl_products},
    "/v1/crawls/{id}/cancel": {"POST": cancel_crawl},
}


def crawl_routes(gate: Gate, storage: Storage, bodies: BodyReader) -> list[Route]:
    async def answer(by_method: dict[str, Callable[..., object]], request: Request) -> Response:
        account_id = (await gate.admit(request)).require_account("crawling")
        operation = by_method["POST" if request.method == "POST" else "GET"]
        hints = get_type_hints(operation)
        given: dict[str, Any] = dict(request.path_params)
        if "query" in hints:
            given["query"] = validated(hints["query"], query_values(request))
        if "body" in hints:
            require_json(request)
            async with bodies.read(request, _BODY_BYTES) as body:
                given["body"] = validated(hints["body"], parse_json(body))
        orders = partial(CrawlOrders, account_id=account_id, least_delay=storage.settings.crawl_delay)
        return Response(await storage.call(lambda store: to_json(operation(orders(store), **given))), media_type=JSON)

    return [
        Route(path, partial(answer, by_method), methods=list(by_method), name=path)
        for path, by_method in _OPERATIONS.items()
    ]


def described_crawl_routes() -> Iterator[Described]:
    for path, by_method in _OPERATIONS.items():
        for method, operation in by_method.items():
            hints = get_type_hints(operation)
            yield Described(
                path=path,
                name=operation.__name__,
                summary=getdoc(operation) or "",
                body=hints.get("body"),
                query=hints.get("query"),
                reply=hints["return"],
                acts=method == "POST",
            )
