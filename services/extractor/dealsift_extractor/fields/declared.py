"""The main product's properties in markup, the most specific declaration first."""

from collections.abc import Iterator

from dealsift_core.markup import Item, text_at
from dealsift_extractor.subject import Subject

_NO_VALUE = frozenset({"0", "-", "n/a", "na", "none", "null", "undefined", "unknown", "false", "default"})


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


def is_filled(text: str) -> bool:
    """Whether the text is a value, and not what a template prints for the lack of one."""
    return text.lower() not in _NO_VALUE and "{{" not in text and "${" not in text
