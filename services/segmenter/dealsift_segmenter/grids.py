"""Grids: rows of siblings in which a pattern repeats, and each occurrence has a name and an amount."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

from dealsift_core.outline import Block
from dealsift_segmenter.patterns import longest_frequent_pattern, runs_opened_by
from dealsift_segmenter.survey import Survey

_SAMPLE = 5
_MAX_OPENERS = 6
_CELLS = frozenset({"td", "th"})


class Evidence(IntEnum):
    """What shows that the occurrences are different products."""

    WORDS = 1
    TITLES = 2
    PICTURES = 3


@dataclass(frozen=True, slots=True)
class Grid:
    evidence: Evidence
    cards: list[Block]
    style: str

    @property
    def strength(self) -> tuple[Evidence, int]:
        return self.evidence, len(self.cards)


def find_grid(survey: Survey, parent: int) -> Grid | None:
    """The pattern among a node's children, if its occurrences look like different products."""
    priced = survey.priced[parent]
    outline = survey.outline
    if len(priced) == 2 and survey.title(outline.block(parent)) is None and outline.text_length(parent) < 80:
        return None  # The commonest fork by far: an old and a new price.
    single = _grid(survey, _alike(survey, priced))
    if single and single.evidence is Evidence.PICTURES and survey.title(single.cards[0]) is not None:
        return single
    runs = _grid(survey, _runs(survey, parent))
    if runs and (not single or _names_stand_apart(survey, runs, single)):
        return runs
    return single


def _alike(survey: Survey, priced: list[int]) -> list[Block]:
    """The occurrences of a pattern of length one: most cards are one element each."""
    tags = survey.outline.tags
    tag = Counter(tags[node] for node in priced).most_common(1)[0][0]
    nodes = [node for node in priced if tags[node] == tag]
    classes = [set((survey.outline.attr(node, "class") or "").split()) or {""} for node in nodes]
    shared, count = Counter(name for names in classes for name in sorted(names)).most_common(1)[0]
    # Striped rows and generated class names share no class, or only by halves.
    if len(nodes) < 4 or count > 0.7 * len(nodes):
        nodes = [node for node, names in zip(nodes, classes, strict=True) if shared in names]
    return [survey.outline.block(node) for node in nodes]


def _runs(survey: Survey, parent: int) -> list[Block]:
    """The occurrences of a pattern that spans siblings, such as `dt dd` or `h3 p span`."""
    outline = survey.outline
    row = outline.children(parent)
    priced = {position for position, node in enumerate(row) if node in survey.priced}
    if len(row) - len(priced) < 2:
        return []
    symbols = [(outline.tags[node], node in survey.priced, outline.text_length(node) > 0) for node in row]
    options = [longest_frequent_pattern(symbols, priced)]
    styled = [(survey.style(node), *symbol) for node, symbol in zip(row, symbols, strict=True)]
    openers = dict.fromkeys(reversed(styled[: min(priced) + 1]))
    options += [runs_opened_by(opener, styled) for opener in list(openers)[:_MAX_OPENERS]]

    def is_whole(run: range) -> bool:
        return not priced.isdisjoint(run) and any(symbols[at][2] and at not in priced for at in run)

    options = [[run for run in runs if is_whole(run)] for runs in options]
    best = max(options, key=lambda runs: (len(runs), sum(map(len, runs)), -runs[0].start if runs else 0))
    return [Block(row[run.start], outline.ends[row[run.stop - 1]]) for run in best]


def _names_stand_apart(survey: Survey, runs: Grid, single: Grid) -> bool:
    """Whether the siblings beside the priced elements hold their names, and are not just cards without a price."""
    if len(runs.cards) < 0.8 * len(single.cards) and single.evidence > Evidence.WORDS:
        return False
    if runs.evidence != single.evidence:
        return runs.evidence > single.evidence
    run = runs.cards[0]
    title, own = survey.title(run), survey.title(single.cards[0])
    if title is None or title == own:
        return single.evidence is Evidence.WORDS and survey.outline.tags[run.start] == "dt"
    return own is None or survey.outline.tags[own] == "a"


def _grid(survey: Survey, cards: list[Block]) -> Grid | None:
    if len(cards) < 2 or not (evidence := _evidence(survey, cards[:: max(len(cards) // _SAMPLE, 1)])):
        return None
    first = cards[len(cards) // 2].start
    return Grid(evidence, cards, f"{survey.style(survey.outline.parents[first])} > {survey.style(first)}")


def _evidence(survey: Survey, sample: list[Block]) -> Evidence | None:
    outline = survey.outline
    named = [card for card in sample if survey.has_words(card)]
    pictures = {survey.pictures(card) for card in sample} - {()}
    enough = max(2, (len(sample) + 1) // 2)
    if len(sample) == 2 and _lead_to_one_page(survey, *sample):
        return None
    if len(pictures) >= enough and (len(named) >= enough or len(sample) > 2):
        return Evidence.PICTURES
    if len({survey.own_words(card) for card in named} - {None}) < enough:
        return None
    titled = [card for card in named if survey.title(card) is not None]
    if len(titled) >= enough and (len(sample) > 2 or _have_one_shape(survey, *sample)):
        return Evidence.TITLES
    return Evidence.WORDS if len(named) > 2 and outline.tags[sample[0].start] not in _CELLS else None


def _lead_to_one_page(survey: Survey, *cards: Block) -> bool:
    links = (survey.first("a", card) for card in cards)
    first, second = (survey.outline.attr(link, "href") if link else None for link in links)
    return first == second and first is not None and not first.startswith(("#", "javascript:"))


def _have_one_shape(survey: Survey, *cards: Block) -> bool:
    """Two make a weak pattern, so their titles must be written alike too."""
    titles = [survey.title(card) or 0 for card in cards]
    return len({(survey.style(title), survey.style(survey.outline.parents[title])) for title in titles}) == 1
