"""Tiles that lead to a category and name its lowest price, as "Shoes from $19" does."""

import re
from urllib.parse import urlsplit

from dealsift_core.records import Verdict
from dealsift_extractor.listing.drafts import Draft

_CATEGORY = re.compile(r"[/-](?:[ck]ategor\w{1,4}|collections?|departments?)/[^/]+/?$")
_MOST_WORDS = 3


def mark_category_tiles(templates: list[list[Draft]]) -> None:
    """Trips and goods in several sizes have lowest prices too, so the link must also set a tile apart."""
    live = [[card for card in cards if card.verdict is Verdict.PRODUCT and card.url] for cards in templates]
    tiles = [cards for cards in live if cards and all(map(_reads_as_category, cards))]
    if not tiles:
        return
    folders = {_folder(card) for cards in live if len(cards) > 2 and cards not in tiles for card in cards}
    for cards in tiles:
        leads_elsewhere = bool(folders) and folders.isdisjoint(map(_folder, cards))
        for card in cards:
            if leads_elsewhere or _CATEGORY.search(urlsplit(card.url or "").path):
                card.verdict = Verdict.SIDE_MATTER


def _reads_as_category(card: Draft) -> bool:
    """A few words with no number in them, and a lowest price that is not reduced."""
    if card.name is None or card.price is None or "from" not in card.price.cues or card.regular:
        return False
    words = card.name.text.replace(card.price.text, "")
    return len(words.split()) <= _MOST_WORDS + (words != card.name.text) and not any(map(str.isdecimal, words))


def _folder(card: Draft) -> str:
    """The first step of its link's path, if there are more."""
    steps = urlsplit(card.url or "").path.strip("/").split("/")
    return steps[0] if len(steps) > 1 else ""
