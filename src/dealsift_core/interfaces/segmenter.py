"""What the segmenter offers."""

from dataclasses import dataclass
from typing import Protocol

from dealsift_core.outline import Block
from dealsift_core.page import Page
from dealsift_core.records import Verdict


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
