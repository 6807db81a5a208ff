"""A re-check: only the stretch of the page that a learnt pattern points at is read."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from dealsift_core.interfaces.extractor import Pointing
from dealsift_core.page import Page
from dealsift_core.records import Product
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.pointing.patterns import Kit, Learnt
from dealsift_extractor.pointing.places import wording_of
from dealsift_extractor.pointing.product import product_at
from dealsift_extractor.pointing.scene import Scene, scene_for
from dealsift_extractor.pointing.taught import Amounts

_MOST_SCENES = 4


class Hit(NamedTuple):
    pattern: str
    scene: Scene
    price: Fragment
    product: Product


def recheck_price(page: Page, stored: list[str]) -> Pointing | None:
    kit = Kit(stored)
    if not (hit := first_hit(page, kit)):
        return None
    own = [each for each in hit.scene.fragments if each is hit.price or "other_product" not in each.discarded_by]
    choices = Amounts(hit.scene.subject, own).choices(hit.price, hit.product.currency)
    return Pointing(hit.product, hit=kit.taught_text or hit.pattern, choices=choices)


def first_hit(page: Page, kit: Kit) -> Hit | None:
    scenes: dict[object, Scene | None] = {}
    for text, pattern in kit.learnt():
        cut = pattern.product, pattern.spots, pattern.reach, pattern.languages, pattern.territories
        if cut not in scenes and len(scenes) < _MOST_SCENES:
            scenes[cut] = scene_for(page, pattern)
        scene = scenes.get(cut)
        if scene and (price := _price_in(scene, pattern)) and (product := _product_in(scene, pattern, price)):
            return Hit(text, scene, price, product)
    return None


def _price_in(scene: Scene, pattern: Learnt) -> Fragment | None:
    """The amount in the place, unless a rule now discards it or a new one competes with it."""
    looks = scene.looks(by_name=pattern.by_name, taught=bool(pattern.serves))
    alike = [fragment for fragment, look in looks.items() if look == pattern.place]
    if pattern.position >= len(alike):
        return None
    price = alike[pattern.position]
    if Counter(scene.rivals(price, looks)) - Counter(pattern.rivals) or (pattern.spots and scene.is_doubtful(price)):
        return None
    return None if pattern.wording and wording_of(scene.subject, price) != pattern.wording else price


def _product_in(scene: Scene, pattern: Learnt, price: Fragment) -> Product | None:
    product = product_at(scene.subject, price, scene.fragments, pattern.confidence)
    if scene.stock(product) != pattern.stock or scene.currency_clues(price, product) != pattern.currency_clues:
        return None
    return replace(product, currency=pattern.currency or None)
