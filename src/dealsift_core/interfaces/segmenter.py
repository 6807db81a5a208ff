"""What the segmenter offers."""

from dataclasses import dataclass
from typing import Protocol

from dealsift_core.outline import Block, Outline
from dealsift_core.page import Page
from dealsift_core.records import Verdict

LINE_ENDS = frozenset({"br", "hr"})


@dataclass(frozen=True, slots=True)
class SegmentNode:
    """A node of the segmentation tree, which is a list with every parent ahead of its children."""

    block: Block
    parent: int | None
    """Its parent's position in the list."""
    verdict: Verdict
    deal_probability: float
    template: int | None = None
    """Product blocks with the same number are cards of one pattern."""


class Segmenter(Protocol):
    def segment(self, page: Page) -> list[SegmentNode]:
        """Split the page until each deal block holds one product."""


def card_span(outline: Outline, block: Block) -> tuple[int, int]:
    """A card's text, with any that stands loose on its line: the price in `<a>Tea</a> $4<br>` is in no sibling."""
    start, stop = outline.span(block)
    parent = outline.parents[block.start]
    if parent < 0 or outline.ends[block.start] == block.stop:
        return start, stop
    if outline.tags[block.stop - 1] not in LINE_ENDS:
        stop = outline.starts[block.stop] if block.stop < outline.ends[parent] else outline.stops[parent]
    return start, stop
