"""Cards that are not the listing's: a menu's, a cart's, a filter's, a banner's."""

import re

from dealsift_core.interfaces.segmenter import style_of
from dealsift_core.outline import Outline
from dealsift_core.records import Verdict
from dealsift_extractor.appearance import Appearance
from dealsift_extractor.listing.drafts import Draft

_FURNITURE_TAGS = frozenset({"header", "footer", "nav", "aside", "dialog", "select"})
_WORD_START = r"(?<![a-z])(?<!to-)(?<!no-)(?<!has-)(?<!with-)"
_FURNITURE_LABEL = re.compile(
    rf"{_WORD_START}(?:navbar|navigation|(?:mega|sub|main)-?menu|(?:mini|side)-?cart|drawer|modal|popup|sidebar"
    r"|facets?|refinements?|recently-?_?viewed|announcement)(?![a-z])"
)
_EDGE_LABEL = re.compile(rf"{_WORD_START}(?:header|footer)(?![a-z])")
_PAGE_EDGE_LABEL = re.compile(r"(?<!\S)(?:(?:site|page|main|global)[-_]?)?(?:header|footer)(?![a-z])")
_FEW = 4


def mark_side_matter(outline: Outline, templates: list[list[Draft]], appearance: Appearance) -> None:
    """Each template is judged against the main one. Where in doubt it stays: many pages have several true grids."""
    live = [[card for card in cards if card.verdict is Verdict.PRODUCT] for cards in templates]
    live = [cards for cards in live if cards]
    if len(live) < 2:
        return
    main = max(live, key=lambda cards: _weight(outline, cards, appearance))
    for cards in live:
        if cards is main:
            continue
        is_banner = _is_banner(outline, cards, main) if len(cards) < _FEW else _is_prose(cards, main)
        for card in cards:
            if is_banner or _is_in_furniture(outline, card, main[len(main) // 2], appearance, size=len(cards)):
                card.verdict = Verdict.SIDE_MATTER


def _weight(outline: Outline, cards: list[Draft], appearance: Appearance) -> float:
    middle = cards[len(cards) // 2]
    weight = float(sum(1 + bool(card.image) + bool(card.url) + card.price_is_set_apart for card in cards))
    if appearance.hider(middle.block.start) is not None:
        weight /= 4
    in_furniture = any(outline.tags[node] in _FURNITURE_TAGS for node in outline.lineage(middle.block.start))
    return weight / 5 if in_furniture else weight


def _is_banner(outline: Outline, cards: list[Draft], main: list[Draft]) -> bool:
    """Whether a few cards lack what the main grid's have."""
    first, model = cards[0], main[len(main) // 2]
    if first.name and model.name and style_of(outline, first.name.node) == style_of(outline, model.name.node):
        siblings = outline.parents[first.block.start] == outline.parents[model.block.start]
        if siblings or "." in style_of(outline, first.name.node):
            return False
    return (
        (bool(model.image) and len(cards) == 1 and not first.image)
        or (bool(model.url) and not any(card.url for card in cards))
        or (model.price_is_set_apart and not any(card.price_is_set_apart for card in cards))
        or (len(cards) == 1 and len({fragment.value for fragment in first.standing}) > 2)
    )


def _is_prose(cards: list[Draft], main: list[Draft]) -> bool:
    """Reviews, questions and news mention sums in sentences, where the shop's cards set theirs apart."""
    return all(card.price_is_set_apart for card in main) and not any(card.price_is_set_apart for card in cards)


def _is_in_furniture(outline: Outline, card: Draft, model: Draft, appearance: Appearance, *, size: int) -> bool:
    """Only wrappers that the main grid is not in count, as the class names of the outer ones say anything."""
    if model.image and model.url and not card.image and not card.url:
        return True
    if not card.image and (hider := appearance.hider(card.block.start)):
        return not outline.contains(hider, model.block.start)
    # Sections have headers and footers too. Only the page's own makes side matter of a full grid.
    edge = _PAGE_EDGE_LABEL if size >= _FEW and card.image and card.url else _EDGE_LABEL
    for node in outline.lineage(card.block.start if size == 1 else outline.parents[card.block.start]):
        if outline.contains(node, model.block.start):
            break
        label = outline.label(node)
        if outline.tags[node] in _FURNITURE_TAGS or _FURNITURE_LABEL.search(label) or edge.search(label):
            return True
    return False
