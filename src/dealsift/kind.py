"""A page's final kind: the classifier's odds, weighed with what the extractor and the segmenter then found."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from math import exp, log, log1p
from pathlib import Path
from typing import Self

from dealsift.listing import SegmentedPage
from dealsift_classifier.bayes import write_json
from dealsift_core.interfaces.classifier import KindOdds
from dealsift_core.interfaces.extractor import MainProduct
from dealsift_core.page import Page
from dealsift_core.records import PageKind, Product

SHIPPED = Path(__file__).parent / "data"
_FILE = "kind_weights.json"

Evidence = dict[str, float]

_NO_PRODUCT = Product()
_LEAST_ODDS = 1e-6
_SURE_PRODUCT, _SURE_OTHER = 0.97, 0.995
_LIKELY_PRODUCT, _SURE_WITHOUT_CARDS = 0.5, 0.98
_FEW_AMOUNTS = 20
_LIKELY_LISTING, _FULL_GRID = 0.8, 10
# The caller's word that a page is a detail page stands while it is at least this likely: by whether the address is
# a home page's, and whether the price stands in a grid of cards.
_TOLD_PRODUCT_ABOVE = {(False, False): 0.01, (False, True): 0.1, (True, False): 0.25, (True, True): 0.95}
_HOME_PAGE = re.compile(r"https?://[^/?#]+(/[a-z]{2}([-_][a-z]{2})?)?/?((index|home)(\.\w+)?)?(#.*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class KindModel:
    """A multinomial logistic regression. Being linear, it follows a classifier that users have trained further."""

    weights: dict[str, list[float]]
    """For each piece of evidence, what it adds to the log-odds of a detail page and of a listing."""

    @classmethod
    def load(cls, model: Path | None = None) -> Self:
        return cls(json.loads(((model or SHIPPED) / _FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        write_json(folder / _FILE, self.weights)

    def odds(self, evidence: Evidence) -> KindOdds:
        product, listing = (
            exp(sum(value * self.weights[name][column] for name, value in evidence.items())) for column in (0, 1)
        )
        total = product + listing + 1
        return KindOdds(product / total, listing / total, 1 / total)


def is_likely_listing(odds: KindOdds, told: PageKind | None) -> bool:
    return told is PageKind.LISTING or (told is None and odds.listing > _LIKELY_LISTING)


def is_full_listing(listing: SegmentedPage) -> bool:
    """Whether a likely listing has so many cards that no reading of it as a detail page could change its kind."""
    return _largest_grid(listing) >= _FULL_GRID


def _largest_grid(listing: SegmentedPage) -> int:
    return max(Counter(card.template for card in listing.cards).values(), default=0)


def foregone_odds(page: Page, odds: KindOdds, main: MainProduct, model: KindModel) -> KindOdds | None:
    """The final odds, if no grid of cards could change the kind, so that the page need not be segmented."""
    product = main.product or _NO_PRODUCT
    has_price = product.price is not None
    if has_price and odds.product > _SURE_PRODUCT:
        return odds
    if not has_price and any(each.in_list and each.offers for each in page.markup.products):
        return None
    if not has_price and odds.other > _SURE_OTHER:
        return odds
    # A search with one result is told only by its card, and so few amounts are quickly segmented.
    if has_price and product.sku is None and len(page.amounts) <= _FEW_AMOUNTS:
        return None
    without_cards = model.odds(all_evidence(page, odds, main, SegmentedPage([], (), None)))
    return without_cards if odds.product > _LIKELY_PRODUCT and without_cards.product > _SURE_WITHOUT_CARDS else None


def judge_kind(
    page: Page, odds: KindOdds, main: MainProduct, listing: SegmentedPage, told: PageKind | None
) -> PageKind:
    if told is PageKind.PRODUCT:
        return PageKind.PRODUCT if _may_be_product(page, odds, main, listing) else PageKind.OTHER
    if told:
        return told
    if odds.other >= odds.product + odds.listing:
        return PageKind.OTHER
    product = main.product or _NO_PRODUCT
    is_in_doubt = product.sku is None or odds.product < _SURE_PRODUCT
    if odds.listing > odds.product or (is_in_doubt and _is_listing_of_one(page, main, listing)):
        return PageKind.LISTING
    return PageKind.PRODUCT


def _is_listing_of_one(page: Page, main: MainProduct, listing: SegmentedPage) -> bool:
    """A search with one result reads like a detail page, but its price is in a pictured card that links elsewhere."""
    if len(listing.cards) != 1 or main.product is None or not _is_in_a_card(main.price_node, listing):
        return False
    card = listing.products[0]
    if card.image is None or card.url in (None, page.url, page.canonical_url) or card.name == main.product.name:
        return False
    return not any(_is_in_a_card(heading, listing) for heading in page.outline.tagged("h1"))


def _may_be_product(page: Page, odds: KindOdds, main: MainProduct, listing: SegmentedPage) -> bool:
    """A withdrawn product often lands on the home page or on its category, whose prices are other products'."""
    product = main.product or _NO_PRODUCT
    at_home = any(_HOME_PAGE.fullmatch(address or "") for address in (page.url, page.canonical_url))
    # A home page may feature a product, but is not titled after it: the caller gave only the site's address.
    at_home = at_home and not (product.sku and product.price and product.name and product.name in page.title)
    # With no price, a sold-out product's page looks much like no deal, and there is no wrong price to give.
    chance = odds.product + (odds.other if product.price is None and not at_home else 0)
    return chance > _TOLD_PRODUCT_ABOVE[at_home, _is_priced_in_grid(main, listing)]


def all_evidence(page: Page, odds: KindOdds, main: MainProduct, listing: SegmentedPage) -> Evidence:
    found = _found_evidence(page, main, listing)
    # Where scripts draw the cards and only markup lists them, the classifier has judged an empty frame.
    unseen = len(listing.products) > 1 and not found["has_price"] and not listing.cards
    return _classifier_evidence(KindOdds(1 / 3, 1 / 3, 1 / 3) if unseen else odds) | found


def _classifier_evidence(odds: KindOdds) -> Evidence:
    other = max(odds.other, _LEAST_ODDS)
    return {
        "product_odds": log(max(odds.product, _LEAST_ODDS) / other),
        "listing_odds": log(max(odds.listing, _LEAST_ODDS) / other),
    }


def _found_evidence(page: Page, main: MainProduct, listing: SegmentedPage) -> Evidence:
    outline, product = page.outline, main.product or _NO_PRODUCT
    cards = listing.cards
    largest_grid = _largest_grid(listing) or len(listing.products)  # A listing that only its markup gives has no cards.
    linked = len({card.url for card in listing.products} - {None, page.address})
    spans = [outline.span(card.block) for card in cards]
    shown = (amount for amount in page.amounts if amount.value == product.price) if product.price else ()
    beside = (outline.text_length(amount.node) - (amount.stop - amount.start) for amount in shown)
    block = main.block if product.price is not None else None
    return {
        "always": 1,
        "has_price": product.price is not None,
        "price_confidence": product.confidence if product.price is not None else 0,
        "text_beside_price": log1p(max(min(beside, default=0), 0)),
        "has_availability": product.availability is not None,
        "has_sku": product.sku is not None,
        "price_in_grid": _is_priced_in_grid(main, listing),
        "cards_beside_price": log1p(sum(block.start <= card.block.start < block.stop for card in cards))
        if block
        else 0,
        "linked_cards": log1p(linked),
        "has_card": bool(listing.products),
        "has_grid": largest_grid > 1,
        "largest_grid": log1p(largest_grid),
        "text_in_cards": (sum(stop - start for start, stop in spans) / (len(outline.text) or 1)) ** 0.5,
        "has_next_page": listing.next_page is not None and bool(listing.products),
    }


def _is_priced_in_grid(main: MainProduct, listing: SegmentedPage) -> bool:
    """Whether what was taken for the main price stands in one of several cards."""
    return len(listing.cards) > 1 and _is_in_a_card(main.price_node, listing)


def _is_in_a_card(node: int | None, listing: SegmentedPage) -> bool:
    return node is not None and any(card.block.start <= node < card.block.stop for card in listing.cards)
