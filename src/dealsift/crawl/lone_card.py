"""A search or a category with one result reads much like a product's page, named after the page's heading."""

from dealsift.pipeline import Pipeline
from dealsift_core.page import Page
from dealsift_core.records import Analysis, PageKind


def as_listing_of_one(pipeline: Pipeline, page: Page, analysis: Analysis) -> Analysis | None:
    """The page as a listing, if its price stands in a card that links elsewhere and leaves out the heading."""
    if analysis.kind is not PageKind.PRODUCT or not analysis.products:
        return None
    main = analysis.products[0]
    price_path = next((candidate.path for candidate in main.candidates if candidate.reasons), None)
    if price_path is None:
        return None
    listing = pipeline.analyze(page, kind=PageKind.LISTING)
    headings = [page.outline.path(node) for node in page.outline.tagged("h1")]
    for card in listing.products:
        roots = tuple(f"{root} " for root in (card.path or "").split(", "))
        is_elsewhere = card.url not in (None, page.url, main.url) and card.name != main.name
        if is_elsewhere and f"{price_path} ".startswith(roots) and not any(f"{h} ".startswith(roots) for h in headings):
            return listing
    return None
