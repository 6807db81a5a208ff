"""Labels for a page's blocks, derived from the page's own: nobody has to mark elements."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from dealsift.training.labels import Offer, SavedPage
from dealsift_core.amounts import amounts_between
from dealsift_core.page import Page
from dealsift_core.records import PageKind
from dealsift_extractor.likeness import Pairs, covered, letter_pairs

_NAME_SHOWN = 0.8
_LONGEST_CARD = 2000
# Less text than this beside its amounts, and a block is a price alone, with no name to make it a deal.
_SHORTEST_NAME = 12


def label_blocks(page: Page, saved: SavedPage) -> dict[int, bool | None]:
    """For each element with an amount in it, whether it holds a deal; None where the labels do not tell."""
    outline = page.outline
    priced = _lineages(page, (amount.node for amount in page.amounts))
    # A wrapper with no text of its own is the same block as its parent.
    nodes = sorted(
        node for node in priced if not node or outline.text_length(node) < outline.text_length(outline.parents[node])
    )
    if saved.kind is PageKind.OTHER:
        return dict.fromkeys(nodes, False)
    if saved.kind is PageKind.LISTING and saved.offers:
        return _label_listing(page, saved.offers, nodes)
    # A detail page's recommendations are deals too, and its delivery terms are not: EM tells them apart.
    deals = _lineages(page, main_product(page, saved.prices or frozenset()))
    return {node: True if node in deals else None for node in nodes if _has_room_for_a_name(page, node)}


def _lineages(page: Page, nodes: Iterable[int]) -> set[int]:
    found: set[int] = set()
    for node in nodes:
        while node >= 0 and node not in found:
            found.add(node)
            node = page.outline.parents[node]
    return found


def _has_room_for_a_name(page: Page, node: int) -> bool:
    outline = page.outline
    amounts = amounts_between(page.amounts, outline.starts[node], outline.stops[node])
    return outline.text_length(node) - sum(amount.stop - amount.start for amount in amounts) >= _SHORTEST_NAME


def main_product(page: Page, prices: frozenset[Decimal]) -> list[int]:
    """The smallest element with both a heading and a right price, if there is one."""
    outline = page.outline
    headed = _lineages(page, outline.tagged("h1")) | {0}
    holders = [
        next(node for node in outline.lineage(amount.node) if node in headed)
        for amount in page.amounts
        if amount.value in prices
    ]
    return sorted(holders, key=outline.text_length)[:1]


def find_cards(page: Page, offers: tuple[Offer, ...]) -> set[int]:
    names = defaultdict(list)
    for offer in offers:
        names[offer.price].append(letter_pairs(offer.name))
    cards = (_card(page, amount.node, names[amount.value]) for amount in page.amounts if amount.value in names)
    return {card for card in cards if card is not None}


def _label_listing(page: Page, offers: tuple[Offer, ...], nodes: list[int]) -> dict[int, bool | None]:
    outline, cards, prices = page.outline, find_cards(page, offers), {offer.price for offer in offers}
    deals = _lineages(page, cards)
    doubtful = _lineages(page, (amount.node for amount in page.amounts if amount.value in prices))
    return {
        node: True if node in deals else None if node in doubtful else False
        for node in nodes
        # Whether a card's part is a deal is for the segmenter to say, which keeps name and price together.
        if node in deals or cards.isdisjoint(outline.lineage(node))
    }


def _card(page: Page, price_node: int, names: list[Pairs]) -> int | None:
    """The smallest element around a price that shows one of the names."""
    outline = page.outline
    for node in outline.lineage(price_node):
        if outline.text_length(node) > _LONGEST_CARD:
            break
        text = outline.text_of(node)
        # `letter_pairs` reads no more than a name's length at a time.
        shown = frozenset().union(*(letter_pairs(text[at : at + 250]) for at in range(0, len(text), 200)))
        if any(covered(name, shown) >= _NAME_SHOWN for name in names):
            return node
    return None
