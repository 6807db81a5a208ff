"""The regular price: what the page says the product cost before, or costs elsewhere."""

from decimal import Decimal

from dealsift_core.records import Source
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.labels import own_label_meanings
from dealsift_extractor.rules.semantic import MAX_FORMER_RATIO
from dealsift_extractor.subject import Subject

_TOUCHING, _NEAR, _NEAR_IF_NAMED = 12, 120, 400
_STILL_POSSIBLE = frozenset({"struck", "regular", "out_of_bounds"})


def regular_price(subject: Subject, winner: Fragment, fragments: list[Fragment]) -> Decimal | None:
    showings = [f for f in fragments if f.value == winner.value and f.source == Source.TEXT and not f.discarded_by][:10]
    if not showings:
        listed = (offer.list_price for offer in subject.offers if offer.price == winner.value)
        return next((price for price in listed if price and price > winner.value), None)
    savings = {fragment.value for fragment in fragments if "saving" in fragment.cues}
    best, best_score = None, 0.0
    for at, fragment in enumerate(fragments):
        if not _could_be_regular(fragment, winner):
            continue
        distance = min(_distance(fragment, shown) for shown in showings)
        if distance >= (_NEAR_IF_NAMED if "regular" in fragment.cues else _NEAR):
            continue
        if distance > _TOUCHING and _is_anothers(fragment, fragments[max(at - 1, 0) : at + 2]):
            continue
        labels = own_label_meanings(subject.page.outline, fragment)
        evidence = (
            2 * fragment.struck
            + 1.5 * ("regular" in fragment.cues)
            + 1.5 * (fragment.value - winner.value in savings)
            + ("former" in labels or ("ordinary" in labels and distance < 30))
        )
        if evidence and (score := evidence + 2 / (1 + distance / 30)) > best_score:
            best, best_score = fragment.value, score
    return best


def _distance(first: Fragment, second: Fragment) -> int:
    return max(first.start - second.stop, second.start - first.stop)


def _is_anothers(fragment: Fragment, beside: list[Fragment]) -> bool:
    """Whether it stands right beside a lower price, of a bundle or a variant, that is not the winner."""
    return any(
        other.value < fragment.value
        and not other.discarded_by
        and not other.cues - {"current", "from"}
        and _distance(fragment, other) <= _TOUCHING
        for other in beside
    )


def _could_be_regular(fragment: Fragment, winner: Fragment) -> bool:
    return (
        winner.value < fragment.value <= MAX_FORMER_RATIO * winner.value
        and fragment.source == Source.TEXT
        and _STILL_POSSIBLE.issuperset(fragment.discarded_by)
        and (fragment.sign == winner.sign or not (fragment.sign and winner.sign))
    )
