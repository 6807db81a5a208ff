"""A listing whose cards are left to scripts, read from the list of products in its markup."""

from dealsift_core.markup import MarkedProduct, text_at
from dealsift_core.page import Page
from dealsift_core.records import Candidate, PriceStatus, Product, Source
from dealsift_extractor.currency import CurrencyReader
from dealsift_extractor.images import picture_url
from dealsift_extractor.offers import declared_availability, is_used

_LIST_TYPES = frozenset({"itemlist", "offercatalog"})
_CONFIDENCE = 0.85
"""No printed price confirms it, and markup may be stale or without tax."""


def declared_products(page: Page, currencies: CurrencyReader) -> tuple[Product, ...]:
    """Each named and priced entry, once. One entry alone makes no listing."""
    if _LIST_TYPES.isdisjoint(page.markup.types):
        return ()
    products: dict[object, Product] = {}
    for marked in page.markup.products:
        if marked.in_list and (product := _product(page, marked, currencies)):
            products.setdefault((product.name, product.price, product.url), product)
    return tuple(products.values()) if len(products) > 1 else ()


def _product(page: Page, marked: MarkedProduct, currencies: CurrencyReader) -> Product | None:
    name = marked.name or text_at(marked.item, "itemoffered")
    offers = [offer for offer in marked.offers if offer.price]
    offer = min(offers, key=lambda offer: (is_used(offer), offer.price), default=None)
    if name is None or offer is None or not (price := offer.price) or not page.hints.allows(price):
        return None
    return Product(
        name=name,
        url=page.absolute(text_at(marked.item, "url") or text_at(offer.item, "url")),
        image=picture_url(page, text_at(marked.item, "image")),
        price=price,
        regular_price=offer.list_price if offer.list_price and offer.list_price > price else None,
        max_price=offer.high_price if offer.high_price and offer.high_price > price else None,
        currency=currencies.code(None, stated=offer.currency),
        price_status=PriceStatus.FOUND,
        confidence=_CONFIDENCE,
        availability=declared_availability(offer),
        sku=text_at(marked.item, "sku"),
        brand=text_at(marked.item, "brand"),
        candidates=(
            Candidate(price, str(price), Source.MARKUP, None, _CONFIDENCE, (), ("the page's markup lists it",)),
        ),
    )
