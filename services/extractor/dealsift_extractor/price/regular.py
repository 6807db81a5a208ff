"""The regular price: what the page says the product cost before, or costs elsewhere."""

from decimal import Decimal

from dealsift_core.records import Source
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.labels import own_label_meanings
from dealsift_extractor.subject import Subject

_NEAR = 160
_STILL_POSSIBLE = frozenset({"struck", "regular", "repeated", "out_of_bounds"})
_MAX_RATIO = 20


def regular_price(subject: Subject, winner: Fragment, fragments: list[Fragment]) -> Decimal | None:
    showings = [f for f in fragments if f.value == winner.value and f.source == Source.TEXT and not f.discarded_by][:10]
    if not showings:
        listed = (offer.list_price for offer in subject.offers if offer.price == winner.value)
        return next((price for price in listed if price and price > winner.value), None)
    savings = {fragment.value for fragment in fragments if "saving" in fragment.cues}
    best, best_score = None, 0.0
    for fragment in fragments:
        if not _could_be_regular(fragment, winner):
            continue
        distance = min(max(fragment.start - shown.stop, shown.start - fragment.stop) for shown in showings)
        if distance >= _NEAR:
            continue
        labels = own_label_meanings(subject.page.outline, fragment)
        evidence = (
            2 * fragment.struck
            + 1.5 * ("regular" in fragment.cues)
            + 1.5 * (fragment.value - winner.value in savings)
            + ("former" in labels or ("ordinary" in labels and distance < 30))
        )
        if evidence and (score := evidence + 2 * (1 - distance / _NEAR)) > best_score:
            best, best_score = fragment.value, score
    return best


def _could_be_regular(fragment: Fragment, winner: Fragment) -> bool:
    return (
        winner.value < fragment.value <= _MAX_RATIO * winner.value
        and fragment.source == Source.TEXT
        and _STILL_POSSIBLE.issuperset(fragment.discarded_by)
        and (fragment.sign == winner.sign or not (fragment.sign and winner.sign))
    )
