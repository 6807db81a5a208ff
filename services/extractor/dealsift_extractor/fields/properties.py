"""Property and value pairs, from markup and from specification tables and lists."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from dealsift_core.amounts import amounts_between
from dealsift_core.markup import items_at, text_at
from dealsift_core.outline import Outline
from dealsift_core.page import Page
from dealsift_core.records import Property
from dealsift_extractor.fields.declared import declared_items
from dealsift_extractor.fields.labelled import Labelled
from dealsift_extractor.subject import Subject

_MOST = 200
_LONGEST_NAME = 60
_LONGEST_VALUE = 300
_COLON = re.compile(r"[:：](?!//|(?<=\d:)\d)")
_LETTER = re.compile(r"[^\W\d_]")
_NOT_THE_PRODUCT = frozenset({"footer", "nav", "header", "select"})
_CONTROLS = frozenset({"input", "select", "button", "table"})
_MARKS = " :：\u200e\u200f"

Pair = tuple[str, str]


def read_properties(subject: Subject, labelled: Labelled) -> tuple[Property, ...]:
    values: dict[str, str] = {}
    for name, value in islice(chain(_shown(subject, labelled), _declared(subject)), 2 * _MOST):
        name, value = name.strip(_MARKS), value.strip(_MARKS)
        if value and len(name) <= _LONGEST_NAME and _LETTER.search(name):
            values.setdefault(name, value)
    return tuple(map(Property, islice(values, _MOST), values.values()))


def _declared(subject: Subject) -> Iterator[Pair]:
    for item in declared_items(subject):
        for entry in items_at(item, "additionalproperty"):
            if (name := text_at(entry, "name")) and (value := text_at(entry, "value")):
                yield name, f"{value} {text_at(entry, 'unittext') or ''}"


def _shown(subject: Subject, labelled: Labelled) -> Iterator[Pair]:
    outline = subject.page.outline
    for holder in sorted(_lists(subject, labelled))[:_MOST]:
        pairs = list(islice(_pairs(subject.page, holder), _MOST))
        if (
            len(pairs) > 1
            and not subject.is_foreign(holder)
            and _NOT_THE_PRODUCT.isdisjoint(outline.tags[n] for n in outline.lineage(holder))
        ):
            yield from pairs


def _lists(subject: Subject, labelled: Labelled) -> set[int]:
    """Elements whose children may be rows: tables and definition lists after the name, and what holds a known row."""
    outline = subject.page.outline
    holders = {node for tag in ("tbody", "dl") for node in outline.tagged(tag) if node > (subject.heading or 0)}
    for found in labelled.own("property", "model", "gtin", "brand"):
        if found.is_set_off:
            row = outline.common_ancestor(found.label_node, found.node)
            while row and outline.text_length(outline.parents[row]) == outline.text_length(row):
                row = outline.parents[row]
            if row and not outline.contains(outline.parents[row], subject.heading or 0):
                holders.add(outline.parents[row])
    return holders


def _pairs(page: Page, holder: int) -> Iterator[Pair]:
    outline = page.outline
    tags, starts, stops = outline.tags, outline.starts, outline.stops
    for row in outline.children(holder):
        if tags[row] == "dd" or not 0 < stops[row] - starts[row] <= _LONGEST_NAME + _LONGEST_VALUE:
            continue
        # A row with a price is a delivery charge or another seller's offer.
        if not _CONTROLS.isdisjoint(tags[row : outline.ends[row]]) or amounts_between(
            page.amounts, starts[row], stops[row]
        ):
            continue
        if tags[row] == "dt":
            value = outline.ends[row]
            if value < outline.ends[holder] and tags[value] == "dd" and outline.text_length(value) <= _LONGEST_VALUE:
                yield outline.text_of(row), outline.text_of(value)
        elif pair := _pair(outline, row):
            yield pair


def _pair(outline: Outline, row: int) -> Pair | None:
    """A row of two cells, or one line with a colon."""
    cells = [row]
    while len(cells) == 1 and (inner := [cell for cell in outline.children(cells[0]) if outline.text_length(cell)]):
        if sum(map(outline.text_length, inner)) < outline.text_length(row):
            break
        cells = inner
    if len(cells) == 2:
        is_pair = outline.tags[cells[1]] != "th" and outline.tags[cells[0]] not in ("h1", "h2", "a")
        return (outline.text_of(cells[0]), outline.text_of(cells[1])) if is_pair else None
    if outline.tags[row] == "tr" or "\n" in outline.text[outline.starts[row] : outline.stops[row] - 1]:
        return None
    name, *value = _COLON.split(outline.text_of(row), maxsplit=1)
    return (name, value[0]) if value else None
