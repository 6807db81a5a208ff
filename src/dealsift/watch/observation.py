"""What one look at a watched page showed: its status, and the reason."""

import re
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit

from dealsift.fetch import AddressRefusedError, FetchError, FetchTimeoutError, HttpStatusError
from dealsift.links import Link
from dealsift.politeness import HostPausedError, RobotsDisallowedError
from dealsift.store.deals.identity import storable_text
from dealsift.store.watches.catalogue import Kit
from dealsift.store.watches.records import CheckStatus, Reason, Watch
from dealsift.watch.reading import WatchReading
from dealsift_core.errors import DealsiftError, InvalidInputError
from dealsift_core.records import Availability, Obstacle, PageKind, PriceStatus, Product

_FOUND, _NONE, _AMBIGUOUS = CheckStatus.FOUND, CheckStatus.NONE, CheckStatus.AMBIGUOUS
_MEANINGS = {
    Reason.PATTERN: (_FOUND, "The price is where it was before."),
    Reason.FROM_SCRATCH: (_FOUND, "The price was read from the whole page."),
    Reason.NOT_MODIFIED: (_FOUND, "The shop says that the page has not changed."),
    Reason.CORRECTED: (_FOUND, "You picked this price."),
    Reason.SOLD_OUT: (_NONE, "It is sold out, and the page shows no price."),
    Reason.NO_PRICE: (_NONE, "The page shows no price."),
    Reason.NO_DEALS: (_NONE, "The page lists no deals."),
    Reason.SEVERAL_PRICES: (_AMBIGUOUS, "Several amounts could be the price. Pick the right one."),
    Reason.REJECTED_PRICE: (_AMBIGUOUS, "The price that you picked is gone, and the one that you turned down is left."),
}
_UNAVAILABLE = {
    Reason.BLOCKED: "The shop sent a block page or a bot check in place of the page.",
    Reason.NOT_FOUND: "The shop no longer shows the product at this address.",
    Reason.REDIRECTED: "The address now leads to another page.",
    Reason.NEEDS_SCRIPTS: "The page is empty until a browser runs its scripts.",
}
_OBSTACLES = {
    Obstacle.BLOCKED: Reason.BLOCKED,
    Obstacle.BOT_CHECK: Reason.BLOCKED,
    Obstacle.NOT_FOUND: Reason.NOT_FOUND,
    Obstacle.SCRIPT_SHELL: Reason.NEEDS_SCRIPTS,
}
_ERRORS: dict[type, Reason] = {
    AddressRefusedError: Reason.ADDRESS_REFUSED,
    FetchTimeoutError: Reason.TIMEOUT,
    RobotsDisallowedError: Reason.ROBOTS_DISALLOWED,
    HostPausedError: Reason.HOST_PAUSED,
    HttpStatusError: Reason.HTTP_ERROR,
    FetchError: Reason.FETCH_FAILED,
    DealsiftError: Reason.UNREADABLE,
}
_HTTP_STATUSES: dict[int, Reason] = {
    **dict.fromkeys((HTTPStatus.NOT_FOUND, HTTPStatus.GONE), Reason.NOT_FOUND),
    **dict.fromkeys((HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS), Reason.BLOCKED),
}
_LONGEST_DETAIL = 300
# `/`, `/de/`, `/en-gb`, `/index.php`, `/home`
_HOME_PATH = re.compile(r"(/[a-z]{2}([-_][a-z]{2})?){0,2}(/(index|default|home)(\.\w+)?)?/?", re.IGNORECASE)
# Any other parameter may name a page, as `/?p=7` and `/?s=kettle` do.
_HOME_PARAMETER = re.compile(
    r"route=common/home|(utm_\w+|hl|ref|(id_)?lang(uage)?|locale|country|currency|redirect\w*|from|error|404)=.*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Observation:
    status: CheckStatus
    reason: Reason
    detail: str
    reading: WatchReading | None = None
    """Only of the page that is watched, never of what was served in its place."""
    is_thorough: bool = field(default=False, kw_only=True)
    etag: str | None = field(default=None, kw_only=True)
    last_modified: str | None = field(default=None, kw_only=True)

    @property
    def is_failure(self) -> bool:
        return self.status is not _FOUND and self.reason not in (Reason.SOLD_OUT, Reason.NO_DEALS)

    @property
    def product(self) -> Product | None:
        return self.reading.product if self.reading else None


def observed(reason: Reason, reading: WatchReading | None = None) -> Observation:
    if reason in _UNAVAILABLE:
        return Observation(CheckStatus.UNAVAILABLE, reason, _UNAVAILABLE[reason])
    status, detail = _MEANINGS[reason]
    return Observation(status, reason, detail, reading)


def after_error(error: DealsiftError) -> Observation:
    reason = next(_ERRORS[kind] for kind in type(error).__mro__ if kind in _ERRORS)
    if isinstance(error, HttpStatusError):
        reason = _HTTP_STATUSES.get(error.status, reason)
    # The errors of our own services name inner hosts.
    cause = str(error) if isinstance(error, FetchError | InvalidInputError) else f"analysis failed ({error.code})"
    lead = "The page could not be read" if reason is Reason.UNREADABLE else "The page could not be fetched"
    return Observation(CheckStatus.UNAVAILABLE, reason, f"{lead}: {storable_text(cause[:_LONGEST_DETAIL])}.")


def leads_home(asked: str, reached: str) -> bool:
    return _is_home(reached) and not _is_home(asked)


def _is_home(url: str) -> bool:
    parts = urlsplit(url)
    parameters = parse_qsl(parts.query, keep_blank_values=True)
    return bool(_HOME_PATH.fullmatch(parts.path)) and all(_HOME_PARAMETER.fullmatch("=".join(p)) for p in parameters)


def interpret(watch: Watch, kit: Kit, reading: WatchReading, reached: str) -> Observation:
    """`reached` is the page's address after redirects."""
    has_moved = Link.parse(reached).without_context != Link.parse(watch.url).without_context
    gone = Reason.REDIRECTED if has_moved else Reason.NOT_FOUND
    if reading.obstacle:
        # Shops word an empty search as they word a missing page.
        is_empty = watch.kind is PageKind.LISTING and reading.obstacle is Obstacle.NOT_FOUND and not has_moved
        is_search = is_empty and bool(urlsplit(watch.url).query)
        return observed(Reason.NO_DEALS, reading) if is_search else observed(_OBSTACLES[reading.obstacle])
    if watch.kind is PageKind.LISTING or (watch.kind is None and reading.kind is PageKind.LISTING and not has_moved):
        return _interpret_listing(reading, has_moved=has_moved)
    if (product := reading.product) is None:
        if watch.kind is None and reading.kind is PageKind.LISTING and _is_same_listing(watch.url, reached):
            return _interpret_listing(reading, has_moved=False)
        return observed(gone if has_moved or watch.page_name else Reason.NO_PRICE)
    if has_moved and _is_another(watch, product):
        return observed(Reason.REDIRECTED)
    return observed(_product_reason(product, reading, kit), reading)


def _interpret_listing(reading: WatchReading, *, has_moved: bool) -> Observation:
    # A search with one result may lead straight to it.
    products = (reading.product,) if reading.product else reading.products
    if any(each.price is not None and each.availability is not Availability.OUT_OF_STOCK for each in products):
        return observed(Reason.FROM_SCRATCH, WatchReading(kind=PageKind.LISTING, products=products))
    return observed(Reason.REDIRECTED) if has_moved else observed(Reason.NO_DEALS, reading)


def _is_same_listing(asked: str, reached: str) -> bool:
    """A withdrawn product leads up to its category. A listing that moves, or a short link, leads elsewhere."""
    path = urlsplit(reached).path.rstrip("/")
    return not urlsplit(asked).path.rstrip("/").startswith(f"{path}/")


def _is_another(watch: Watch, product: Product) -> bool:
    """A withdrawn product may redirect to its successor, whose price is no news about it."""
    if watch.gtin and product.gtin:
        return watch.gtin.lstrip("0") != product.gtin.lstrip("0")
    if not (watch.page_name and product.name):
        return False
    before, after = (set(re.findall(r"\w+", name.casefold())) for name in (watch.page_name, product.name))
    return not (before <= after or after <= before)


def _product_reason(product: Product, reading: WatchReading, kit: Kit) -> Reason:
    is_sold_out = product.availability is Availability.OUT_OF_STOCK
    if product.price is None or (not reading.hit and reading.learnt in kit.rejected):
        if is_sold_out:
            return Reason.SOLD_OUT
        if product.price is not None:
            return Reason.REJECTED_PRICE
        return Reason.SEVERAL_PRICES if product.price_status is PriceStatus.AMBIGUOUS else Reason.NO_PRICE
    return Reason.PATTERN if reading.hit else Reason.FROM_SCRATCH
