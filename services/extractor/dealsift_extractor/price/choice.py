"""The main price: found, none or ambiguous, and why."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from dealsift_core.records import PriceStatus, Source
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.features import Features, Scene
from dealsift_extractor.price.gathering import gather
from dealsift_extractor.price.ranker import Ranker
from dealsift_extractor.subject import Subject

# A wrong price is worse than none: the winner must be likelier than all other readings together.
_SURE = 0.5
_CLOSE = 0.55
_MAX_RANKED = 40

_REASONS = {
    "is_selected_variant": "it is the selected variant's price",
    "is_markup_price": "the markup states it",
    "price_label": "it stands in a price element",
    "cue_current": "the words beside it call it the price",
    "label_selling": "its element is named as the selling price",
    "beside_former_price": "it stands beside a higher, former price",
    "is_in_summary": "the page's title or description repeats it",
    "from_attribute": "an attribute holds it, and the text shows no price",
    "from_script": "the page's inline data holds it, and the text shows no price",
}


@dataclass(frozen=True, slots=True)
class Choice:
    status: PriceStatus
    winner: Fragment | None
    confidence: float
    fragments: list[Fragment]
    scores: dict[Fragment, float]
    """For each survivor, the probability that its value is the price."""
    reasons: tuple[str, ...]


def describe(subject: Subject, fragments: list[Fragment]) -> dict[Fragment, Features]:
    """The features of each survivor; of very many, those nearest the heading."""
    standing = [fragment for fragment in fragments if not fragment.discarded_by]
    if not standing:
        return {}
    scene = Scene(subject, fragments)
    standing.sort(key=lambda fragment: scene.remoteness(fragment) if fragment.source == Source.TEXT else 0)
    return {fragment: scene.features(fragment) for fragment in standing[:_MAX_RANKED]}


def decide(chances: list[float]) -> PriceStatus:
    first, second, *_ = [*sorted(chances, reverse=True), 0.0, 0.0]
    if first >= _SURE and second < _CLOSE * first:
        return PriceStatus.FOUND
    return PriceStatus.AMBIGUOUS if sum(chances) >= _SURE else PriceStatus.NONE


def choose_price(subject: Subject, ranker: Ranker) -> Choice:
    fragments = gather(subject)
    described = describe(subject, fragments)
    odds = dict(zip(described, ranker.chances(list(described.values())), strict=True))
    chances: dict[Decimal, float] = defaultdict(float)
    for fragment, chance in odds.items():
        chances[fragment.value] += chance
    status, winner = decide(list(chances.values())), None
    if status == PriceStatus.FOUND:
        # The printed copy of the value, if there is one: it has a sign, a place and neighbours.
        winner = max(odds, key=lambda f: (chances[f.value], f.source == Source.TEXT, odds[f]))
    scores = {fragment: round(chances[fragment.value], 4) for fragment in odds}
    reasons = _reasons(described[winner], rivals=len(chances) - 1) if winner else ()
    return Choice(status, winner, scores[winner] if winner else 0.0, fragments, scores, reasons)


def _reasons(features: Features, *, rivals: int) -> tuple[str, ...]:
    reasons = [reason for name, reason in _REASONS.items() if features.get(name, 0) > 0]
    if features["page_has_heading"] and features["value_rank"] == 0 and rivals:
        reasons.append("it is the nearest to the product's name")
    if features["times_shown"] > 1:
        reasons.append("the page shows it more than once")
    if rivals:
        return (*reasons, f"it outscored {rivals} other value{'s' * (rivals > 1)}")
    return (*reasons, "no other value survived the rules")
