"""Splitting one block into its parts, or finding that it holds one product at most."""

from dataclasses import dataclass

from dealsift_core.outline import Block
from dealsift_segmenter.grids import Evidence, Grid, find_grid
from dealsift_segmenter.survey import Survey

_LONGEST_LONE_CARD = 700
_MOST_VARIANTS = 8


@dataclass(frozen=True, slots=True)
class Part:
    block: Block
    priced: bool
    grid: Grid | None = None
    """The grid of which it is a card."""


class Splitter:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._outline = survey.outline
        self._grids: dict[int, Grid] = {}
        self._strongest: dict[int, Grid] = {}
        """The strongest grid at or below each node: a block is split only on the way to one."""
        for node in sorted(survey.priced, reverse=True):
            below = survey.priced[node]
            found = [self._strongest[child] for child in below if child in self._strongest]
            if len(below) > 1 and (grid := find_grid(survey, node)):
                self._grids[node] = grid
                found.append(grid)
            if found:
                self._strongest[node] = max(found, key=lambda grid: grid.strength)
        self._by_card_style = {grid.style.partition(" > ")[2]: grid for grid in self._grids.values()}

    def split(self, part: Part) -> list[Part]:
        """The parts at the shallowest level where the block's amounts part ways; none if it is a leaf."""
        roots = self._outline.roots(part.block)
        priced = [root for root in roots if root in self._survey.priced]
        inner = [self._strongest[root] for root in priced if root in self._strongest]
        if part.grid and all(self._are_variants(grid, part) for grid in inner):
            return []
        if not inner and self._is_one_offer(part.block, priced[0]):
            return []
        if len(roots) > 1:
            return self._row(roots, None)
        fork = self._survey.fork(roots[0])
        if not self._survey.priced[fork]:
            return []
        return self._around(roots[0], fork, self._row(self._outline.children(fork), self._grids.get(fork)))

    def as_card(self, part: Part) -> Part | None:
        """A leaf without the page furniture around its offer, or None if it has no name."""
        outline, survey = self._outline, self._survey
        if outline.ends[part.block.start] != part.block.stop or not part.priced:
            return part
        node = part.block.start
        # A row's or a section's only card belongs with the cards of the full ones.
        while len(below := survey.priced[node]) == 1 and (part.grid is None or self._is_row(part.grid)):
            node = below[0]
            grid = self._by_card_style.get(style) if "." in (style := survey.style(node)) else None
            if grid and not self._is_row(grid) and survey.title(outline.block(node)) is not None:
                return Part(outline.block(node), True, grid)
        if part.grid:
            return part
        card = None
        for node in outline.lineage(survey.fork(part.block.start)):
            if node < part.block.start or (card and outline.text_length(node) > _LONGEST_LONE_CARD):
                break
            block = outline.block(node)
            if survey.title(block) is not None:
                if survey.first("img", block) is not None:
                    return Part(block, True)
                card = card or Part(block, True)
        return card

    def _is_row(self, grid: Grid) -> bool:
        inner = self._strongest.get(grid.cards[0].start)
        return inner is not None and inner.evidence >= grid.evidence

    def _are_variants(self, inner: Grid, card: Part) -> bool:
        """Whether a pattern inside a card lists its sizes, formats or sellers, where a section's lists products."""
        outer = card.grid
        if outer is None or inner.evidence >= outer.evidence:
            return False
        if len(outer.cards) < 3 and inner.evidence is Evidence.TITLES:
            return False
        title = self._survey.title(card.block)
        if title is None or inner.cards[0].start <= title < inner.cards[-1].stop:
            return False
        if outer.evidence is Evidence.PICTURES:
            return len(inner.cards) <= max(_MOST_VARIANTS, len(outer.cards))
        return self._survey.first("a", Block(card.block.start, inner.cards[0].start)) is not None

    def _is_one_offer(self, block: Block, root: int) -> bool:
        """Whether a block with no pattern in it is small, and has no two parts that could each be a card."""
        outline, survey = self._outline, self._survey
        fork = survey.fork(root)
        if outline.text_length(fork) > _LONGEST_LONE_CARD:
            return False
        parts = map(outline.block, survey.priced[fork])
        return sum(bool(survey.first("img", part) and survey.title(part)) for part in parts) < 2

    def _row(self, row: list[int], grid: Grid | None) -> list[Part]:
        """The pattern's occurrences, and what stands between them as blocks of its own."""
        outline, survey = self._outline, self._survey
        cards = {card.start: card for card in grid.cards} if grid else {}
        first = grid.cards[0] if grid else None
        style = survey.style(first.start) if first and outline.ends[first.start] == first.stop else None
        parts: list[Part] = []
        for node in row:
            if parts and node < parts[-1].block.stop:
                continue
            block = outline.block(node)
            if node in cards:
                parts.append(Part(cards[node], True, grid))
            elif node in survey.priced:
                parts.append(Part(block, True))
            elif not outline.text_length(node):
                continue
            elif style and survey.style(node) == style:
                parts.append(Part(block, False, grid))  # It may say why it has no price.
            elif parts and not parts[-1].priced and not parts[-1].grid:
                parts[-1] = Part(Block(parts[-1].block.start, block.stop), False)
            else:
                parts.append(Part(block, False))
        return parts

    def _around(self, root: int, fork: int, parts: list[Part]) -> list[Part]:
        """Add the text that the descent from the root to the fork passed by."""
        outline, before, after = self._outline, [], []
        while fork != root:
            parent = outline.parents[fork]
            if outline.starts[fork] > outline.starts[parent] and fork > parent + 1:
                before.append(Part(Block(parent + 1, fork), False))
            if outline.stops[fork] < outline.stops[parent] and outline.ends[fork] < outline.ends[parent]:
                after.append(Part(Block(outline.ends[fork], outline.ends[parent]), False))
            fork = parent
        return [*reversed(before), *parts, *after]
