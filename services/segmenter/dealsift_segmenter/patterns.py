"""The longest frequent pattern in a row of siblings."""

from collections import defaultdict
from collections.abc import Hashable, Sequence, Set
from itertools import pairwise

MAX_PATTERN_LENGTH = 12


def longest_frequent_pattern(symbols: Sequence[Hashable], required: Set[int] | None = None) -> list[range]:
    """The occurrences of the pattern that covers most of the row, or none.

    A pattern occurs at least twice without overlap and is not itself a repeat. With `required`, only occurrences
    that take in one of those positions count.
    """
    best: list[range] = []
    covered = 0
    required = set(range(len(symbols))) if required is None else required
    starts: set[int] = set()
    numbers: dict[Hashable, int] = {}
    row = tuple(numbers.setdefault(symbol, len(numbers)) for symbol in symbols)  # Numbers are quicker to hash.
    for length in range(1, min(len(symbols) // 2, MAX_PATTERN_LENGTH) + 1):
        found: dict[tuple[Hashable, ...], list[range]] = defaultdict(list)
        starts.update(position - length + 1 for position in required)
        for start in sorted(starts):
            if 0 <= start <= len(row) - length:
                earlier = found[row[start : start + length]]
                if not earlier or earlier[-1].stop <= start:
                    earlier.append(range(start, start + length))
        for pattern, places in found.items():
            if len(places) > 1 and len(places) * length > covered and not _is_repeat(pattern):
                best, covered = places, len(places) * length
        if covered == len(symbols):
            break
    return best


def _is_repeat(pattern: tuple[Hashable, ...]) -> bool:
    size = len(pattern)
    return any(size % unit == 0 and pattern[unit:] == pattern[:-unit] for unit in range(1, size // 2 + 1))


def runs_opened_by(opener: Hashable, symbols: Sequence[Hashable]) -> list[range]:
    """The occurrences of a pattern with optional parts: each runs from one opening symbol to the next."""
    starts = [position for position, symbol in enumerate(symbols) if symbol == opener]
    runs = [range(start, stop) for start, stop in pairwise(starts)]
    if runs:
        # Nothing closes the last one, so it ends at the first symbol that no other holds.
        known = set(symbols[starts[0] : starts[-1]])
        stop = starts[-1] + 1
        while stop < len(symbols) and symbols[stop] in known:
            stop += 1
        runs.append(range(starts[-1], stop))
    return runs
