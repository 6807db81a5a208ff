"""The named discarding rules. Each notes its name on the fragments that it discards."""

from collections.abc import Set
from decimal import Decimal

from dealsift_core.page import Page
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.markdown import mark_former_prices
from dealsift_extractor.rules import semantic, syntactic, threshold


def discard(
    page: Page, fragments: list[Fragment], *, anchor: int | None, stated: Set[Decimal | None] = frozenset()
) -> None:
    """Apply the rules that hold for the fragments of any one product, a card's or a detail page's.

    `anchor` is a node that is surely shown, such as the card or the heading. `stated` is its prices in markup.
    """
    syntactic.discard_struck(fragments)
    syntactic.discard_hidden(fragments, page.outline, anchor)
    semantic.discard_other_sums(fragments)
    threshold.discard_zero(fragments)
    mark_former_prices(page, fragments, stated)
    semantic.discard_other_terms(fragments)
    # Last: a bound that removes the price must not promote the net or the member's price in its place.
    threshold.discard_out_of_bounds(fragments, page.hints)
