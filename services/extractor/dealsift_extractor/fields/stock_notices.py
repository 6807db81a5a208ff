"""What the page says of the main product's stock, apart from what it says of sizes, branches and other products."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dealsift_core.vocabulary import Matcher, Mention
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.subject import Subject

_STATES = frozenset({"in_stock", "out_of_stock", "notify", "bare_in_stock", "bare_out_of_stock"})
_STOCK_LABEL = re.compile(r"stock|avail|status|sold|badge|btn|button|inventory")
_PICKER_TAGS = frozenset({"option", "select", "label"})
_PICKER_LABEL = re.compile(
    r"swatch|(?<![a-z-])sizes?(?![a-z-])|size[-_]*(?:select|list|pick|option|item)|varia(?:nt|tion)[-_]*(?:item|option|input|attr)"
)
# Shopify's themes always print this badge, and show it by a class on the price.
_DORMANT_BADGE, _BADGE_SWITCH = "price__badge", "price--sold-out"
_SOLD_OUT_ELEMENT = "input[type=submit], input[type=button], .out-of-stock, .outofstock, .sold-out, .soldout"
_NONE_BEFORE = re.compile(r"(?<![\d.,])0[ \t]?[^\W\d]{0,8}\.?[ \t]$")
_NONE_AFTER = re.compile(r"[ \t:]{1,3}0(?![\d.,])")
_SENTENCE_BREAK = re.compile(r"[\t\n。！]|[.!?](?= |$)")
_LONGEST_SENTENCE = 120
_LABEL_REACH = 25
_LABEL_GAP = 4


class Notice(NamedTuple):
    meaning: str
    """`in_stock`, `out_of_stock` or `notify`."""
    node: int
    is_plain: bool
    """Whether it says little else: a state, and not a message kept ready for when something fails."""


def find_notices(subject: Subject, box: BuyBox, mentions: list[Mention]) -> Iterator[Notice]:
    for mention in mentions:
        if _STATES.isdisjoint(mention.meanings):
            continue
        notice = _read(subject, mention, mentions)
        if notice and box.shows(notice.node) and not _is_in_picker(subject, box, notice.node):
            yield notice


def find_unworded_notices(subject: Subject, box: BuyBox, matcher: Matcher) -> Iterator[Notice]:
    """Sold-out notices in a button's value, or in unknown words that their element's name gives away."""
    outline = subject.page.outline
    for node in outline.select(_SOLD_OUT_ELEMENT, box.root)[:10]:
        if outline.tags[node] == "input":
            is_notice = "out_of_stock" in matcher.meanings(outline.attr(node, "value") or "")
        else:
            is_notice = 5 < outline.text_length(node) < _LONGEST_SENTENCE and not matcher.meanings(
                outline.text_of(node)
            )
        if is_notice and box.shows(node) and not _is_in_picker(subject, box, node):
            yield Notice("out_of_stock", node, is_plain=False)


def _read(subject: Subject, mention: Mention, mentions: list[Mention]) -> Notice | None:
    outline = subject.page.outline
    text, node = outline.text, outline.owner_at(mention.start)
    start, stop = _sentence(text, mention)
    meaning = min(mention.meanings & _STATES)
    beside = {name for other in mentions if start <= other.start < stop for name in other.meanings}
    if meaning == "notify":
        return Notice(meaning, node, is_plain=True) if outline.text_length(node) < _LONGEST_SENTENCE else None
    if stop - start > _LONGEST_SENTENCE or "aside" in beside or text[stop] == "?":
        return None
    is_labelled = any(
        "stock_label" in other.meanings and 0 <= mention.start - other.stop <= _LABEL_GAP for other in mentions
    )
    if _is_of_something_else(subject, mention, node) and not is_labelled:
        return None
    rest = text[start : mention.start].rpartition(":")[2] + text[mention.stop : stop]
    if meaning.startswith("bare_"):
        meaning = meaning.removeprefix("bare_")
        names = f"{outline.tags[node]} {outline.label(node)} {outline.label(max(outline.parents[node], 0))}"
        is_tally = meaning == "out_of_stock" and _follows_a_number(text, mention)
        if any(map(str.isalpha, rest)) or is_tally or not (is_labelled or _STOCK_LABEL.search(names)):
            return None
    if meaning == "in_stock":
        if not beside.isdisjoint(("notify", "out_of_stock")) or mention.start - start > _LABEL_REACH:
            return None
        if _NONE_BEFORE.search(text, max(mention.start - 12, 0), mention.start) or _NONE_AFTER.match(
            text, mention.stop
        ):
            meaning = "out_of_stock"
    return Notice(meaning, node, is_plain=sum(map(str.isalnum, rest)) <= 12)


def _sentence(text: str, mention: Mention) -> tuple[int, int]:
    """The sentence around the mention, or the piece of text if that ends sooner."""
    reach = max(mention.start - _LONGEST_SENTENCE, 0)
    start = max((mark.end() for mark in _SENTENCE_BREAK.finditer(text, reach, mention.start)), default=reach)
    end = _SENTENCE_BREAK.search(text, mention.stop, mention.stop + _LONGEST_SENTENCE)
    return start, end.start() if end else min(mention.stop + _LONGEST_SENTENCE, len(text) - 1)


def _follows_a_number(text: str, mention: Mention) -> bool:
    return text[max(mention.start - 3, 0) : mention.start].rstrip(" \t+kK")[-1:].isdigit()


def _is_of_something_else(subject: Subject, mention: Mention, node: int) -> bool:
    """The value of some label, as in "SKU: not available", or words of the name, as in "Sold Out Tour Shirt"."""
    outline = subject.page.outline
    before = outline.text[max(mention.start - 2, 0) : mention.start]
    if node == subject.heading or outline.text_of(node) == subject.name:
        return not before.endswith(("(", "[", "【", "- ", "*"))
    return before.rstrip().endswith((":", "：")) or "sku" in outline.label(node).split() or _is_row_value(subject, node)


def _is_row_value(subject: Subject, cell: int) -> bool:
    outline = subject.page.outline
    is_later_cell = outline.tags[cell] in ("td", "dd") and outline.starts[cell] > outline.starts[outline.parents[cell]]
    return is_later_cell and outline.text_length(cell) < _LABEL_REACH


def _is_in_picker(subject: Subject, box: BuyBox, node: int) -> bool:
    outline = subject.page.outline
    if _DORMANT_BADGE in outline.label(node):
        return not any(_BADGE_SWITCH in outline.label(holder) for holder in outline.lineage(node))
    holders = box.apart_from_product(node)[:4]
    return any(
        outline.tags[holder] in _PICKER_TAGS or _PICKER_LABEL.search(outline.label(holder)) for holder in holders
    )
