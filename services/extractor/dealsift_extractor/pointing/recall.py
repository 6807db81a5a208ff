"""The rules' verdicts on an excerpt, kept with its pattern.

The rules read words, elements and the order of the amounts. Where all of those are as they were, so are the verdicts,
and only the numbers need reading.
"""

import re
from decimal import Decimal
from zlib import crc32

from dealsift_core.records import Source
from dealsift_extractor.buttons import BUTTON_TYPES
from dealsift_extractor.fragments import Fragment, plain_fragment
from dealsift_extractor.offers import declared_availability
from dealsift_extractor.pointing.patterns import Learnt, Verdicts, digest
from dealsift_extractor.subject import Subject

# "3 left" and "12 left" say the same, but "0 left" does not.
_COUNT = re.compile(r"[1-9][0-9.,]*")
_STATES = ("style", "hidden", "disabled", "aria-disabled", "checked", "selected")
_HAS_STATE = ", ".join([*(f"[{name}]" for name in _STATES), "[src*=cart i]"])
_SHORT_SHEET = 4000
_MOST_AMOUNTS = 24


def verdicts_of(subject: Subject, price: Fragment, fragments: list[Fragment]) -> Verdicts:
    """The price's first. There are none for a price that is not one printed amount."""
    indexes = {amount.start: index for index, amount in enumerate(subject.page.amounts)}
    others = (f for f in fragments if f is not price and "other_product" not in f.discarded_by)
    own = [price, *(fragment for fragment in others if fragment.source is Source.TEXT)]
    if price.source is not Source.TEXT or price.max_value or len(own) > _MOST_AMOUNTS:
        return ()
    if any(fragment.start not in indexes for fragment in own):
        return ()
    return tuple((indexes[f.start], tuple(sorted(f.cues)), tuple(f.discarded_by)) for f in own)


def recall(subject: Subject, pattern: Learnt) -> tuple[Fragment, list[Fragment]] | None:
    """The price, and all the product's fragments in page order, if the verdicts still hold."""
    page = subject.page
    if not pattern.verdicts or max(index for index, _, _ in pattern.verdicts) >= len(page.amounts):
        return None
    if not pattern.evidence.startswith(_size(subject)) or evidence_of(subject, pattern.verdicts) != pattern.evidence:
        return None
    fragments = []
    for index, cues, discarded_by in pattern.verdicts:
        fragments.append(fragment := plain_fragment(page, page.amounts[index], *discarded_by))
        fragment.cues, fragment.struck = frozenset(cues), "struck" in discarded_by
    return fragments[0], sorted(fragments, key=lambda fragment: fragment.start)


def evidence_of(subject: Subject, verdicts: Verdicts) -> str:
    page = subject.page
    outline, amounts = page.outline, [page.amounts[index] for index, _, _ in verdicts]
    values = [amount.value for amount in amounts]
    inputs = (node for node in outline.tagged("input") if outline.attr(node, "type") in BUTTON_TYPES)
    printed = [
        _words(subject),
        *outline.tags,
        *[element.attr("class") or "" for element in outline.elements],
        *[outline.attr(node, "alt") or "" for node in outline.tagged("img")],
        *(outline.attr(node, "value") or "" for node in inputs),
        *(sheet for sheet in page.styles if len(sheet) < _SHORT_SHEET),
    ]
    return _size(subject) + digest(
        crc32("|".join(printed).encode(errors="replace")),
        [(node, *map(outline.elements[node].attr, _STATES)) for node in outline.select(_HAS_STATE)],
        subject.appearance.is_struck(amounts[0].node),
        _ranks([Decimal(0), *values, *(offer.price or Decimal(0) for offer in subject.offers)]),
        list(map(page.hints.allows, values)),
        [str(declared_availability(offer)) for offer in subject.offers],
        page.url,
    )


def _size(subject: Subject) -> str:
    """Most changes to a page show in this, which costs nothing."""
    outline = subject.page.outline
    return f"{len(outline.tags)}:{len(outline.piece_starts)}:"


def _words(subject: Subject) -> str:
    """The text, with each amount cut down to its sign."""
    text, start = subject.page.outline.text, 0
    pieces: list[str] = []
    for amount in subject.page.amounts:
        pieces += (text[start : amount.start], f"<{amount.sign}>")
        start = amount.stop
    return _COUNT.sub("#", "".join(pieces) + text[start:])


def _ranks(values: list[Decimal]) -> list[int]:
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
    return [ranks[value] for value in values]
