"""Fetching and reading a watched page."""

from dataclasses import replace
from http import HTTPStatus

from dealsift.fetch import FetchedPage, HttpStatusError, Request
from dealsift.jobs import Analyst
from dealsift.links import Link
from dealsift.politeness import HostPausedError, PoliteFetcher
from dealsift.store import StoreError
from dealsift.store.watches.catalogue import Kit
from dealsift.store.watches.records import Reason
from dealsift.store.watches.rows import Held
from dealsift.watch.observation import Observation, after_error, interpret, leads_home, observed
from dealsift.watch.reading import WatchReader, WatchReading
from dealsift.watch.stored import MEMORY
from dealsift_core.errors import DealsiftError
from dealsift_core.records import PageKind

_LONGEST_VALIDATOR = 200


class Observer:
    def __init__(self, fetcher: PoliteFetcher, analyst: Analyst) -> None:
        self._fetcher = fetcher
        self._analyst = analyst

    async def observe(self, held: Held, kit: Kit, *, patience: float, is_thorough: bool) -> Observation:
        """Raises `HostPausedError` if the host's turn is more than `patience` seconds away: that is no check."""
        conditions = {} if is_thorough else _conditions(held)
        try:
            request = Request(held.watch.url, headers=conditions)
            page = await self._fetcher.fetch(request, attempts=1, patience=patience)
            return await self._read(held, kit, page, is_thorough=is_thorough)
        except (HostPausedError, StoreError):
            raise
        except DealsiftError as error:
            is_unchanged = isinstance(error, HttpStatusError) and error.status == HTTPStatus.NOT_MODIFIED
            return observed(Reason.NOT_MODIFIED) if is_unchanged and conditions else after_error(error)

    async def _read(self, held: Held, kit: Kit, page: FetchedPage, *, is_thorough: bool) -> Observation:
        watch = held.watch
        if leads_home(watch.url, page.url):
            return observed(Reason.REDIRECTED)
        is_direct = Link.parse(page.url).exact == Link.parse(watch.url).exact
        # After a redirect, the name and the GTIN must show that it is still the same product.
        is_thorough = is_thorough or not is_direct or not watch.page_name
        reader = WatchReader(
            html=page.body,
            url=page.url,
            encoding=page.encoding,
            kit=kit.patterns,
            kind=watch.kind,
            thorough=is_thorough,
        )
        reading = await read(self._analyst, reader)
        seen = replace(interpret(watch, kit, reading, page.url), is_thorough=is_thorough)
        return replace(seen, etag=_validator(page, "ETag"), last_modified=_last_modified(page)) if is_direct else seen


async def read(analyst: Analyst, reader: WatchReader) -> WatchReading:
    """A sold-out product with no price hardly looks like a deal, but whoever follows a page says that it is one."""
    reading = await analyst.run(reader)
    if reader.kind is None and reading.kind is PageKind.OTHER and not reading.obstacle:
        return await analyst.run(replace(reader, kind=PageKind.PRODUCT))
    return reading


def _conditions(held: Held) -> dict[str, str]:
    memory = MEMORY.read(held.memory)
    if memory.etag:
        return {"If-None-Match": memory.etag}
    return {"If-Modified-Since": memory.last_modified} if memory.last_modified else {}


def _validator(page: FetchedPage, header: str) -> str | None:
    value = page.headers.get(header, "")
    return value if 0 < len(value) <= _LONGEST_VALIDATOR and value.isascii() and value.isprintable() else None


def _last_modified(page: FetchedPage) -> str | None:
    """A date has whole seconds, so one from the second of the answer would hide a change within that second."""
    value = _validator(page, "Last-Modified")
    return None if value == page.headers.get("Date") else value
