"""Fitting the price ranker to labelled detail pages. Needs the training extra."""

from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar

from dealsift_core.page import Page
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.choice import describe
from dealsift_extractor.price.features import Features
from dealsift_extractor.price.gathering import gather
from dealsift_extractor.price.generated import generated_pages
from dealsift_extractor.price.ranker import Ranker
from dealsift_extractor.subject import Subject

Vector = NDArray[np.float64]

# Chosen by cross-validation by site: how far a weight starts in its known direction, and how hard it is held there.
_PRIOR, _STIFFNESS, _SPREAD_FLOOR = 0.5, 10.0, 0.3
_GENERATED = 600
_BUY_BOX = 200
_WORD_FEATURES = ("cue_", "label_", "region_", "price_label", "is_itemprop")
# Known without data, and so not left to a few hundred pages to teach.
_RAISING = """is_markup_price is_lead_markup_price is_selected_variant is_in_summary times_shown times_unprinted
    has_sign price_label is_itemprop_price label_selling label_large cue_current cue_with_tax cue_named region_buy_box
    region_chosen in_emphasis beside_former_price beside_aside page_has_buy_button"""
_LOWERING = """is_markup_list_price also_former also_other_sum value_rank heading_distance heading_area
    button_distance button_area shares_only_the_page label_former label_aside region_furniture region_prose
    region_carousel region_aside in_page_furniture in_link in_small_print words_before words_after element_words
    start_tag_values is_signed_change cue_instalment in_choice cue_per is_hidden is_bracketed has_odd_sign cue_regular
    cue_member cue_used cue_unit cue_before_tax beside_much_higher_price"""
_DIRECTIONS = dict.fromkeys(_RAISING.split(), 1) | dict.fromkeys(_LOWERING.split(), -1)


@dataclass(frozen=True, slots=True)
class Reading:
    """The surviving fragments of one page, or of an altered copy of it."""

    right: list[bool]
    described: list[Features]
    weight: float


@dataclass(frozen=True, slots=True)
class Example:
    site: str
    readings: list[Reading]
    """The page as it is, then its altered copies."""


def price_example(page: Page, site: str, prices: Set[Decimal]) -> Example:
    """`prices` is every right answer: none, if the page has no main price.

    Few real pages lack a price, and most of those at hand have markup and words that we know. Altered copies
    teach what to do without each.
    """
    subject, unmarked = Subject(page), Subject(page)
    unmarked.marked = []
    plain = _reading(subject, gather(subject), prices, 1.0)
    fragments = gather(unmarked)
    bare = _reading(unmarked, fragments, prices, 0.5)
    foreign = replace(bare, described=[_without_words(features) for features in bare.described], weight=0.25)
    own = [fragment for fragment in fragments if fragment.value in prices and fragment.node is not None]
    rest = [f for f in fragments if f.value not in prices and all(abs(f.start - o.start) > _BUY_BOX for o in own[:9])]
    return Example(site, [plain, bare, foreign, _reading(unmarked, rest, frozenset(), 0.25)])


def _reading(subject: Subject, fragments: list[Fragment], prices: Set[Decimal], weight: float) -> Reading:
    described = describe(subject, fragments)
    return Reading([fragment.value in prices for fragment in described], list(described.values()), weight)


def _without_words(features: Features) -> Features:
    """As on a page with generated class names, in a language that has no word lists."""
    return {name: value for name, value in features.items() if not name.startswith(_WORD_FEATURES)}


@cache
def generated_examples() -> list[Example]:
    examples = []
    for made in generated_pages(_GENERATED, seed=0):
        subject = Subject(Page(made.html, url=made.url))
        prices = {made.price} if made.price else set()
        examples.append(Example(made.locale, [_reading(subject, gather(subject), prices, 0.2)]))
    return examples


def fit_ranker(examples: Iterable[Example], start: Ranker | None = None) -> Ranker:
    """With `start`, its weights are what is believed before the examples are seen, so a few of them do no harm."""
    examples = list(examples)
    everything = examples + generated_examples()
    pages = Counter(example.site for example in everything)
    # A site with many pages must not teach its template as a law.
    weighted = [(r, r.weight * pages[example.site] ** -0.5) for example in everything for r in example.readings]
    names = sorted({name for reading, _ in weighted for features in reading.described for name in features})
    choices = _Choices(names, weighted)
    directions = np.array([_DIRECTIONS.get(name, 0) for name in names])
    spread = choices.rows.std(axis=0) + _SPREAD_FLOOR
    prior = np.array([start.weights.get(name, 0.0) for name in names]) if start else _PRIOR * directions / spread

    def penalised(parameters: Vector) -> tuple[float, Vector]:
        weights = parameters[1:]
        loss, slopes = choices.loss(parameters[0] + choices.rows @ weights)
        pull = _STIFFNESS * spread**2 * (weights - prior)
        return loss + pull @ (weights - prior) / 2, np.append(slopes.sum(), choices.rows.T @ slopes + pull)

    bounds = [(None, None), *((0 if sign > 0 else None, 0 if sign < 0 else None) for sign in directions)]
    bias, *weights = minimize(
        penalised,
        np.append(0.0, prior),
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        options={"ftol": 1e-14, "maxcor": 50},
    ).x.tolist()
    # The altered copies make "no price" commoner than it is, so the bias is set again on the real pages alone.
    real = _Choices(names, [(example.readings[0], 1.0) for example in examples])
    scores, believed = real.rows @ np.array(weights), start.bias if start else bias
    bias = minimize_scalar(lambda shift: real.loss(scores + shift)[0] + (shift - believed) ** 2 / 2).x
    return Ranker(round(float(bias), 2), {name: round(w, 2) + 0.0 for name, w in zip(names, weights, strict=True)})


class _Choices:
    """Pages as choices among their fragments and "none". Any showing of a right value is a right choice."""

    def __init__(self, names: list[str], weighted: list[tuple[Reading, float]]) -> None:
        described = [features for reading, _ in weighted for features in reading.described]
        self.rows = np.array([[f.get(name, 0) for name in names] for f in described], float).reshape(-1, len(names))
        self._right = np.array([right for reading, _ in weighted for right in reading.right], float)
        self._pages = np.repeat(np.arange(len(weighted)), [len(reading.right) for reading, _ in weighted])
        self._weights = np.array([weight for _, weight in weighted])
        self._none_is_right = np.array([not any(reading.right) for reading, _ in weighted])

    def loss(self, scores: Vector) -> tuple[float, Vector]:
        """The negative log-likelihood, and its slope at each score."""
        pages, odds = self._pages, np.exp(np.clip(scores, -200, 200))
        total = 1 + np.bincount(pages, odds, len(self._weights))
        right = self._none_is_right + np.bincount(pages, odds * self._right, len(self._weights))
        slopes = self._weights[pages] * odds * (1 / total[pages] - self._right / right[pages])
        return float(self._weights @ np.log(total / right)), slopes
