"""What a page declares about its products, in JSON-LD, microdata and Open Graph. It is evidence, not truth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from turbohtml import Document, MicrodataItem

from dealsift_core.currencies import CURRENCIES, MINOR_DIGITS
from dealsift_core.json_ld import read_blocks
from dealsift_core.numbers import parse_stated_price
from dealsift_core.plain_text import unescape

Item = dict[str, Any]
"""A JSON-LD object. Microdata and Open Graph are given the same shape."""

_PRODUCT_TYPES = frozenset(
    {"product", "productgroup", "individualproduct", "productmodel", "someproducts", "vehicle", "car", "book"}
)
_NOT_THE_PRICE = re.compile("list|strikethrough|msrp|srp|regular", re.IGNORECASE)
_OTHER_PRODUCTS = frozenset({"isrelatedto", "issimilarto", "isaccessoryorsparepartfor", "itemlistelement"})
_PARTS = frozenset({"offers", "hasvariant", "review", "reviews", "aggregaterating", "brand", "additionalproperty"})
_GROUPED_BY_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MAX_DEPTH = 12


@dataclass(frozen=True, slots=True)
class MarkedOffer:
    price: Decimal | None
    """An aggregate offer's lowest."""
    high_price: Decimal | None
    list_price: Decimal | None
    currency: str | None
    item: Item
    product: Item
    """The product or variant that it is an offer of."""


@dataclass(frozen=True, slots=True)
class MarkedProduct:
    syntax: str
    item: Item
    offers: tuple[MarkedOffer, ...]
    """Its own and its variants'."""
    in_list: bool
    """Whether it is a list's entry or a related product, and so not what the page is about."""

    @property
    def name(self) -> str | None:
        return text_at(self.item, "name")


@dataclass(frozen=True, slots=True)
class Markup:
    products: tuple[MarkedProduct, ...]
    types: frozenset[str]
    """Declared types in lower case, such as `newsarticle`; Open Graph's is prefixed, as in `og:product`."""
    currencies: frozenset[str]


def read_markup(document: Document, json_ld: list[str], meta: dict[str, str]) -> Markup:
    products, types = [], {f"og:{meta['og:type'].lower()}"} if "og:type" in meta else set()
    blocks = [block for text in json_ld for block in read_blocks(text)]
    for syntax, items in (("json-ld", blocks), ("microdata", _microdata(document)), ("og", _og(meta))):
        for item, in_list in _entities(items, in_list=False, depth=0):
            declared = types_of(item)
            types |= declared
            if declared & _PRODUCT_TYPES or "offers" in item or declared & {"offer", "aggregateoffer"}:
                products.append(MarkedProduct(syntax, item, tuple(_offers(item)), in_list))
    currencies = frozenset(offer.currency for product in products for offer in product.offers if offer.currency)
    return Markup(tuple(products), frozenset(types), currencies)


def values_at(item: Item, key: str) -> list[Any]:
    """A property's values. Keys are in lower case, as pages do not keep to schema.org's."""
    value = item.get(key)
    return value if isinstance(value, list) else [] if value is None else [value]


def items_at(item: Item, key: str) -> list[Item]:
    return [value for value in values_at(item, key) if isinstance(value, dict)]


def text_at(item: Item, key: str) -> str | None:
    """A property's first value as text; of a nested item, its name, address or value."""
    for value in values_at(item, key):
        if isinstance(value, dict):
            value = next(
                (found[0] for inner in ("name", "url", "@value", "@id") if (found := values_at(value, inner))), ""
            )
        if isinstance(value, str | int | Decimal) and (text := " ".join(str(value).split())):
            return text if "://" in text else unescape(text)
    return None


def types_of(item: Item) -> set[str]:
    return {str(name).rstrip("/").rpartition("/")[2].rpartition(":")[2].lower() for name in values_at(item, "@type")}


def _microdata(document: Document) -> list[Any]:
    try:
        return [_as_item(item) for item in document.microdata()]
    except RecursionError:  # The parser's answer to itemref cycles and absurd nesting.
        return []


def _as_item(item: MicrodataItem) -> Item:
    properties = {
        name.lower(): [_as_item(value) if isinstance(value, MicrodataItem) else value for value in values]
        for name, values in item.properties.items()
    }
    return {**properties, "@type": (item.type or "").split()}


def _og(meta: dict[str, str]) -> list[Any]:
    def first(*names: str) -> str | None:
        return next((meta[key] for name in names for key in (f"product:{name}", f"og:{name}") if key in meta), None)

    offer = {
        "price": first("sale_price:amount", "price:amount", "product:price:amount", "price"),
        "pricecurrency": first("price:currency", "sale_price:currency", "product:price:currency"),
        "availability": first("availability"),
    }
    if not any(offer.values()):
        return []
    return [
        {
            "name": first("title"),
            "image": first("image"),
            "brand": first("brand"),
            "sku": first("retailer_item_id", "retailer_part_no"),
            "gtin": first("ean", "upc", "gtin", "isbn"),
            "offers": offer,
        }
    ]


def _entities(value: Any, *, in_list: bool, depth: int) -> Iterator[tuple[Item, bool]]:
    if depth > _MAX_DEPTH:
        return
    if isinstance(value, list):
        for entry in value:
            if isinstance(entry, dict | list):
                yield from _entities(entry, in_list=in_list, depth=depth + 1)
    elif isinstance(value, dict):
        yield value, in_list
        for key, inner in value.items():
            if key not in _PARTS and isinstance(inner, dict | list):
                yield from _entities(inner, in_list=in_list or key in _OTHER_PRODUCTS, depth=depth + 1)


def _offers(item: Item) -> Iterator[MarkedOffer]:
    for product in (item, *items_at(item, "hasvariant")):
        offers = items_at(product, "offers") or ([product] if "price" in product or "lowprice" in product else [])
        for offer in offers:
            for entry in (offer, *items_at(offer, "offers")):
                yield _offer(entry, product)


def _offer(offer: Item, product: Item) -> MarkedOffer:
    specifications = items_at(offer, "pricespecification")
    listed: list[Item] = []
    paid = [offer]
    for entry in specifications:
        if _NOT_THE_PRICE.search(text_at(entry, "pricetype") or ""):
            listed.append(entry)
        elif entry.keys().isdisjoint(("referencequantity", "validformembertier")):
            paid.append(entry)
    currencies = ((text_at(entry, "pricecurrency") or text_at(entry, "currency") or "").upper() for entry in paid)
    currency = next((code for code in currencies if code in CURRENCIES), None)
    return MarkedOffer(
        price=_first_price(paid, currency, "price", "lowprice"),
        high_price=_first_price(paid, currency, "highprice"),
        list_price=_first_price(listed, currency, "price"),
        currency=currency,
        item=offer,
        product=product,
    )


def _first_price(items: list[Item], currency: str | None, *keys: str) -> Decimal | None:
    stated = (_price(value, currency) for key in keys for item in items for value in values_at(item, key))
    prices = [price for price in stated if price is not None]
    return next(filter(None, prices), prices[0] if prices else None)


def _price(stated: Any, currency: str | None) -> Decimal | None:
    """`12.990` pesos are thousands, as they have no decimals. Japan never groups with a point, so yen are padded."""
    if currency and currency != "JPY" and not MINOR_DIGITS[currency] and _GROUPED_BY_POINT.fullmatch(str(stated)):
        stated = str(stated).replace(".", "")
    return parse_stated_price(stated)
