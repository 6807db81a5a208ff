"""What the amounts in each slot of a template have in common. It needs no words, so it holds in any language."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cached_property

from dealsift_core.interfaces.segmenter import voters
from dealsift_core.outline import Outline
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing.drafts import Draft
from dealsift_extractor.listing.slots import Slot, slot_of
from dealsift_extractor.rules.semantic import PRICE_CUES

# Narrower than the "aside" labels: in cards, "discount" and "unit" often name the price itself.
_EXTRA_LABEL = re.compile(
    r"sav(?:e|ing)|coupon|voucher|cashback|badge|shipping|delivery|bonus|instal|member|club|wholesale|bulk|netto"
    r"|per-?unit|(?<![a-z])(?:vip|plus|opt|tier|ppu|ex|excl|net)(?![a-z])"
)
_SIGNED = re.compile(r"(?:[\n(][-−–][ \t]?|\t[-−–]|\+[ \t]?)$")
_COUNT = re.compile(r"(?<![\d.,])\d+ [^\W\d][^\d\t\n]*$")  # "from 3 packs"
_BUTTON_WORD, _LONGEST_LABEL = 6, 24
_VOTERS = 24
_SLOTS_A_CARD = 6


def is_set_apart(outline: Outline, fragment: Fragment) -> bool:
    """Whether the amount has a piece of text to itself, or to itself and a short label, as a shop's price has."""
    text = outline.text
    if fragment.start and text[fragment.start - 1] in "\t\n" and text[fragment.stop] in "\t\n":
        return True
    lead, tail = text[max(fragment.start - 25, 0) : fragment.start], text[fragment.stop : fragment.stop + 25]
    beside = lead[max(lead.rfind("\n"), lead.rfind("\t")) + 1 :] + tail.partition("\n")[0].partition("\t")[0]
    if len(beside) <= (_BUTTON_WORD if outline.tags[fragment.node or 0] in ("a", "button") else 3):
        return True
    if len(beside) > _LONGEST_LABEL:
        return False
    if fragment.cues & PRICE_CUES and not _COUNT.search(lead):
        return True
    return not any(map(str.isalpha, beside.replace(fragment.sign or "", "")))


def looks_like_extra(outline: Outline, fragment: Fragment) -> bool:
    """A plus or a minus sign, or a class name, marks it as a saving or a charge."""
    if _SIGNED.search(outline.text, max(fragment.start - 3, 0), fragment.start):
        return True
    node = fragment.node or 1
    parent = outline.parents[node]
    is_wrapper = outline.text_length(parent) <= fragment.stop - fragment.start + 2
    return any(_EXTRA_LABEL.search(outline.label(holder)) for holder in (node, parent)[: 1 + is_wrapper])


class PriceSlots:
    """Counted when first asked, as a grid with one amount to a card never asks."""

    def __init__(self, outline: Outline, cards: list[Draft]) -> None:
        self._outline = outline
        self._voters = [card.standing[:_SLOTS_A_CARD] for card in voters(cards, _VOTERS)]
        self._slots: dict[Fragment, Slot] = {}
        self._ratios: dict[tuple[Slot, Slot], list[float]] = {}

    def slot(self, fragment: Fragment) -> Slot:
        if fragment not in self._slots:
            self._slots[fragment] = slot_of(self._outline, fragment.node or 0)
        return self._slots[fragment]

    @cached_property
    def _values(self) -> dict[Slot, dict[int, Decimal]]:
        """For each slot, the first value that each voter has in it."""
        values: dict[Slot, dict[int, Decimal]] = defaultdict(dict)
        for voter, fragments in enumerate(self._voters):
            for fragment in fragments:
                values[self.slot(fragment)].setdefault(voter, fragment.value)
        return values

    def share(self, fragment: Fragment) -> float:
        """The share of the cards that fill its slot."""
        return len(self._values[self.slot(fragment)]) / max(len(self._voters), 1)

    def is_constant(self, fragment: Fragment) -> bool:
        """Whether its slot holds this one sum in card after card, as a delivery charge or a voucher does."""
        values = list(self._values[self.slot(fragment)].values())
        return values.count(fragment.value) >= max(3, 0.8 * len(values))

    def ratios(self, high: Fragment, low: Fragment) -> list[float]:
        """One slot's value over the other's, in each card that fills both, from the least."""
        pair = self.slot(high), self.slot(low)
        if pair not in self._ratios:
            highs, lows = map(self._values.__getitem__, pair)
            shared = highs.keys() & lows.keys() if highs is not lows else ()
            self._ratios[pair] = sorted(float(highs[voter] / lows[voter]) for voter in shared)
        return self._ratios[pair]
