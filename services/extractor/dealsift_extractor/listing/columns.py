"""In a table, the words that say what an amount is stand at the head of its column."""

from itertools import islice, pairwise

from dealsift_core.amounts import amounts_between
from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_extractor.cues import CUES
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing.drafts import Draft

_LONGEST_HEADING = 40
_DEEPEST_IN_CELL = 4


def cell_of(outline: Outline, fragment: Fragment) -> int | None:
    holders = islice(outline.lineage(fragment.node or 0), _DEEPEST_IN_CELL)
    return next((node for node in holders if outline.tags[node] == "td"), None)


def are_in_two_columns(outline: Outline, first: Fragment, second: Fragment) -> bool:
    one, other = cell_of(outline, first), cell_of(outline, second)
    return bool(one and other and one != other and outline.parents[one] == outline.parents[other])


def add_column_cues(page: Page, cards: list[Draft]) -> None:
    outline = page.outline
    cues: dict[int, list[frozenset[str]]] = {}
    for card in cards:
        if len(card.fragments) < 2 or "td" not in outline.tags[card.block.start : card.block.stop]:
            continue
        if not any(are_in_two_columns(outline, *pair) for pair in pairwise(card.fragments)):
            continue
        for fragment in card.fragments:
            if (cell := cell_of(outline, fragment)) is None or (row := outline.parents[cell]) < card.block.start:
                continue
            table, cells = outline.parents[outline.parents[row]], outline.children(row)
            if table not in cues:
                cues[table] = _heading_cues(page, table)
            if len(cues[table]) == len(cells):
                fragment.cues |= cues[table][cells.index(cell)]


def _heading_cues(page: Page, table: int) -> list[frozenset[str]]:
    """For each cell of the first row, what it would mean as a label ahead of an amount."""
    outline, matcher = page.outline, CUES.matcher(page.locale.languages)
    row = outline.tags.index("tr", table)
    if amounts_between(page.amounts, outline.starts[row], outline.stops[row]):
        return []
    headings = (outline.text_of(cell) for cell in outline.children(row))
    found = (matcher.meanings(f"{text}:") if len(text) <= _LONGEST_HEADING else () for text in headings)
    return [frozenset(m.removesuffix(".before") for m in meanings if m.endswith(".before")) for meanings in found]
