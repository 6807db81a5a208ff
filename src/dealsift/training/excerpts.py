"""A labelled page cut down to its core, as one more example of its kind.

Saved pages come from large sites. Without these, a small plain page, or one with no address or markup, is like
nothing that the model has met, and its size would be read as its kind.
"""

from itertools import pairwise
from random import Random

from dealsift.training.block_labels import find_cards, main_product
from dealsift.training.labels import SavedPage
from dealsift_core.errors import NotHtmlError
from dealsift_core.hints import Hints
from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_core.records import PageKind

_LENGTHS = (300, 600, 1500)
_LONGEST = 3000
_CARDS = range(2, 9)


def excerpt_of(page: Page, saved: SavedPage) -> Page | None:
    outline = page.outline
    chance = Random(len(outline.text))
    length, nodes = chance.choice(_LENGTHS), []
    if saved.kind is PageKind.PRODUCT:
        nodes = [_widened(outline, node, length) for node in main_product(page, saved.prices or frozenset())]
    elif saved.kind is PageKind.LISTING:
        nodes = _some_cards(page, saved, chance.choice(_CARDS))
    elif saved.kind is PageKind.OTHER and outline.text:
        start = chance.choice(page.amounts).node if page.amounts else outline.owner_at(len(outline.text) // 2)
        nodes = [_widened(outline, start, length)]
    if not nodes or 0 in nodes or sum(map(outline.text_length, nodes)) > _LONGEST:
        return None
    try:
        return Page(_html(outline, nodes), hints=Hints(locale=page.locale.language))
    except NotHtmlError:  # Stray control characters, which a whole page outweighs.
        return None


def _html(outline: Outline, nodes: list[int]) -> str:
    """The page's heading, then the nodes."""
    headings = [node for node in outline.select("h1")[:1] if not outline.contains(nodes[0], node)]
    parent = outline.tags[outline.parents[nodes[0]]]
    # The parser drops rows and cells that stand in no table.
    opening = "<table>" if parent in ("tbody", "tr") else f"<{parent}>"
    return opening.join("".join(outline.html(outline.block(node)) for node in part) for part in (headings, nodes))


def _widened(outline: Outline, node: int, length: int) -> int:
    """The largest element around the node with no more text than that, or the node itself."""
    while node and outline.text_length(outline.parents[node]) <= length:
        node = outline.parents[node]
    return node


def _some_cards(page: Page, saved: SavedPage, count: int) -> list[int]:
    outline, cards = page.outline, sorted(find_cards(page, saved.offers or ()))
    innermost = [card for card, following in pairwise([*cards, -1]) if not outline.contains(card, following)]
    if len(innermost) < 2:
        return []
    # A card's picture and button often stand outside the smallest element with its name and price.
    grids = {outline.common_ancestor(first, second) for first, second in pairwise(innermost)}
    start = max(len(innermost) - count, 0) // 2
    return [
        next(node for node in outline.lineage(card) if outline.parents[node] in grids)
        for card in innermost[start : start + count]
    ]
