"""Telling an old and a new price from any other two amounts, where nothing is struck out and no word is known."""

import re
from decimal import Decimal
from itertools import combinations

from dealsift_core.currencies import signs
from dealsift_core.outline import Outline
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing.drafts import Draft
from dealsift_extractor.listing.price_slots import PriceSlots, is_called_former, is_set_apart, looks_like_extra
from dealsift_extractor.rules.semantic import OTHER_TERMS

DEEPEST_CUT = 50
_DEEPEST_UNMARKED_CUT = 8
_NEAR = 60
_PERCENT = re.compile(r"(?<![\d.,])(\d\d?)(?:[.,]\d\d?)?[ \t]?%|%[ \t]?(\d\d?)(?!\d)")
_WORD_OR_NUMBER = re.compile(r"[^\W_]")
_MEASURE = re.compile(r"[ \t]?(?:/|\(?per\b)")


def share_a_currency(first: Fragment, second: Fragment) -> bool:
    return not first.sign or not second.sign or not signs()[first.sign].isdisjoint(signs()[second.sign])


def stated_cuts(outline: Outline, card: Draft) -> list[int]:
    """The percentages that the card prints."""
    text = outline.text[card.start : card.stop]
    return [int(after or before) for after, before in _PERCENT.findall(text)] if "%" in text else []


def is_stated_cut(high: Decimal, low: Decimal, cuts: list[int]) -> bool:
    """Whether a printed percentage is the fall from one value to the other, and not the lower one's own share."""
    if not cuts or not 0 < low < high:
        return False
    fall, as_saving = 100 - 100 * low / high, 100 * low / (low + high)
    return any(abs(fall - cut) < 1 and abs(as_saving - cut) >= 1 for cut in cuts)


def discard_differences(outline: Outline, card: Draft, slots: PriceSlots) -> None:
    """Of 100, 70 and 30, one of the two lower is the saving."""
    standing = {fragment.value: fragment for fragment in card.standing[:6]}
    shown = {fragment.value for fragment in card.fragments}
    for pair in combinations(standing.values(), 2):
        total = pair[0].value + pair[1].value
        if total in shown:
            cuts = stated_cuts(outline, card)
            saving = min(
                pair,
                key=lambda fragment: (
                    is_stated_cut(total, fragment.value, cuts),
                    not looks_like_extra(outline, fragment),
                    is_set_apart(outline, fragment),
                    slots.share(fragment),
                    fragment.value,
                ),
            )
            for fragment in card.standing:
                if fragment.value == saving.value:
                    fragment.discarded_by.append("difference")
            return


def is_cut_to(outline: Outline, card: Draft, high: Fragment, low: Fragment, slots: PriceSlots) -> bool:
    """Whether the lower amount replaces the higher as the price. A wrong yes is a wrong price, so it asks for much."""
    if not _may_be_a_cut(high, low, slots) or looks_like_extra(outline, low) or low.cues & OTHER_TERMS:
        return False
    if is_stated_cut(high.value, low.value, stated_cuts(outline, card)):
        return True
    gap = _gap(outline, card, high, low)
    if len(gap) > _NEAR or not is_set_apart(outline, low) or _MEASURE.match(outline.text, low.stop):
        return False
    if is_called_former(outline, high, low) and not any(f.value > high.value for f in card.standing):
        return True
    if high.value > low.value * _DEEPEST_UNMARKED_CUT or _is_instalment(high, low, slots):
        return False
    if not _WORD_OR_NUMBER.search(gap):
        return True
    # "Price: 20, sale price: 15". Set the other way round, the lower is some other price.
    return "current" in low.cues and high.start < low.start and ("current" not in high.cues or len(gap) < 24)


def was_cut_from(outline: Outline, card: Draft, high: Fragment, price: Fragment, slots: PriceSlots) -> bool:
    """Whether a higher amount beside the chosen price is its regular price."""
    if not _may_be_a_cut(high, price, slots) or _MEASURE.match(outline.text, high.stop):
        return False
    if is_called_former(outline, high, price) or is_stated_cut(high.value, price.value, stated_cuts(outline, card)):
        return True
    gap = _gap(outline, card, high, price)
    if len(gap) > _NEAR or high.value > price.value * _DEEPEST_UNMARKED_CUT or looks_like_extra(outline, high):
        return False
    if not _WORD_OR_NUMBER.search(gap) or is_cut_to(outline, card, high, price, slots):
        return True
    # With unknown words between them, it must have a slot of its own that the cards at full price leave empty.
    return slots.slot(high) != slots.slot(price) and slots.share(high) < 1 and is_set_apart(outline, high)


def _may_be_a_cut(high: Fragment, low: Fragment, slots: PriceSlots) -> bool:
    if not low.value < high.value <= low.value * DEEPEST_CUT or not share_a_currency(high, low):
        return False
    # A regular price is the higher in every card; a price by weight is now higher, now lower.
    ratios = slots.ratios(high, low)
    return 6 * sum(ratio < 1 for ratio in ratios) <= len(ratios)


def _is_instalment(high: Fragment, low: Fragment, slots: PriceSlots) -> bool:
    """Whether one amount is the same small part of the other in every card."""
    ratios = slots.ratios(high, low)
    return len(ratios) > 2 and min(ratios) > 2.5 and max(ratios) < 1.01 * min(ratios)


def _gap(outline: Outline, card: Draft, first: Fragment, second: Fragment) -> str:
    """The text between the nearest copies of two amounts, without the amounts and percentages in it."""
    fragments = card.fragments
    ones, others = ([at for at, f in enumerate(fragments) if f.value == end.value] for end in (first, second))
    left, right = min((sorted((one, other)) for one in ones for other in others), key=lambda pair: pair[1] - pair[0])
    between = "".join(outline.text[fragments[at].stop : fragments[at + 1].start] for at in range(left, right))
    return _PERCENT.sub("", between)
