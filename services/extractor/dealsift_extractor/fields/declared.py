"""The main product's properties in markup, the most specific declaration first."""

from collections.abc import Iterator

from dealsift_core.markup import Item, MarkedOffer, text_at
from dealsift_core.records import Availability
from dealsift_extractor.subject import Subject

_NO_VALUE = frozenset({"0", "-", "n/a", "na", "none", "null", "undefined", "unknown", "false", "default"})
# What can be ordered counts as in stock, as its buy button would.
_IN_STOCK = frozenset(
    {"instock", "limitedavailability", "onlineonly", "instoreonly", "preorder", "presale", "backorder", "madetoorder"}
    | {"available", "availablefororder", "true"}
)
_OUT_OF_STOCK = frozenset({"outofstock", "soldout", "discontinued", "reserved", "oos", "unavailable", "false"})


def declared_items(subject: Subject) -> list[Item]:
    """The selected variant, then the product, then its first offer, which is the one that a page opens on."""
    selected = subject.selected_offer
    items = [selected.item, selected.product] if selected else []
    items += [product.item for product in subject.marked]
    if not selected and subject.offers:
        items += [subject.offers[0].item, subject.offers[0].product]
    return items


def declared_texts(subject: Subject, *keys: str) -> Iterator[str]:
    for item in declared_items(subject):
        for key in keys:
            if key in item and (text := text_at(item, key)) and is_filled(text):
                yield text


def declared_availability(offer: MarkedOffer) -> Availability | None:
    stated = (text_at(offer.item, "availability") or "").rstrip("/").rpartition("/")[2].rpartition(":")[2]
    state = stated.lower().replace(" ", "").replace("_", "").replace("-", "")
    return (
        Availability.IN_STOCK if state in _IN_STOCK else Availability.OUT_OF_STOCK if state in _OUT_OF_STOCK else None
    )


def is_filled(text: str) -> bool:
    """Whether the text is a value, and not what a template prints for the lack of one."""
    return text.lower() not in _NO_VALUE and "{{" not in text and "${" not in text
