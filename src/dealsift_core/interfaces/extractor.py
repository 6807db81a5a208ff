"""What the extractor offers."""

from dataclasses import dataclass
from typing import Protocol

from dealsift_core.outline import Block
from dealsift_core.page import Page
from dealsift_core.records import Obstacle, Product, Verdict


@dataclass(frozen=True, slots=True)
class MainProduct:
    """A page read as a detail page."""

    product: Product | None
    """None where the page shows no product of its own."""
    block: Block | None = None
    """The part of the page that presents it."""
    obstacle: Obstacle | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """One block of a listing, read."""

    verdict: Verdict
    product: Product | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    cards: list[list[Card]]
    """One for each block that was given, in the same order."""
    next_page: str | None
    declared: tuple[Product, ...] = ()
    """The products that the markup lists, where the page shows no grid. They take the place of any lone cards."""


class Extractor(Protocol):
    def extract_product(self, page: Page) -> MainProduct:
        """Read the main product of a detail page."""

    def extract_listing(self, page: Page, templates: list[list[Block]]) -> Listing:
        """Read the cards of a listing, given in groups that share a template."""
