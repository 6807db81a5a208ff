"""The classifier: one Naive Bayes model for pages and one for blocks."""

from pathlib import Path

from dealsift_classifier.bayes import Bayes
from dealsift_classifier.block_features import BlockReader
from dealsift_classifier.page_features import page_bags
from dealsift_core.interfaces.classifier import KindOdds
from dealsift_core.outline import Block
from dealsift_core.page import Page

SHIPPED = Path(__file__).parent / "data"
PAGE_WEIGHTS, BLOCK_WEIGHTS = "page_weights.json", "block_weights.json"


class BayesClassifier:
    def __init__(self, model: Path | None = None) -> None:
        self._pages = Bayes.load((model or SHIPPED) / PAGE_WEIGHTS)
        self._blocks = Bayes.load((model or SHIPPED) / BLOCK_WEIGHTS)

    def classify_page(self, page: Page) -> KindOdds:
        return KindOdds(*self._pages.probabilities(page_bags(page)))

    def classify_blocks(self, page: Page, blocks: list[Block]) -> list[float]:
        found = map(BlockReader(page).bags, blocks)
        return [self._blocks.probabilities(bags)[0] if bags else 0.0 for bags in found]
