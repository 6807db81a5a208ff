"""Whether the page that was read is the watched one, and what it says of the offer."""

import re
from urllib.parse import parse_qsl, urlsplit

from dealsift.links import Link
from dealsift.store.watches.records import Reason, Watch
from dealsift.watch.observation import Observation, observed, redirected
from dealsift.watch.reading import WatchReading
from dealsift_core.records import Availability, Obstacle, PageKind, PriceStatus, Product

_OBSTACLES = {
    Obstacle.BLOCKED: Reason.BLOCKED,
    Obstacle.BOT_CHECK: Reason.BLOCKED,
    Obstacle.NOT_FOUND: Reason.NOT_FOUND,
    Obstacle.SCRIPT_SHELL: Reason.NEEDS_SCRIPTS,
}
# `/`, `/de/`, `/en-gb`, `/index.php`, `/home`
_HOME_PATH = re.compile(r"(/[a-z]{2}([-_][a-z]{2})?){0,2}(/(index|default|home)(\.\w+)?)?/?", re.IGNORECASE)
# Any other parameter may name a page, as `/?p=7` and `/?s=kettle` do.
_HOME_PARAMETER = re.compile(
    r"route=common/home|(utm_\w+|hl|ref|(id_)?lang(uage)?|locale|country|currency|redirect\w*|from|error|404)=.*",
    re.IGNORECASE,
)


def leads_home(asked: str, reached: str) -> bool:
    return _is_home(reached) and not _is_home(asked)


def _is_home(url: str) -> bool:
    parts = urlsplit(url)
    parameters = parse_qsl(parts.query, keep_blank_values=True)
    return bool(_HOME_PATH.fullmatch(parts.path)) and all(_HOME_PARAMETER.fullmatch("=".join(p)) for p in parameters)


def is_same_address(one: str, other: str) -> bool:
    return one == other or Link.parse(one).exact == Link.parse(other).exact


def interpret(watch: Watch, reading: WatchReading, moved_to: str | None) -> Observation:
    """`moved_to` is where redirects led, unless that is where the watched page was the last time."""
    if reading.obstacle:
        # Shops word an empty search as they word a missing page.
        is_search = watch.kind is PageKind.LISTING and not moved_to and urlsplit(watch.url).query
        is_empty = is_search and reading.obstacle is Obstacle.NOT_FOUND
        return observed(Reason.NO_DEALS, reading) if is_empty else observed(_OBSTACLES[reading.obstacle])
    if (watch.kind or reading.kind) is PageKind.LISTING:
        return _interpret_listing(watch, reading, moved_to)
    product = reading.product
    if moved_to and (product is None or _is_another(watch, product)):
        return redirected(moved_to)
    if product is None:
        return observed(Reason.NOT_FOUND if watch.page_name else Reason.NO_PRICE)
    return observed(_product_reason(product, reading), reading)


def _interpret_listing(watch: Watch, reading: WatchReading, moved_to: str | None) -> Observation:
    # A search with one result may lead straight to it.
    products = (reading.product,) if reading.product else reading.products
    has_deals = any(each.price is not None and each.availability is not Availability.OUT_OF_STOCK for each in products)
    if moved_to and (not has_deals or _leads_up(watch.url, moved_to)):
        return redirected(moved_to)
    listing = WatchReading(kind=PageKind.LISTING, products=products)
    return observed(Reason.FROM_SCRATCH if has_deals else Reason.NO_DEALS, listing)


def _leads_up(asked: str, reached: str) -> bool:
    """What is withdrawn leads up to its category. A listing that moves, or a short link, leads elsewhere."""
    return urlsplit(asked).path.rstrip("/").startswith(urlsplit(reached).path.rstrip("/") + "/")


def _is_another(watch: Watch, product: Product) -> bool:
    """A withdrawn product may redirect to its successor, whose price is no news about it. A renamed one moves too."""
    if watch.gtin and product.gtin:
        return watch.gtin.lstrip("0") != product.gtin.lstrip("0")
    if not watch.page_name:
        return product.price is None and product.availability is None
    before, after = (set(re.findall(r"\w+", (name or "").casefold())) for name in (watch.page_name, product.name))
    is_reworded = bool(after) and (before <= after or after <= before)
    return before != after and not (is_reworded and watch.image == product.image)


def _product_reason(product: Product, reading: WatchReading) -> Reason:
    if product.price is not None:
        return Reason.PATTERN if reading.hit else Reason.FROM_SCRATCH
    if product.availability is Availability.OUT_OF_STOCK:
        return Reason.SOLD_OUT
    return Reason.SEVERAL_PRICES if product.price_status is PriceStatus.AMBIGUOUS else Reason.NO_PRICE
