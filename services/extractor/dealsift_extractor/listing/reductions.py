"""Telling an old and a new price from any other two amounts, where nothing is struck out and no word is known."""

import re
from bisect import bisect_left
from itertools import combinations, permutations

from dealsift_core.outline import Outline
from dealsift_extractor.former_prices import PERCENT, is_called_former, is_stated_cut, percentages, share_a_currency
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing.columns import are_in_two_columns
from dealsift_extractor.listing.drafts import Draft
from dealsift_extractor.listing.price_slots import PriceSlots, is_set_apart, looks_like_extra
from dealsift_extractor.rules.semantic import OTHER_TERMS

DEEPEST_CUT = 50
_DEEPEST_UNMARKED_CUT = 8
_NEAR = 60
_WORD_OR_NUMBER = re.compile(r"[^\W_]")
# Rates that shops use and sales do not: 11% and 25% above the price are 10% and 20% off.
_TAX_RATES = frozenset({7, 8, 10, 13, 15, 16, 19, 20, 21, 22, 23, 24, 27})
_TRAILING_WORD = re.compile(r"[ \t]\(?[^\W\d_](?![^\n]{0,14}[:：])")
_MEASURE = re.compile(r"[ \t]?(?:/|\(?per\b)")


def stated_cuts(outline: Outline, card: Draft) -> list[int]:
    return [
        cut for line in outline.text[card.start : card.stop].split("\n") if "%" in line for cut in percentages(line)
    ]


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
    if "from" in low.cues - high.cues and slots.share(low) < slots.share(high):
        return False  # "Other sizes from $5", beside the price that every card has.
    gap = _gap(outline, card, high, low)
    if len(gap) > _NEAR or not is_set_apart(outline, low) or _MEASURE.match(outline.text, low.stop):
        return False
    if is_called_former(outline, high, low) and not any(f.value > high.value for f in card.standing):
        return True
    is_sale_price = any(f.value > high.value and (f.struck or "regular" in f.cues) for f in card.fragments)
    if is_sale_price or high.value > low.value * _DEEPEST_UNMARKED_CUT or _is_instalment(high, low, slots):
        return False
    # Columns hold prices for other quantities or terms far more often than an old and a new one.
    if has_condition(outline, low) or are_in_two_columns(outline, high, low):
        return False
    if not _WORD_OR_NUMBER.search(gap):
        return True
    # "Price: 20, sale price: 15". Set the other way round, the lower is some other price.
    return "current" in low.cues and high.start < low.start and ("current" not in high.cues or len(gap) < 24)


def is_shown_as_former(outline: Outline, card: Draft, high: Fragment, price: Fragment, slots: PriceSlots) -> bool:
    """Whether a class name or a printed percentage makes a higher amount the regular price."""
    return _may_be_a_cut(high, price, slots) and (
        is_called_former(outline, high, price) or is_stated_cut(high.value, price.value, stated_cuts(outline, card))
    )


def was_cut_from(outline: Outline, card: Draft, high: Fragment, price: Fragment, slots: PriceSlots) -> bool:
    """Whether a higher amount beside the chosen price is its regular price."""
    if not _may_be_a_cut(high, price, slots) or _MEASURE.match(outline.text, high.stop):
        return False
    gap = _gap(outline, card, high, price)
    if len(gap) > _NEAR or high.value > price.value * _DEEPEST_UNMARKED_CUT or looks_like_extra(outline, high):
        return False
    if are_in_two_columns(outline, high, price) or (high.start > price.start and has_condition(outline, high)):
        return False
    if not _WORD_OR_NUMBER.search(gap) or is_cut_to(outline, card, high, price, slots):
        return True
    # With unknown words between them, it must have a slot of its own that the cards at full price leave empty.
    return slots.slot(high) != slots.slot(price) and slots.share(high) < 1 and is_set_apart(outline, high)


def discard_net_prices(outline: Outline, card: Draft, slots: PriceSlots) -> None:
    """An amount that is the other less a rate of tax, in card after card, is the price without it."""
    for low, high in permutations(card.standing[:4], 2):
        if low.value < high.value < 2 * low.value and "regular" not in high.cues and not low.discarded_by:
            ratios = slots.ratios(high, low)
            is_steady = len(ratios) > 2 and ratios[-1] - ratios[0] < 0.012
            is_tax = is_steady and round(100 * ratios[len(ratios) // 2] - 100) in _TAX_RATES
            if is_tax and not is_called_former(outline, high, low):
                low.discarded_by.append("before_tax")


def has_condition(outline: Outline, fragment: Fragment) -> bool:
    """Whether words that we do not know follow on its line, as "with a code" or "with delivery" might."""
    return (
        bool(_TRAILING_WORD.match(outline.text, fragment.stop))
        and not fragment.cues & {"with_tax", "pack", "free"}
        and not _closes_own_element(outline, fragment)
    )


def _closes_own_element(outline: Outline, fragment: Fragment) -> bool:
    """Whether the words after it belong to the rest of the card, as a button's or a badge's do."""
    shared = outline.common_ancestor(fragment.node or 0, outline.owner_at(fragment.stop + 1))
    return outline.starts[shared] < fragment.start - 2 and shared != fragment.node


def _may_be_a_cut(high: Fragment, low: Fragment, slots: PriceSlots) -> bool:
    if not low.value < high.value <= low.value * DEEPEST_CUT or not share_a_currency(high, low):
        return False
    # A regular price is the higher in every card; a price by weight is now higher, now lower.
    ratios = slots.ratios(high, low)
    return 6 * bisect_left(ratios, 1) <= len(ratios)


def _is_instalment(high: Fragment, low: Fragment, slots: PriceSlots) -> bool:
    """Whether one amount is the same small part of the other in every card."""
    ratios = slots.ratios(high, low)
    return len(ratios) > 2 and ratios[0] > 2.5 and ratios[-1] < 1.01 * ratios[0]


def _gap(outline: Outline, card: Draft, first: Fragment, second: Fragment) -> str:
    """The text between the nearest copies of two amounts, without the amounts and percentages in it."""
    fragments = card.fragments
    ones, others = ([at for at, f in enumerate(fragments) if f.value == end.value] for end in (first, second))
    left, right = min((sorted((one, other)) for one in ones for other in others), key=lambda pair: pair[1] - pair[0])
    between = "".join(outline.text[fragments[at].stop : fragments[at + 1].start] for at in range(left, right))
    return PERCENT.sub("", between)
