"""Former prices that no word or style marks: the line through them is usually in a style sheet that we never see."""

import re
from collections.abc import Set
from decimal import Decimal
from itertools import pairwise, takewhile

from dealsift_core.amounts import amounts_between
from dealsift_core.currencies import signs
from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.labels import label_meanings, own_label_meanings
from dealsift_extractor.rules.semantic import HIGHEST_TAX, MAX_FORMER_RATIO, PLAIN_CUES

_SO_MANY_FOR = re.compile(r"\d [^\W\d]+\s\Z")
PERCENT = re.compile(r"(?<![\d.,])(\d\d?)(?:[.,]\d\d?)?[ \t]?%|%[ \t]?(\d\d?)(?!\d)")
_CHOICES = frozenset({"select", "ul", "ol", "tr", "tbody"})
_APART = 90
_LONGEST_LABEL = 24
_MOST_IN_A_PAIR = 6  # With ranges and copies for screen readers.
# As ratios, where nothing but the layout speaks for a reduction.
_DEEPEST_CUT, _DEEPEST_CUT_AGAINST_MARKUP = 5, Decimal("2.9")


def share_a_currency(first: Fragment, second: Fragment) -> bool:
    return not first.sign or not second.sign or not signs()[first.sign].isdisjoint(signs()[second.sign])


def percentages(text: str) -> list[int]:
    return [int(after or before) for after, before in PERCENT.findall(text)] if "%" in text else []


def is_stated_cut(high: Decimal, low: Decimal, cuts: list[int]) -> bool:
    """Whether a printed percentage is the fall from one value to the other, and not the lower one's own share."""
    if not cuts or not 0 < low < high:
        return False
    fall, as_saving = 100 - 100 * low / high, 100 * low / (low + high)
    return fall > 2 and any(abs(fall - cut) < 1 and abs(as_saving - cut) >= 1 for cut in cuts)


def is_called_former(outline: Outline, high: Fragment, low: Fragment) -> bool:
    """Class names lie, so "old" counts only on the higher amount of a pair."""
    highs, lows = _labelled(outline, high), _labelled(outline, low)
    return any(meaning in highs and meaning not in lows for meaning in ("former", "ordinary"))


def _labelled(outline: Outline, fragment: Fragment) -> set[str]:
    """What the elements that hold this amount and a short label are called."""
    most = fragment.stop - fragment.start + _LONGEST_LABEL
    holders = takewhile(lambda node: outline.text_length(node) <= most, outline.lineage(fragment.node or 0))
    return {meaning for node in holders for meaning in label_meanings(outline, node)}


def mark_former_prices(page: Page, fragments: list[Fragment], stated: Set[Decimal | None]) -> None:
    """Give the `regular` cue to the higher of two neighbours where sums, class names or layout show a reduction."""
    savings = {fragment.value for fragment in fragments if "saving" in fragment.cues}
    plain = [f for f in fragments if not f.discarded_by and f.cues <= PLAIN_CUES]
    for first, second in pairwise(plain):
        low, high = sorted((first, second), key=lambda fragment: fragment.value)
        if second.start - first.stop > _APART or not low.value < high.value <= MAX_FORMER_RATIO * low.value:
            continue
        if not share_a_currency(first, second):
            continue
        if (
            high.value - low.value in savings
            or _percentage_fits(page, first, second)
            or _is_marked_down(page, low, high, stated)
        ):
            high.cues |= {"regular"}


def _percentage_fits(page: Page, first: Fragment, second: Fragment) -> bool:
    between = page.outline.text[first.stop : second.start]
    if sum(map(str.isalpha, between)) > 16 or _SO_MANY_FOR.search(between):
        return False  # A condition: "or subscribe and pay", "buy 5 for".
    around = page.outline.text[max(first.start - 30, 0) : second.stop + 30]
    return is_stated_cut(max(first.value, second.value), min(first.value, second.value), percentages(around))


def _is_marked_down(page: Page, low: Fragment, high: Fragment, stated: Set[Decimal | None]) -> bool:
    low_labels, high_labels = (own_label_meanings(page.outline, fragment) for fragment in (low, high))
    if "aside" in low_labels or "former" in low_labels or _is_qualified(page.outline.text, low):
        return False
    if is_called_former(page.outline, high, low) and ("former" in high_labels or "selling" in low_labels):
        return True
    may_be_gross = ("with_tax" in high.cues or high.value in stated) and high.value <= low.value * HIGHEST_TAX
    may_be_instalment = high.value > low.value * (_DEEPEST_CUT_AGAINST_MARKUP if high.value in stated else _DEEPEST_CUT)
    if may_be_gross or may_be_instalment or ("selling" in high_labels and "selling" not in low_labels):
        return False
    return _stand_together(page, *sorted((low, high), key=lambda fragment: fragment.start))


def _is_qualified(text: str, fragment: Fragment) -> bool:
    """Whether a sign or words that we do not know make it something else: `-$5`, `($2.50)`, `$5 a go`."""
    if text[max(fragment.start - 2, 0) : fragment.start].rstrip().endswith(("-", "−", "+", "(", "x", "×")):
        return True
    return not fragment.cues and text[fragment.stop : fragment.stop + 2].lstrip(" ")[:1].isalpha()


def _stand_together(page: Page, first: Fragment, second: Fragment) -> bool:
    """Two amounts with nothing between them, alone in their element, and not two of a list's choices."""
    outline = page.outline
    between = outline.text[first.stop : second.start]
    if any(map(str.isalnum, between)) and not second.cues & {"current", "from"}:
        return False
    holder = outline.common_ancestor(first.node or 0, second.node or 0)
    inside = amounts_between(page.amounts, outline.starts[holder], outline.stops[holder], most=_MOST_IN_A_PAIR + 1)
    return (
        len(between) <= 12
        and outline.tags[holder] not in _CHOICES
        and len(inside) <= _MOST_IN_A_PAIR
        and {amount.value for amount in inside} <= {first.value, first.max_value, second.value, second.max_value}
    )
