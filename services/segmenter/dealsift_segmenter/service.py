"""Recursive localization: split on the longest frequent pattern, classify each block, descend into the deals."""

from collections import defaultdict
from statistics import fmean

from dealsift_core.interfaces.classifier import Classifier
from dealsift_core.interfaces.segmenter import SegmentNode
from dealsift_core.page import Page
from dealsift_core.records import Verdict
from dealsift_segmenter.splitting import Part, Splitter
from dealsift_segmenter.survey import Survey

# A wrong "no deal" high in the tree loses everything below it, so the bar rises towards the leaves.
_DESCEND_ABOVE = 0.001
_CARD_ABOVE = 0.002
_LONE_CARD_ABOVE = 0.1


class PatternSegmenter:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    def segment(self, page: Page) -> list[SegmentNode]:
        """Split the page until each deal block holds one product."""
        body = page.outline.block(0)
        if not page.amounts:
            return [SegmentNode(body, None, Verdict.NO_DEAL, 0.0)]
        survey = Survey(page)
        splitter = Splitter(survey)
        nodes: list[SegmentNode] = []
        templates: dict[object, int] = {}
        level: list[tuple[int | None, Part]] = [(None, Part(body, True))]
        while level:
            splits = [splitter.split(part) if part.priced else [] for _, part in level]
            cards = [None if parts else splitter.as_card(part) for (_, part), parts in zip(level, splits, strict=True)]
            shown = [card or part for (_, part), card in zip(level, cards, strict=True)]
            odds = self._classify(page, survey, shown)
            votes = _grid_votes(cards, odds)
            below: list[tuple[int | None, Part]] = []
            for (parent, part), parts, card, odd in zip(level, splits, cards, odds, strict=True):
                block, verdict, template = part.block, Verdict.NO_DEAL, None
                if parts and odd > _DESCEND_ABOVE:
                    verdict = Verdict.SPLIT
                    below += ((len(nodes), inner) for inner in parts)
                elif card and (votes[card.grid.style] > _CARD_ABOVE if card.grid else odd > _LONE_CARD_ABOVE):
                    block, verdict = card.block, Verdict.PRODUCT
                    template = templates.setdefault(card.grid.style if card.grid else card.block, len(templates))
                nodes.append(SegmentNode(block, parent, verdict, odd, template))
            level = below
        return nodes

    def _classify(self, page: Page, survey: Survey, parts: list[Part]) -> list[float]:
        """One call for a whole level. A block with no amount is no deal, and is not asked about."""
        blocks = [survey.asked_block(part.block) for part in parts if part.priced]
        odds = iter(self._classifier.classify_blocks(page, blocks) if blocks else ())
        return [next(odds) if part.priced else 0.0 for part in parts]


def _grid_votes(cards: list[Part | None], odds: list[float]) -> dict[str, float]:
    """The cards of one pattern stand or fall together, so that one odd name does not lose its product."""
    by_style = defaultdict(list)
    for card, odd in zip(cards, odds, strict=True):
        if card and card.grid and card.priced:
            by_style[card.grid.style].append(odd)
    return defaultdict(float, {style: fmean(found) for style, found in by_style.items()})
