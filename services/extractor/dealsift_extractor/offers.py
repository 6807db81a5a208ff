"""Which of a page's marked-up products is the main one, and which of its offers is on show."""

from urllib.parse import parse_qsl, urlsplit

from dealsift_core.markup import MarkedOffer, MarkedProduct, text_at
from dealsift_core.page import Page
from dealsift_core.records import Availability
from dealsift_extractor.likeness import Pairs, covered, letter_pairs

_SAME_PRODUCT = 0.6
# What can be ordered counts as in stock, as its buy button would.
_IN_STOCK = frozenset(
    {"instock", "limitedavailability", "onlineonly", "instoreonly", "preorder", "presale", "backorder", "madetoorder"}
    | {"available", "availablefororder", "true"}
)
_OUT_OF_STOCK = frozenset({"outofstock", "soldout", "discontinued", "reserved", "oos", "unavailable", "false"})


def main_products(page: Page, name: str | None) -> list[MarkedProduct]:
    """The main product, once for each time that it is declared: JSON-LD first, then microdata, then Open Graph."""
    heading = letter_pairs(name or "")
    found = []
    for syntax in ("json-ld", "microdata", "og"):
        products = [product for product in page.markup.products if product.syntax == syntax and not product.in_list]
        if len(products) > 1:
            scores = [_name_score(product, heading) for product in products]
            best = max(scores)
            named = [p for p, score in zip(products, scores, strict=True) if score >= max(best - 0.05, _SAME_PRODUCT)]
            nameless = [product for product in products if not product.name]
            products = named + (nameless if len(nameless) == 1 else [])
        elif products and name and products[0].name and syntax != "og" and _name_score(products[0], heading) < 0.3:
            products = []
        found += products
    return found


def _name_score(product: MarkedProduct, heading: Pairs) -> float:
    pairs = letter_pairs(product.name or "")
    shares = covered(pairs, heading), covered(heading, pairs)
    return 0.7 * max(shares) + 0.3 * min(shares)


def is_used(offer: MarkedOffer) -> bool:
    condition = (text_at(offer.item, "itemcondition") or "").lower()
    return any(word in condition for word in ("used", "refurbished", "damaged"))


def declared_availability(offer: MarkedOffer) -> Availability | None:
    stated = (text_at(offer.item, "availability") or "").rstrip("/").rpartition("/")[2].rpartition(":")[2]
    state = stated.lower().replace(" ", "").replace("_", "").replace("-", "")
    return (
        Availability.IN_STOCK if state in _IN_STOCK else Availability.OUT_OF_STOCK if state in _OUT_OF_STOCK else None
    )


def addressed_offer(page: Page, offers: list[MarkedOffer]) -> MarkedOffer | None:
    """The variant that the page's address names."""
    return _named_by(offers, named_in_address(page)) if len(offers) > 1 else None


def named_in_address(page: Page) -> set[str]:
    """Each part of the address that may name a variant."""
    address = urlsplit(page.url or "")
    asked = {value for _, value in parse_qsl(address.query) + parse_qsl(address.fragment)}
    return {*asked, address.fragment, address.path.rstrip("/")} - {""}


def picked_offer(page: Page, offers: list[MarkedOffer]) -> MarkedOffer | None:
    """The variant that the page's own picker has selected."""
    outline = page.outline
    controls = outline.select("option[selected], input[checked], input[type=hidden][name=id]")[:50]
    picked = {text for node in controls for text in (outline.attr(node, "value"), outline.text_of(node)) if text}
    return _named_by(offers, picked)


def _named_by(offers: list[MarkedOffer], names: set[str]) -> MarkedOffer | None:
    """The offer that has most of these names, if that sets it apart from the rest."""
    names = set(map(_as_slug, names)) - {""}
    if not names:
        return None
    hits = [len(names.intersection(map(_as_slug, _identifiers(offer)))) for offer in offers]
    most = max(hits)
    best = [offer for offer, count in zip(offers, hits, strict=True) if count == most]
    return best[0] if len(best) < len(offers) and len({offer.price for offer in best}) == 1 else None


def _as_slug(name: str) -> str:
    """An address writes "Deep Teal" as `deep-teal`."""
    return name.lower().replace(" ", "-")


def _identifiers(offer: MarkedOffer) -> set[str]:
    found = set()
    for item in (offer.item, offer.product):
        found |= {text for key in ("sku", "mpn", "name", "size", "color") if (text := text_at(item, key))}
        for key in ("url", "@id"):
            try:
                link = urlsplit(text_at(item, key) or "")
            except ValueError:
                continue
            found |= {link.path.rstrip("/"), link.fragment, *(value for _, value in parse_qsl(link.query))}
    return found
