"""The product's brand."""

import re
from collections.abc import Iterator

from dealsift_core.plain_text import unescape
from dealsift_extractor.fields.declared import declared_texts, is_filled
from dealsift_extractor.fields.labelled import Labelled
from dealsift_extractor.subject import Subject

_LONGEST = 50
_MOST_WORDS = 5
_BRAND_LINK = re.compile(
    r"/(?:brands?|marken?|marques?|marcas?|merken|manufacturers?|designers?|vendors)[/?][^/]", re.IGNORECASE
)
_BRAND_LABEL = re.compile(r"brand(?!ing|ed|s)|vendor|manufacturer|designer")
_LEADING_LABEL = re.compile(r"^(?:by |[^:]{0,20}: *)", re.IGNORECASE)
# Nodes on either side of the name, among which a brand is printed with no label.
_BESIDE = 12


def read_brand(subject: Subject, labelled: Labelled) -> str | None:
    names = (_LEADING_LABEL.sub("", unescape(name)) for name in _names(subject, labelled) if "://" not in name)
    return next(filter(_is_name, names), None)


def _names(subject: Subject, labelled: Labelled) -> Iterator[str]:
    yield from declared_texts(subject, "brand")
    outline = subject.page.outline
    for found in labelled.own("brand"):
        # In a menu, "Brand" is followed by the next entry and not by a value.
        if found.is_set_off and not any(
            outline.tags[node] in ("a", "option", "nav") for node in outline.lineage(found.label_node)
        ):
            yield found.value
    yield from declared_texts(subject, "manufacturer")
    if "product:brand" in subject.page.meta:
        yield subject.page.meta["product:brand"]
    if subject.heading is not None:
        yield from _beside_name(subject, subject.heading)


def _beside_name(subject: Subject, heading: int) -> Iterator[str]:
    outline = subject.page.outline
    for node in range(max(heading - _BESIDE, 1), min(heading + _BESIDE, len(outline.tags))):
        if outline.text_length(node) > _LONGEST or outline.contains(node, heading):
            continue
        label = outline.label(node)
        is_link = outline.tags[node] == "a" and _BRAND_LINK.search(outline.attr(node, "href") or "")
        if (is_link or _BRAND_LABEL.search(label)) and "nav" not in label and outline.text_of(node) != subject.name:
            yield outline.text_of(node)


def _is_name(text: str) -> bool:
    has_letters = any(map(str.isalpha, text))
    return (
        has_letters
        and len(text) <= _LONGEST
        and text.count(" ") < _MOST_WORDS
        and is_filled(text)
        and text[0] not in "#/"
    )
