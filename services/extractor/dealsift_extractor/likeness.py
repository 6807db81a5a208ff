"""How alike two names are, in any script."""

import re
from itertools import pairwise

_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_NAME = 300

Pairs = frozenset[tuple[str, str]]


def letter_pairs(text: str) -> Pairs:
    return frozenset(pairwise(_NOT_LETTERS.sub("", text[:_LONGEST_NAME].casefold())))


def covered(part: Pairs, whole: Pairs) -> float:
    """The share of `part` that is also in `whole`."""
    return len(part & whole) / len(part) if part else 0.0


def likeness(first: Pairs, second: Pairs) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first else 0.0
