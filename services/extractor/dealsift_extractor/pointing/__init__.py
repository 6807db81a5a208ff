"""The Wextractor paper's pointing patterns: where a page's price was found, so that the next check looks there."""

from dealsift_extractor.pointing.learning import point_at_price
from dealsift_extractor.pointing.recheck import recheck_price

__all__ = ["point_at_price", "recheck_price"]
