"""What the block model sees. A block costs the same whatever its size, from the whole body down to one card."""

from bisect import bisect_left

from dealsift_classifier.tokens import WORDS, Bags, band, is_english, words_of
from dealsift_core.outline import Block
from dealsift_core.page import Page

_TEXT_REACH = 60
_NODE_REACH = 60
_LABELS_READ = 300
_MANY = 4
_HEADINGS = frozenset({"h1", "h2", "h3", "h4"})


class BlockReader:
    def __init__(self, page: Page) -> None:
        self._outline = page.outline
        self._amounts = page.amounts
        self._amount_starts = page.amount_starts
        self._reads_words = is_english(page)
        self._page_token = f"page_amounts={band(len(page.amounts))}"
        self._labels: dict[tuple[str, str], set[str]] = {}

    def bags(self, block: Block) -> Bags | None:
        """A block is judged by its middle amount and its proportions. None if it has no amount, and so no deal."""
        outline = self._outline
        start, stop = outline.span(block)
        first = bisect_left(self._amount_starts, start)
        count = bisect_left(self._amount_starts, stop, first) - first
        if not count:
            return None
        amount = self._amounts[first + count // 2]
        root, holder = block.start, amount.node
        text = outline.text[max(start, amount.start - _TEXT_REACH) : min(stop, amount.stop + _TEXT_REACH)]
        tags = set(outline.tags[max(root, holder - _NODE_REACH) : min(block.stop, holder + _NODE_REACH)])
        size, lines = min(band(count), _MANY), text.count("\n")
        return {
            WORDS: words_of(text) if self._reads_words else (),
            "labels": self._label_words(root, holder),
            "outer_labels": self._label_words(max(outline.parents[root], 0), max(outline.parents[holder], 0)),
            "proportions": (
                f"amounts={size},text={band((stop - start) // count)}",
                f"amounts={size},nodes={band((block.stop - root) // count)}",
                f"amounts={size},image={'img' in tags},link={'a' in tags}",
                self._page_token,
            ),
            "shape": (
                f"root={outline.tags[root]}",
                f"holder={outline.tags[holder]}",
                f"beside={band(outline.text_length(holder) - amount.stop + amount.start)}",
                f"lines={band(lines)}",
                f"heading={not _HEADINGS.isdisjoint(tags)},control={'button' in tags or 'input' in tags}",
                "zero" if not amount.value else "signed" if amount.sign else "bare",
            ),
        }

    def _label_words(self, first: int, second: int) -> set[str]:
        """The cards of a grid share their class names."""
        key = self._outline.label(first), self._outline.label(second)
        words = self._labels.get(key)
        if words is None:
            words = self._labels[key] = words_of(" ".join(label[:_LABELS_READ] for label in key))
        return words
