"""Which of a card's amounts is its price, and which its regular price."""

import re

from dealsift_core.amounts import is_price_label
from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_extractor.former_prices import is_called_former, is_stated_cut, share_a_currency
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing import reductions
from dealsift_extractor.listing.drafts import Draft
from dealsift_extractor.listing.price_slots import PriceSlots, is_set_apart, looks_like_extra
from dealsift_extractor.rules import threshold
from dealsift_extractor.rules.semantic import OTHER_SUMS, OTHER_TERMS

_RESULT = re.compile(r"(?:→|->|=>|⇒)[ \t]?$|\d ?= ?$")
_POINTERS = frozenset("→⇒>=")
_NEVER_REGULAR = frozenset({"hidden", "unit", "before_tax", "lowest", "instalment", "zero"})
# Confidence, by how the price was chosen.
_ONLY_AMOUNT, _CHOSEN, _IN_A_SENTENCE = 0.98, 0.93, 0.85


def choose_prices(page: Page, cards: list[Draft]) -> None:
    outline = page.outline
    _discard_in_names(outline, cards)
    slots = PriceSlots(outline, [card for card in cards if card.fragments])
    for card in cards:
        if len(card.standing) < len(card.fragments):
            if len(cards) > 2 and card.name:
                _overrule_cues(outline, card, slots)
            _restore_regular_price(outline, card)
        if standing := card.standing:
            _choose(outline, card, standing, slots)
        if card.price:
            threshold.discard_out_of_bounds([card.price], page.hints)
            card.price = None if card.price.discarded_by else card.price


def _discard_in_names(outline: Outline, cards: list[Draft]) -> None:
    """The 50 in "$50 gift card" is a price only where cards show no other, as on a deal forum."""
    inside = {
        card: [f for f in card.fragments if card.name and card.name.start < f.stop <= card.name.stop] for card in cards
    }
    if not any(inside.values()):
        return
    apart = {card for card in cards if any(f not in inside[card] and is_set_apart(outline, f) for f in card.standing)}
    has_price_slot = len(apart) > max(0.6 * sum(bool(card.fragments) for card in cards), 2)
    for card in cards:
        if card in apart or has_price_slot:
            for fragment in inside[card]:
                fragment.discarded_by.append("in_name")


def _overrule_cues(outline: Outline, card: Draft, slots: PriceSlots) -> None:
    """A word beside an amount may belong to something else. The other cards, or the card's own sums, can show it."""
    for fragment in card.fragments:
        if not fragment.discarded_by or not OTHER_SUMS.issuperset(fragment.discarded_by):
            continue
        standing = card.standing
        slot = slots.slot(fragment)
        if _is_result(outline, card, fragment) or (
            slots.share(fragment) > 0.6
            and "." in "".join(slot)
            and all(slots.slot(other) != slot for other in standing)
        ):
            fragment.discarded_by.clear()
        elif fragment.discarded_by == ["saving"] and len({other.value for other in standing}) == 1:
            cuts = reductions.stated_cuts(outline, card)
            if is_stated_cut(standing[0].value, fragment.value, cuts):
                fragment.discarded_by.clear()


def _restore_regular_price(outline: Outline, card: Draft) -> None:
    """Themes call the only price "regular". Some lower sum in a sentence has not replaced it."""
    called_regular = [fragment for fragment in card.fragments if fragment.discarded_by == ["regular"]]
    if (
        not called_regular
        or not card.standing
        or any(card.name and card.name.start < f.stop <= card.name.stop for f in card.standing)
    ):
        return
    if all(not f.cues and (looks_like_extra(outline, f) or not is_set_apart(outline, f)) for f in card.standing):
        for fragment in called_regular:
            if is_set_apart(outline, fragment) and fragment.start < card.standing[0].start:
                fragment.discarded_by.clear()


def _choose(outline: Outline, card: Draft, standing: list[Fragment], slots: PriceSlots) -> None:
    if _differ(standing):
        reductions.discard_net_prices(outline, card, slots)
        if not any(_is_result(outline, card, fragment) for fragment in card.standing):
            reductions.discard_differences(outline, card, slots)
        _discard_constants(outline, card, slots)
        standing = card.standing
    if len(standing) == 1:
        price, card.confidence = standing[0], _ONLY_AMOUNT
    elif _differ(standing):
        price, card.confidence = _contest(outline, card, slots), _CHOSEN
    else:
        price, card.confidence = max(standing, key=lambda fragment: fragment.max_value or 0), _ONLY_AMOUNT
    card.price = price
    card.price_is_set_apart = is_set_apart(outline, price) or any(
        is_set_apart(outline, copy) for copy in standing if copy.value == price.value
    )
    if not card.price_is_set_apart:
        card.confidence = min(card.confidence, _IN_A_SENTENCE)
    if len(card.fragments) > 1:
        card.regular = _regular_price(outline, card, price, slots)


def _differ(fragments: list[Fragment]) -> bool:
    return len(fragments) > 1 and any(fragment.value != fragments[0].value for fragment in fragments)


def _discard_constants(outline: Outline, card: Draft, slots: PriceSlots) -> None:
    standing = card.standing
    constant = [fragment for fragment in standing if slots.is_constant(fragment)]
    if len(constant) < len(standing):
        for fragment in constant:
            # A sale at one price for all shows it beside old prices that say so.
            others = [other for other in standing if other not in constant]
            is_sale = any(is_called_former(outline, other, fragment) for other in others)
            follows = others[0].start < fragment.start and max(slots.ratios(others[0], fragment), default=0) > 4
            if not is_set_apart(outline, fragment) or looks_like_extra(outline, fragment) or (follows and not is_sale):
                fragment.discarded_by.append("frequency")


def _contest(outline: Outline, card: Draft, slots: PriceSlots) -> Fragment:
    """The amount that is set most like a price, or a lower one that has replaced it."""
    standing = card.standing
    order = list(dict.fromkeys(fragment.value for fragment in standing))

    def score(fragment: Fragment) -> float:
        node = fragment.node or 1
        return (
            2 * slots.share(fragment)
            + 2 * is_set_apart(outline, fragment)
            + is_price_label(f"{outline.label(node)} {outline.label(outline.parents[node])}")
            + 2 * bool(card.name and card.name.start <= fragment.start < card.name.stop)
            - reductions.has_condition(outline, fragment)
            - _is_in_brackets(outline, card, fragment)
            - 3 * (fragment.sign is None)
            - 2.5 * looks_like_extra(outline, fragment)
            - bool(fragment.cues & (OTHER_TERMS - {"regular"}))
            - 0.4 * min(order.index(fragment.value), 3)
        )

    if result := next((fragment for fragment in standing if _is_result(outline, card, fragment)), None):
        return result
    best = max(standing, key=score)
    for lower in sorted(standing, key=lambda fragment: -fragment.value):
        if lower.value < best.value and reductions.is_cut_to(outline, card, best, lower, slots):
            best = lower
    return best


def _is_result(outline: Outline, card: Draft, result: Fragment) -> bool:
    """As in "$80 -> $55" and "$139 - $40 with a code = $99"."""
    lead = outline.text[max(result.start - 4, 0) : result.start]
    if _POINTERS.isdisjoint(lead):
        return False
    if _RESULT.search(lead):
        return True
    if not lead.rstrip().endswith("="):
        return False
    earlier = {fragment.value for fragment in card.fragments if fragment.start < result.start}
    return any(result.value + value in earlier for value in earlier)


def _is_in_brackets(outline: Outline, card: Draft, fragment: Fragment) -> bool:
    """Whether it stands in a remark on an earlier amount."""
    lead = outline.text[card.fragments[0].stop : fragment.start]
    return lead.rfind("(") > lead.rfind(")")


def _regular_price(outline: Outline, card: Draft, price: Fragment, slots: PriceSlots) -> Fragment | None:
    higher = [
        fragment
        for fragment in card.fragments
        if price.value < fragment.value <= price.value * reductions.DEEPEST_CUT
        and fragment.value != price.max_value
        and share_a_currency(fragment, price)
        and _NEVER_REGULAR.isdisjoint(fragment.discarded_by)
    ]
    if not higher:
        return None
    higher.sort(key=lambda fragment: (not fragment.struck, abs(fragment.start - price.start)))
    for fragment in higher:
        is_worded = "regular" in fragment.cues and (is_set_apart(outline, fragment) or not card.price_is_set_apart)
        if fragment.struck or is_worded:
            return fragment
    unmarked = [fragment for fragment in higher if set(fragment.discarded_by) <= {"regular"}]
    found = next((high for high in unmarked if reductions.is_shown_as_former(outline, card, high, price, slots)), None)
    # Among three or more amounts, as of sizes or sellers, standing next to the price says nothing.
    if found is None and len({fragment.value for fragment in card.standing}) < 3:
        found = next((high for high in unmarked if reductions.was_cut_from(outline, card, high, price, slots)), None)
    for copy in card.standing:
        if found and copy.value == found.value:
            copy.discarded_by.append("regular")
    return found
