"""The gateway as an ASGI application."""

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dealsift.fetch import Fetcher
from dealsift.settings import Settings
from dealsift_gateway.access.key_gate import KeyGate
from dealsift_gateway.extension.routes import extension_routes
from dealsift_gateway.graphql.endpoint import answer_query
from dealsift_gateway.operations import GATEWAY
from dealsift_gateway.rest.batch_route import BATCH_PATH, BatchResults, batch_route
from dealsift_gateway.rest.crawl_routes import crawl_routes, described_crawl_routes
from dealsift_gateway.rest.deal_routes import deal_routes, described_deal_routes
from dealsift_gateway.rest.inputs import BatchBody
from dealsift_gateway.rest.openapi import Described, Document, openapi_document
from dealsift_gateway.rest.page_routes import ANALYZE, CLASSIFY, EXTRACT_PRICE, SEGMENT
from dealsift_gateway.rest.watch_routes import described_watch_routes, watch_routes
from dealsift_gateway.runtime import Runtime
from dealsift_gateway.storage import Storage
from dealsift_gateway.watching.desk import WatchDesks
from dealsift_gateway.web.explorers import graphiql_page, rest_explorer_routes
from dealsift_gateway.web.routes import web_routes
from dealsift_gateway.web.routing import Pages

_ENDPOINTS = (ANALYZE, CLASSIFY, SEGMENT, EXTRACT_PRICE)


def create_app(settings: Settings | None = None, *, keyless: bool = False, fetcher: Fetcher | None = None) -> Starlette:
    """The gateway, to serve or to mount. It needs no lifespan: workers start at first use and end with the process.

    `keyless` lets this machine's own programs analyse supplied HTML with no API key. Set it only where the server
    is bound to loopback.
    """
    settings = settings or Settings.from_env()
    storage = Storage(settings)
    gate = KeyGate(storage, keyless=keyless, service_token=settings.service_token)
    fetcher = fetcher or Fetcher(settings)
    runtime = Runtime(GATEWAY, settings, gate, fetcher=fetcher, storage=storage)
    desks = WatchDesks(runtime, storage, fetcher)
    pages = Pages(runtime, storage, desks)

    async def graphql(request: Request) -> Response:
        return await answer_query(runtime, desks, request) if request.method == "POST" else graphiql_page()

    app = runtime.application(
        [
            *(endpoint.route(runtime) for endpoint in _ENDPOINTS),
            Route("/graphql", graphql, methods=["GET", "POST"]),
            batch_route(runtime),
            *deal_routes(gate, storage, runtime.bodies),
            *crawl_routes(gate, storage, runtime.bodies),
            *watch_routes(gate, desks, runtime.bodies),
            *rest_explorer_routes(_describe),
            *web_routes(pages, fetcher),
            *extension_routes(pages),
        ]
    )
    app.router.redirect_slashes = False  # Its redirect is absolute, and would drop a prefix that a proxy strips.
    app.add_exception_handler(404, pages.not_found)
    return app


def _describe() -> Document:
    summary = "Analyse several pages. A bad one does not stop the rest."
    batch = Described(path=BATCH_PATH, name="analyze_batch", summary=summary, body=BatchBody, reply=BatchResults)
    return openapi_document(
        "dealsift",
        "Finds the products on a web page and reads their prices. `dealsift key create` makes an API key.",
        [
            *map(Described.from_endpoint, _ENDPOINTS),
            batch,
            *described_deal_routes(),
            *described_crawl_routes(),
            *described_watch_routes(),
        ],
    )
