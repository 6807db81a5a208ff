"""The deal store over REST."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from inspect import getdoc
from typing import Any, Literal, get_type_hints

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dealsift.deals import PAGE_SIZE
from dealsift.remote.models import RequestModel, validated
from dealsift.serialization import to_json
from dealsift.store import Deal, DealPage, DealQuery, PricePoint
from dealsift.store.deals.catalogue import MAX_PAGE_SIZE, Deals, read_deal_id
from dealsift_gateway.access.callers import Gate
from dealsift_gateway.deal_export import export_chunks
from dealsift_gateway.http.bodies import JSON
from dealsift_gateway.price_bounds import PriceBound
from dealsift_gateway.rest.downloads import download
from dealsift_gateway.rest.openapi import Described
from dealsift_gateway.rest.page_routes import query_values
from dealsift_gateway.storage import Storage

_EXPORT_PATH = "/v1/deals/export"
_MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}


class _Filters(RequestModel):
    query: str | None = None
    """Words that must all be in the name, brand, codes or properties."""
    site: str | None = None
    """A host name."""
    min_price: PriceBound | None = None
    """The lowest price, in whatever currency."""
    max_price: PriceBound | None = None
    """The highest price, in whatever currency."""
    currency: str | None = None
    """An ISO 4217 code."""
    min_discount: PriceBound | None = None
    """The least discount, in percent."""
    availability: Literal["InStock", "OutOfStock"] | None = None
    """Only deals known to be so."""
    sort: Literal["relevance", "newest", "price_asc", "price_desc", "discount"] | None = None
    """By default `relevance`, which without words is `newest`."""

    def asked(self) -> DealQuery:
        return DealQuery.parse(
            self.query, **{name: getattr(self, name) for name in _Filters.model_fields if name != "query"}
        )


class _Paging(RequestModel):
    first: int = Field(PAGE_SIZE, ge=1, le=MAX_PAGE_SIZE)
    """How many deals."""
    after: str | None = None
    """The `cursor` of the page before."""


class _Search(_Paging, _Filters):
    pass


class _Export(_Filters):
    format: Literal["ndjson", "csv"] = "ndjson"
    """One deal a line, either way."""


class _Nothing(RequestModel):
    pass


@dataclass(frozen=True, slots=True)
class PriceHistory:
    prices: list[PricePoint]


def search_deals(deals: Deals, account_id: int, options: _Search) -> DealPage:
    """Search the account's stored deals."""
    return deals.search(account_id, options.asked(), first=options.first, after=options.after)


def deal_changes(deals: Deals, account_id: int, options: _Paging) -> DealPage:
    """The deals added or changed since a cursor, in the order of their changes."""
    return deals.changes(account_id, first=options.first, after=options.after)


def get_deal(deals: Deals, account_id: int, options: _Nothing, id: str) -> Deal:
    """One stored deal."""
    return deals.get(account_id, read_deal_id(id))


def price_history(deals: Deals, account_id: int, options: _Nothing, id: str) -> PriceHistory:
    """Each change of a deal's price or availability, oldest first."""
    return PriceHistory(deals.history(account_id, read_deal_id(id)))


_READS: dict[str, Callable[..., object]] = {
    "/v1/deals": search_deals,
    "/v1/deals/changes": deal_changes,
    "/v1/deals/{id}": get_deal,
    "/v1/deals/{id}/prices": price_history,
}


def deal_routes(gate: Gate, storage: Storage) -> list[Route]:
    async def admit(request: Request, model: type[RequestModel]) -> tuple[int, Any]:
        account_id = (await gate.admit(request)).require_account("reading deals")
        return account_id, validated(model, query_values(request))

    async def answer(read: Callable[..., object], model: type[RequestModel], request: Request) -> Response:
        given = await admit(request, model)
        document = await storage.call(lambda store: to_json(read(store.deals, *given, **request.path_params)))
        return Response(document, media_type=JSON)

    async def export(request: Request) -> Response:
        account_id, options = await admit(request, _Export)
        query = options.asked()
        chunks = await storage.call(lambda store: export_chunks(store.deals.export(account_id, query), options.format))
        return await download(storage, chunks, f"deals.{options.format}", _MEDIA_TYPES[options.format])

    reads = (
        Route(path, partial(answer, read, get_type_hints(read)["options"]), methods=["GET"], name=read.__name__)
        for path, read in _READS.items()
    )
    return [Route(_EXPORT_PATH, export), *reads]


def described_deal_routes() -> Iterator[Described]:
    for path, read in _READS.items():
        hints = get_type_hints(read)
        yield Described(
            path=path, name=read.__name__, summary=getdoc(read) or "", query=hints["options"], reply=hints["return"]
        )
    summary = "Stream every deal that matches."
    yield Described(
        path=_EXPORT_PATH,
        name="export_deals",
        summary=summary,
        query=_Export,
        reply=Deal,
        streams=(*_MEDIA_TYPES.values(),),
    )
