"""Fitting the price ranker to labelled detail pages. Needs the training extra."""

import zlib
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import log

from dealsift_core.page import Page
from dealsift_core.tree_fitting import fit_trees
from dealsift_core.trees import Trees
from dealsift_extractor.price.choice import describe
from dealsift_extractor.price.features import Features
from dealsift_extractor.price.gathering import gather
from dealsift_extractor.price.ranker import Calibration, Ranker, as_rows, best_by_value, log_odds
from dealsift_extractor.subject import Subject

_FOLDS = 5
# Known without data, and so not left to a few hundred pages to teach.
_RAISING = """is_markup_price is_lead_markup_price is_selected_variant is_in_summary times_shown times_unprinted
    has_sign price_label is_itemprop_price label_selling label_large cue_current cue_with_tax cue_named region_buy_box
    region_chosen in_emphasis beside_former_price beside_aside page_has_buy_button"""
_LOWERING = """is_markup_list_price also_former also_other_sum value_rank heading_distance heading_area button_distance
    button_area shares_only_the_page label_former label_aside region_furniture region_prose region_carousel region_aside
    in_page_furniture in_link in_small_print words_before words_after element_words start_tag_values is_signed_change
    is_bracketed has_odd_sign cue_regular cue_member cue_used cue_unit cue_before_tax beside_much_higher_price"""
_DIRECTIONS = dict.fromkeys(_RAISING.split(), 1) | dict.fromkeys(_LOWERING.split(), -1)


@dataclass(frozen=True, slots=True)
class Example:
    """One page's surviving fragments."""

    site: str
    prices: Set[Decimal]
    values: list[Decimal]
    described: list[Features]


def price_example(page: Page, site: str, prices: Set[Decimal]) -> Example:
    """`prices` is every right answer: none, if the page has no main price."""
    subject = Subject(page)
    described = describe(subject, gather(subject))
    return Example(site, prices, [fragment.value for fragment in described], list(described.values()))


def fit_ranker(examples: Iterable[Example]) -> Ranker:
    examples = [example for example in examples if example.values]
    held_out = []
    for fold in range(_FOLDS):
        trees = _fit([example for example in examples if _fold(example) != fold])
        held_out += [
            (example.prices, best_by_value(example.values, log_odds(trees, example.described)))
            for example in examples
            if _fold(example) == fold
        ]
    return Ranker(_fit(examples), _calibrate(held_out))


def _fold(example: Example) -> int:
    return zlib.crc32(example.site.encode()) % _FOLDS


def _fit(examples: list[Example]) -> Trees:
    described = [features for example in examples for features in example.described]
    names = tuple(sorted({name for features in described for name in features}))
    pages = Counter(example.site for example in examples)
    return fit_trees(
        names,
        as_rows(names, described),
        [value in example.prices for example in examples for value in example.values],
        # A site with many pages must not teach its template as a law.
        weights=[pages[example.site] ** -0.5 for example in examples for _ in example.values],
        directions=_DIRECTIONS,
    )


def _calibrate(held_out: list[tuple[Set[Decimal], dict[Decimal, float]]]) -> Calibration:
    def loss(calibration: Calibration) -> float:
        total = 0.0
        for prices, odds in held_out:
            chances = calibration.probabilities(odds)
            right = [chance for value, chance in chances.items() if value in prices]
            total -= log(max(sum(right) if right else 1 - sum(chances.values()), 1e-9))
        return total

    grid = product(range(5, 21), range(-20, 5))
    return min((Calibration(sharpness / 10, none_odds / 4) for sharpness, none_odds in grid), key=loss)
