"""Rules on the words beside an amount. A rule is named for its word list in `data/cues`."""

from decimal import Decimal

from dealsift_extractor.fragments import Fragment

OTHER_SUMS = frozenset(
    {"saving", "delivery", "threshold", "instalment", "deposit", "points", "add_on", "total", "lowest", "magnitude"}
)
"""Never the price."""
OTHER_TERMS = frozenset({"unit", "before_tax", "member", "used", "regular", "bulk"})
"""The price only where no plainer one is offered: cheese is sold by the kilo, and trade shops print net prices."""

PLAIN_CUES = frozenset({"current", "from", "with_tax", "pack"})
"""What may be said of the price itself."""
PRICE_CUES = PLAIN_CUES | {"regular"}
"""Themes also call the only price "regular"."""

# As ratios: of a gross price to the net one, and of a former price to the price.
HIGHEST_TAX, MAX_FORMER_RATIO = Decimal("1.28"), 25

_NEAR = 300


def discard_other_sums(fragments: list[Fragment]) -> None:
    for fragment in fragments:
        if fragment.cues:
            fragment.discarded_by += sorted(fragment.cues & OTHER_SUMS)


def discard_other_terms(fragments: list[Fragment]) -> None:
    standing = [fragment for fragment in fragments if not fragment.discarded_by]
    for index, fragment in enumerate(standing):
        for term in sorted(fragment.cues & OTHER_TERMS):
            neighbours = standing[max(index - 6, 0) : index + 7]
            if any(_is_plainer(other, fragment, term) for other in neighbours):
                fragment.discarded_by.append(term)


def _is_plainer(other: Fragment, fragment: Fragment, term: str) -> bool:
    if term in other.cues or other.value == fragment.value or abs(other.start - fragment.start) > _NEAR:
        return False
    match term:
        case "before_tax":
            return fragment.value < other.value <= fragment.value * HIGHEST_TAX
        case "regular":
            return other.value < fragment.value <= other.value * MAX_FORMER_RATIO and not other.cues & OTHER_TERMS
        case "member" | "used":
            return other.value > fragment.value
        case _:
            return not other.cues & OTHER_TERMS
