"""A card's amounts as fragments, with the discarding rules applied and checked against the other cards."""

from collections import Counter
from itertools import chain, islice

from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_extractor.appearance import Appearance, strikes_by_itself
from dealsift_extractor.fragments import Fragment, read_fragments
from dealsift_extractor.listing.columns import add_column_cues
from dealsift_extractor.listing.drafts import Draft
from dealsift_extractor.listing.price_slots import is_set_apart
from dealsift_extractor.rules import semantic, syntactic, threshold
from dealsift_extractor.rules.semantic import OTHER_SUMS

_MOST_AMOUNTS = 40
_FALLIBLE_RULES = ("hidden", "struck", *sorted(OTHER_SUMS - {"saving", "instalment"}))


def read_amounts(page: Page, cards: list[Draft], appearance: Appearance) -> bool:
    """Make each card's fragments and apply the discarding rules. False if they leave no card a price."""
    for card in cards:
        card.fragments = read_fragments(page, card.amounts[:_MOST_AMOUNTS], appearance)
    add_column_cues(page, cards)
    for card in cards:
        # Unlike a detail page's, unmarked reductions wait for the vote, and the caller's bounds only veto its result.
        syntactic.discard_struck(card.fragments)
        syntactic.discard_hidden(card.fragments, page.outline, _shown_node(page.outline, card))
        semantic.discard_other_sums(card.fragments)
        threshold.discard_zero(card.fragments)
        _share_regular_cue(card.fragments)
        semantic.discard_other_terms(card.fragments)
    _admit_rents(cards)
    _admit_usual_amounts(page.outline, cards)
    return any(card.standing for card in cards)


def _share_regular_cue(fragments: list[Fragment]) -> None:
    """A card may print its old price twice, and say only once what it is."""
    if len(fragments) > 2:
        former = {fragment.value for fragment in fragments if "regular" in fragment.cues or fragment.struck}
        for fragment in fragments:
            if fragment.value in former and not fragment.cues:
                fragment.cues = frozenset({"regular"})


def _shown_node(outline: Outline, card: Draft) -> int:
    """A hidden wrapper around all of a card's text is one that a script reveals."""
    if card.start == card.stop or all(fragment.hider is None for fragment in card.fragments):
        return card.block.start
    return max(card.block.start, outline.common_ancestor(outline.owner_at(card.start), outline.owner_at(card.stop - 1)))


def _admit_usual_amounts(outline: Outline, cards: list[Draft]) -> None:
    """Where one rule leaves most cards with no price, it is wrong about this template.

    Some shops hide every price until a script has converted it, and a label may belong to the line above.
    """
    unpriced = [card for card in cards if card.fragments and not card.standing]
    if len(unpriced) <= max(sum(bool(card.fragments) for card in cards) / 2, 2):
        return
    for rule in _FALLIBLE_RULES:
        found = [[f for f in card.fragments if f.discarded_by == [rule]] for card in unpriced]
        found = [[f for f in fragments if _may_be_misread(outline, f)] for fragments in found]
        varies = len({fragments[0].value for fragments in found if fragments}) > 1
        linked = all(card.links and "img" in outline.tags[slice(*card.block)] for card in unpriced[:3])
        if varies and linked and sum(map(bool, found)) > len(unpriced) / 2:
            for fragment in chain.from_iterable(found):
                fragment.discarded_by.clear()
            return


def _admit_rents(cards: list[Draft]) -> None:
    """Flats and plans are priced by the month. Among goods, a monthly sum is a part of a higher price, shown or not."""
    # A table of instalments has no links.
    found = {card: [f for f in card.fragments if f.discarded_by == ["instalment"]] for card in cards if card.links}
    if sum(map(bool, found.values())) < 2:
        return
    counts = Counter(value for card in cards for value in {fragment.value for fragment in card.standing})
    # One sum in every card is a fee, unless the monthly sum is the same in every card too.
    varies = len({monthly[0].value for monthly in found.values() if monthly}) > 1
    fees = {value for value, count in counts.items() if varies and count == len(cards) > 2}
    rents = [
        card
        for card, monthly in found.items()
        if monthly and all(other.value < monthly[0].value or other.value in fees for other in card.standing)
    ]
    if len(rents) > 1 and 2 * len(rents) >= sum(bool(card.standing or found.get(card)) for card in cards):
        for card in rents:
            for fee in card.standing:
                fee.discarded_by.append("add_on")
            for fragment in found[card]:
                fragment.discarded_by.clear()


def _may_be_misread(outline: Outline, fragment: Fragment) -> bool:
    """A class name or a style sheet may strike only in some state. A tag always does."""
    holders = islice(outline.lineage(fragment.node or 0), 4)
    return is_set_apart(outline, fragment) and not any(strikes_by_itself(outline, node) for node in holders)
