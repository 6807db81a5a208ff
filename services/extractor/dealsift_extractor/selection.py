"""Which of a product's offers is on show: the variant that the address or the page's picker selects."""

from urllib.parse import parse_qsl, urlsplit

from dealsift_core.markup import MarkedOffer, text_at
from dealsift_core.page import Page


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
