"""The buttons that buy the main product."""

import re
from collections.abc import Iterator
from itertools import islice

from dealsift_core.outline import Outline
from dealsift_core.vocabulary import Matcher, Mention
from dealsift_extractor.fields.buy_box import BuyBox

_BUTTON_LABEL = re.compile(r"btn|button|cart|basket|buy")
_CART_LABEL = re.compile(r"add[-_]?(?:to|2)?[-_]?(?:cart|bag|basket)")
_DISABLED_CLASS = re.compile(r"(?:^|[\s_-])(?:disabled|inactive)(?:\s|$)", re.IGNORECASE)
_WORDED_ATTRIBUTES = ("value", "alt", "title", "aria-label")
_LONGEST_TEXT = 50
_DEEPEST_TEXT = 5
_FARTHEST = 6000
_MOST_ASKED = 25


def find_buy_buttons(outline: Outline, box: BuyBox, matcher: Matcher, mentions: list[Mention]) -> list[int]:
    """Those whose wording is in the buy box; failing that, the first with an icon, a value or a place further down."""
    worded = (_button_around(outline, mention) for mention in mentions if "buy" in mention.meanings)
    buttons = list(filter(box.shows, dict.fromkeys(filter(None, worded))))
    return buttons or list(islice(filter(box.shows, _other_buttons(outline, box, matcher)), 1))


def is_disabled(outline: Outline, node: int) -> bool:
    attr = outline.elements[node].attr
    return (
        attr("disabled") is not None
        or attr("aria-disabled") == "true"
        or bool(_DISABLED_CLASS.search(attr("class") or ""))
    )


def control_around(outline: Outline, node: int) -> int | None:
    """The button or link that the node is part of, or else an element that is named as one."""
    holders = [n for n in islice(outline.lineage(node), _DEEPEST_TEXT) if outline.text_length(n) <= _LONGEST_TEXT]
    control = next((holder for holder in holders if outline.tags[holder] in ("button", "a")), None)
    return control or next((holder for holder in holders if _BUTTON_LABEL.search(outline.label(holder))), None)


def _button_around(outline: Outline, mention: Mention) -> int | None:
    node = control_around(outline, outline.owner_at(mention.start))
    if node is None or outline.tags[node] == "button" or _CART_LABEL.search(outline.label(node)):
        return node
    # A link must say little else: "How to buy" and "Buy spare parts" lead elsewhere.
    return node if 3 * (mention.stop - mention.start) >= 2 * sum(map(str.isalpha, outline.text_of(node))) else None


def _other_buttons(outline: Outline, box: BuyBox, matcher: Matcher) -> Iterator[int]:
    inputs = (
        node for node in box.tagged("input", _FARTHEST) if outline.attr(node, "type") in ("submit", "button", "image")
    )
    for node in sorted([*islice(inputs, _MOST_ASKED), *box.tagged("button", _FARTHEST)[:_MOST_ASKED]]):
        if outline.text_length(node) > _LONGEST_TEXT:
            continue
        words = outline.text_of(node) or " ".join(filter(None, map(outline.elements[node].attr, _WORDED_ATTRIBUTES)))
        meanings = matcher.meanings(words[: 2 * _LONGEST_TEXT])
        is_named = _CART_LABEL.search(outline.label(node)) and meanings.isdisjoint(("out_of_stock", "notify"))
        if "buy" in meanings or (is_named and len(words) < _LONGEST_TEXT // 3):
            yield node
