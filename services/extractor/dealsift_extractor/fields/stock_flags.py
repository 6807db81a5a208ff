"""What the page tells its own styles and scripts of the product's stock. None of it depends on the language."""

import re

from dealsift_core.page import Page
from dealsift_core.records import Availability
from dealsift_extractor.fields.buy_box import BuyBox

# A whole class name, so "hide-sold-out" and "has-sold-out-sizes" are not one.
_SOLD_OUT_CLASS = re.compile(r"(?:^| )(?:(?:is|product|price|item|pdp)[-_]{1,2})?(?:out-?of-?stock|sold-?out)(?: |$)")
_STATE_FLAG = re.compile(
    r'"(?:(available|isAvailable|availableForSale|inStock|isInStock|in_stock|is_in_stock)'
    r'|soldOut|isSoldOut|sold_out|outOfStock|isOutOfStock|out_of_stock)\\?": ?(true|false)'
)
_STATE_LENGTH = 300_000


def is_classed_sold_out(page: Page, box: BuyBox) -> bool:
    """Whether an element around the name or the price is so named."""
    outline = page.outline
    holders = {holder for anchor in box.anchors for holder in outline.lineage(anchor)}
    return any("out" in (label := outline.label(holder)) and _SOLD_OUT_CLASS.search(label) for holder in holders)


def availability_in_state(page: Page) -> Availability | None:
    """What inline application state says, if all its flags agree: they may be any product's or variant's."""
    said = {
        bool(is_positive) == (value == "true")
        for _, script in page.scripts
        for is_positive, value in _STATE_FLAG.findall(script, 0, _STATE_LENGTH)
    }
    return None if len(said) != 1 else Availability.IN_STOCK if True in said else Availability.OUT_OF_STOCK
