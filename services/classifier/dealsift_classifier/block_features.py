"""What the block model sees. A block costs the same whatever its size, from the whole body down to one card."""

from bisect import bisect_left

from dealsift_classifier.tokens import Bags, band, words_of
from dealsift_core.outline import Block
from dealsift_core.page import Page

_REACH = 60
_TAGS_READ = 80


class BlockReader:
    def __init__(self, page: Page) -> None:
        self._outline = page.outline
        self._amounts = page.amounts
        self._amount_starts = [amount.start for amount in page.amounts]

    def bags(self, block: Block) -> Bags | None:
        """None for a block with no amount, which cannot hold a deal."""
        outline = self._outline
        start, stop = outline.span(block)
        first = bisect_left(self._amount_starts, start)
        count = bisect_left(self._amount_starts, stop, first) - first
        if not count:
            return None
        amount = self._amounts[first + count // 2]
        text, node = outline.text, amount.node
        tags = outline.tags[max(block.start, node - _TAGS_READ) : min(block.stop, node + _TAGS_READ)]
        alone = band(outline.text_length(node) - amount.stop + amount.start)
        return {
            "words": words_of(text[max(start, amount.start - _REACH) : min(stop, amount.stop + _REACH)]),
            "labels": words_of(f"{outline.label(block.start)} {outline.label(node)}"),
            "shape": {
                f"amounts={band(count)}",
                f"text={band((stop - start) / count)}",
                f"nodes={band((block.stop - block.start) / count)}",
                f"root={outline.tags[block.start]}",
                f"holder={outline.tags[node]}",
                f"beside={alone}",
                f"img={'img' in tags},a={'a' in tags}",
            },
        }
