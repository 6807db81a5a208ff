"""The cards of a listing."""

from dealsift_core.interfaces.extractor import Card, Listing
from dealsift_core.outline import Block
from dealsift_core.page import Page
from dealsift_core.records import Verdict


def read_listing(page: Page, templates: list[list[Block]]) -> Listing:
    return Listing(
        [[Card(Verdict.PRODUCT) for _ in blocks] for blocks in templates], page.absolute(page.links.get("next"))
    )
