"""Slots: the places that the cards of one template have in common."""

from dealsift_core.interfaces.segmenter import style_of
from dealsift_core.outline import Outline

Slot = tuple[str, str]


def slot_of(outline: Outline, node: int) -> Slot:
    """A node's style and its parent's. Depth and position are left out, as a badge or a sale price shifts them."""
    return style_of(outline, node), style_of(outline, outline.parents[node])
