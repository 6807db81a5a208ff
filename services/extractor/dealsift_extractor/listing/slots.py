"""Slots: the places that the cards of one template have in common."""

from collections.abc import Sequence
from typing import TypeVar

from dealsift_core.interfaces.segmenter import style_of
from dealsift_core.outline import Outline

Slot = tuple[str, str]
_Item = TypeVar("_Item")


def slot_of(outline: Outline, node: int) -> Slot:
    """A node's style and its parent's. Depth and position are left out, as a badge or a sale price shifts them."""
    return style_of(outline, node), style_of(outline, outline.parents[node])


def voters(cards: Sequence[_Item], most: int) -> Sequence[_Item]:
    """A few cards from all over the grid, so that a vote costs the same however long the listing is."""
    if len(cards) <= most:
        return cards
    # The first two are neighbours, so that a row which repeats itself cannot fill the sample with one product.
    return [cards[0], *cards[1 :: -(-(len(cards) - 1) // (most - 1))]]
