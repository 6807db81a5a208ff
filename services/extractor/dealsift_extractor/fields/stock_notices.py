"""What the page says of the main product's stock, apart from what it says of sizes, branches and other products."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dealsift_core.shop_words import SHOP_WORDS_PATH
from dealsift_core.vocabulary import Mention, Vocabulary
from dealsift_extractor.buttons import BUTTON_TYPES
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.subject import Subject

STOCK_WORDS = Vocabulary(SHOP_WORDS_PATH, Path(__file__).parent.parent / "data/stock_words.ini")
_DENIALS = Vocabulary(Path(__file__).parent.parent / "data/denials.ini")

_STATES = frozenset({"in_stock", "out_of_stock", "notify", "bare_in_stock", "bare_out_of_stock"})
_STOCK_LABEL = re.compile(r"stock|avail|status|sold|badge|btn|button|inventory")
_PICKER_TAGS = frozenset({"option", "select", "label"})
_FIELDS = frozenset({"input", "select"})
_PICKER_LABEL = re.compile(
    r"swatch|(?<![\w-])sizes?(?![\w-])|size[-_]*(?:select|list|pick|option|item)"
    r"|varia(?:nt|tion)[-_]*(?:item|option|input|attr)"
)
_OTHER_TOPIC_LABEL = re.compile(
    r"pick-?up|store-?(?:avail|stock|loc)|in-?store|(?:^| )sku(?: |$)|price-?(?:alert|drop)"
)
# Shopify's themes always print this badge, and show it by a class on the price.
_DORMANT_BADGE, _BADGE_SWITCH = "price__badge", "price--sold-out"
_SOLD_OUT_ELEMENT = ".out-of-stock, .outofstock, .sold-out, .soldout"
_NONE_BEFORE = re.compile(r"(?<![\d.,])0[ \t]?[^\W\d]{0,8}\.?[ \t]$")
_SHORT_ANSWER = re.compile(r"\s?:\s?\w{1,5}\n")
_ANSWER = re.compile(r"(?:\s?[:：]\s?|[\t\n](?=[^\W\d]))(\S{1,5})\n")
_NONE_AFTER = re.compile(r"[ \t:]{1,3}0(?![\d.,])")
_SENTENCE_BREAK = re.compile(r"[\t\n。！]|[.!?](?=\s)")
_CLAUSE_BREAK = re.compile(r"[,;:、，]| [-–—] ")
_LONGEST_SENTENCE = 120
_LONGEST_LEAD_IN = 25
_LONGEST_PLAIN_REST = 12
_LABEL_GAP = 4
_PICKER_ENTRIES = 3


class Notice(NamedTuple):
    meaning: str
    node: int
    is_plain: bool = False
    """Whether it says little else: a state, and not a message kept ready for when something fails."""
    names_product: bool = False
    is_vague: bool = False
    """A lone "unavailable" is as often said of one way of delivery, or of one seller."""


@dataclass(slots=True)
class Notices:
    """Each kind in page order."""

    sold_out: list[Notice] = field(default_factory=list)
    in_stock: list[int] = field(default_factory=list)
    notify: list[int] = field(default_factory=list)


def read_notices(subject: Subject, box: BuyBox, stop: int) -> Notices:
    """The notices from the start of the buy box to this offset of the text."""
    outline = subject.page.outline
    found = STOCK_WORDS.matcher(subject.page.locale.languages).mentions(outline.text[box.start : stop])
    mentions = [Mention(start + box.start, end + box.start, meanings) for start, end, meanings in found]
    read = [_read(subject, mention, mentions) for mention in mentions if not _STATES.isdisjoint(mention.meanings)]
    read += (
        Notice("out_of_stock", outline.owner_at(m.start), is_plain=True) for m in mentions if _says_none(subject, m)
    )
    if not any(read) and stop == box.stop:
        read += _unworded(subject, box)
    notices = Notices()
    for notice in read:
        if notice is None or _is_for_a_part(subject, box, notice.node) or not box.shows(notice.node):
            continue
        if notice.meaning == "out_of_stock":
            notices.sold_out.append(notice)
        else:
            (notices.notify if notice.meaning == "notify" else notices.in_stock).append(notice.node)
    notices.sold_out = _without_repeats(subject, notices.sold_out)
    return notices


def _unworded(subject: Subject, box: BuyBox) -> Iterator[Notice]:
    """Sold-out notices in a button's value or a picture, or in unknown words that their element's class gives away."""
    outline = subject.page.outline
    matcher = STOCK_WORDS.matcher(subject.page.locale.languages)
    buttons = [node for node in box.tagged("input") if outline.attr(node, "type") in BUTTON_TYPES]
    for node in buttons + box.tagged("img"):
        wording = outline.attr(node, "value") or outline.attr(node, "alt") or ""
        if len(wording) < _LONGEST_LEAD_IN and matcher.meanings(wording) - {"product"} == {"out_of_stock"}:
            yield Notice("out_of_stock", node, is_plain=True)
    for node in outline.select(_SOLD_OUT_ELEMENT, box.root)[:10]:
        if _LONGEST_PLAIN_REST < outline.text_length(node) < _LONGEST_SENTENCE and outline.tags[node] not in (
            "li",
            "a",
        ):
            yield Notice("out_of_stock", node)


def _says_none(subject: Subject, mention: Mention) -> bool:
    """As in "Stock: 0" and "In stock: no". "Quantity: 0" is what the shopper has picked so far."""
    return (
        not mention.meanings.isdisjoint(("stock_label", "in_stock"))
        and "tally" not in mention.meanings
        and _is_denied(subject, mention)
    )


def _is_denied(subject: Subject, mention: Mention) -> bool:
    answer = _ANSWER.match(subject.page.outline.text, mention.stop)
    if not answer:
        return False
    found = _DENIALS.matcher(subject.page.locale.languages).mentions(answer[1])
    return any(word.stop - word.start == len(answer[1]) for word in found)


def _read(subject: Subject, mention: Mention, mentions: list[Mention]) -> Notice | None:
    outline = subject.page.outline
    text, node = outline.text, outline.owner_at(mention.start)
    start, stop = _sentence(text, mention)
    meaning = min(mention.meanings & _STATES)
    # What a later clause adds, as in "Sold out, but ask us if you like", does not narrow the notice.
    clause_end = _CLAUSE_BREAK.search(text, mention.stop, stop)
    reach = clause_end.start() if clause_end else stop
    beside = {name for other in mentions if start <= other.start < reach for name in other.meanings}
    if stop - start > _LONGEST_SENTENCE or "aside" in beside or text[stop] == "?" or _is_denied(subject, mention):
        return None
    if meaning == "notify":
        return Notice(meaning, node)
    is_labelled = any(
        "stock_label" in other.meanings and 0 <= mention.start - other.stop <= _LABEL_GAP for other in mentions
    )
    if not is_labelled and _is_of_something_else(subject, mention, node):
        return None
    rest = text[start : mention.start].rpartition(":")[2] + text[mention.stop : stop]
    if meaning.startswith("bare_"):
        meaning = meaning.removeprefix("bare_")
        names = f"{outline.tags[node]} {outline.label(node)} {outline.label(max(outline.parents[node], 0))}"
        is_own_line = subject.appearance.is_final and text[mention.start - 1] == text[mention.stop] == "\n"
        is_tally = meaning == "out_of_stock" and _follows_a_number(text, mention)
        if any(map(str.isalpha, rest)) or is_tally or not (is_labelled or _STOCK_LABEL.search(names) or is_own_line):
            return None
    if meaning == "in_stock":
        if not beside.isdisjoint(("notify", "out_of_stock")) or mention.start - start > _LONGEST_LEAD_IN:
            return None
        if _NONE_BEFORE.search(text, max(mention.start - 12, 0), mention.start) or _NONE_AFTER.match(
            text, mention.stop
        ):
            meaning = "out_of_stock"
    is_vague = "vague" in mention.meanings and not is_labelled and "product" not in beside
    return Notice(meaning, node, sum(map(str.isalnum, rest)) <= _LONGEST_PLAIN_REST, "product" in beside, is_vague)


def _sentence(text: str, mention: Mention) -> tuple[int, int]:
    """The sentence around the mention, or the piece of text if that ends sooner."""
    reach = max(mention.start - _LONGEST_SENTENCE, 0)
    start = max((mark.end() for mark in _SENTENCE_BREAK.finditer(text, reach, mention.start)), default=reach)
    end = _SENTENCE_BREAK.search(text, mention.stop, mention.stop + _LONGEST_SENTENCE)
    return start, end.start() if end else min(mention.stop + _LONGEST_SENTENCE, len(text) - 1)


def _follows_a_number(text: str, mention: Mention) -> bool:
    return text[max(mention.start - 3, 0) : mention.start].rstrip(" \t+kK")[-1:].isdigit()


def _is_of_something_else(subject: Subject, mention: Mention, node: int) -> bool:
    """Part of a pair, as in "Timer: not available" or "Discontinued: no", or of a name, as in "Sold Out Tour Shirt"."""
    outline = subject.page.outline
    before = outline.text[max(mention.start - 2, 0) : mention.start]
    if node == subject.heading or outline.text_of(node) == subject.name:
        return not before.endswith(("(", "[", "【", "- ", "*"))
    if before.rstrip().endswith((":", "：")):
        # "Quantity:" or "Colour:" heads the field between them, and not a notice that stands where the button would.
        label = outline.owner_at(mention.start - 2)
        pair = outline.common_ancestor(node, label)
        return before[-1] != "\n" or (
            outline.text_length(pair) < 2 * _LONGEST_LEAD_IN and _FIELDS.isdisjoint(outline.tags[pair:node])
        )
    if "out_of_stock" in mention.meanings and _SHORT_ANSWER.match(outline.text, mention.stop):
        return True
    is_cell = outline.tags[node] in ("td", "th", "dd", "dt") and outline.text_length(node) < _LONGEST_LEAD_IN
    return is_cell and outline.text_length(outline.parents[node]) > outline.text_length(node)


def _is_for_a_part(subject: Subject, box: BuyBox, node: int) -> bool:
    """Whether its place shows it to be about one size or one branch, or to be switched off."""
    outline = subject.page.outline
    if _DORMANT_BADGE in outline.label(node):
        return not any(_BADGE_SWITCH in outline.label(holder) for holder in outline.lineage(node))
    holders = box.apart_from_product(node)[:4]
    labels = " ".join(map(outline.label, holders))
    in_picker = any(outline.tags[holder] in _PICKER_TAGS for holder in holders) or _PICKER_LABEL.search(labels)
    return bool(in_picker or _OTHER_TOPIC_LABEL.search(labels)) or any(
        # "Blue <span>Sold out</span>", in one of a row of buttons.
        outline.tags[holder] == "button"
        and outline.text_length(holder) > outline.text_length(node) + 1
        and len(outline.tagged("button", outline.parents[holder])) > 2
        for holder in holders
    )


def _without_repeats(subject: Subject, notices: list[Notice]) -> list[Notice]:
    """One notice printed many times over is a list's: of sizes, of branches or of other products."""
    outline = subject.page.outline
    shapes = [(outline.tags[node], outline.label(node), outline.tags[outline.parents[node]]) for _, node, *_ in notices]
    counts = Counter(shapes)
    return [notice for notice, shape in zip(notices, shapes, strict=True) if counts[shape] < _PICKER_ENTRIES]
