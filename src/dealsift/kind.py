"""A page's final kind."""

from dealsift.listing import SegmentedPage
from dealsift_core.interfaces.classifier import KindOdds
from dealsift_core.interfaces.extractor import MainProduct
from dealsift_core.page import Page
from dealsift_core.records import PageKind


def judge_kind(
    page: Page, odds: KindOdds, main: MainProduct, listing: SegmentedPage, *, told: PageKind | None
) -> tuple[PageKind, float]:
    """The kind, and the probability that the page offers something for sale."""
    chances = {PageKind.PRODUCT: odds.product, PageKind.LISTING: odds.listing, PageKind.OTHER: odds.other}
    return told or max(chances, key=chances.__getitem__), 1 - odds.other
