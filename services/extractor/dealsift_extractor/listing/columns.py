"""In a table, the words that say what an amount is stand at the head of its column."""

from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_extractor.cues import CUES
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.listing.drafts import Draft

_LONGEST_HEADING = 40


def cell_of(outline: Outline, card: Draft, fragment: Fragment) -> int | None:
    """The cell that holds an amount, where the card is a row."""
    row = card.block.start
    if outline.tags[row] != "tr":
        return None
    return next((node for node in outline.lineage(fragment.node or 0) if outline.parents[node] == row), None)


def add_column_cues(page: Page, cards: list[Draft]) -> None:
    outline = page.outline
    cues: dict[int, list[frozenset[str]]] = {}
    for card in cards:
        if outline.tags[card.block.start] != "tr" or len(card.fragments) < 2:
            continue
        table, cells = outline.parents[outline.parents[card.block.start]], outline.children(card.block.start)
        if table not in cues:
            cues[table] = _heading_cues(page, table)
        if len(cues[table]) == len(cells):
            for fragment in card.fragments:
                if (cell := cell_of(outline, card, fragment)) is not None:
                    fragment.cues |= cues[table][cells.index(cell)]


def _heading_cues(page: Page, table: int) -> list[frozenset[str]]:
    """For each cell of the first row, what it would mean as a label ahead of an amount."""
    outline, matcher = page.outline, CUES.matcher(page.locale.languages)
    row = outline.tags.index("tr", table)
    headings = (outline.text_of(cell) for cell in outline.children(row))
    found = (matcher.meanings(f"{text}:") if len(text) <= _LONGEST_HEADING else () for text in headings)
    return [frozenset(m.removesuffix(".before") for m in meanings if m.endswith(".before")) for meanings in found]
