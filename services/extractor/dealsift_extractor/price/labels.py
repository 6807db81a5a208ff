"""What the class names around an amount say of it."""

from functools import lru_cache
from pathlib import Path

from dealsift_core.outline import Outline
from dealsift_core.vocabulary import Vocabulary
from dealsift_extractor.fragments import Fragment

_LABELS = Vocabulary(Path(__file__).parent.parent / "data/labels.ini")
_LONGEST_LABEL = 200


@lru_cache(maxsize=4096)
def _meanings(label: str) -> frozenset[str]:
    return _LABELS.matcher().meanings(label)


def label_meanings(outline: Outline, node: int) -> frozenset[str]:
    return _meanings(outline.label(node)[:_LONGEST_LABEL])


def own_label_meanings(outline: Outline, fragment: Fragment) -> frozenset[str]:
    """Of the elements that hold the amount and no more than a word besides."""
    meanings: frozenset[str] = frozenset()
    for holder in outline.lineage(fragment.node or 0):
        if outline.text_length(holder) > 2 * (fragment.stop - fragment.start) and holder != fragment.node:
            break
        meanings |= label_meanings(outline, holder)
    return meanings
