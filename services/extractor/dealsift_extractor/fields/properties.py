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
_NOT_A_NAME = frozenset({"h1", "h2", "a"})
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
    for found in labelled.all("property", "model", "gtin", "brand"):
        if found.is_set_off:
            row = outline.common_ancestor(found.label_node, found.node)
            while row and outline.text_length(outline.parents[row]) == outline.text_length(row):
                row = outline.parents[row]
            if row and not outline.contains(outline.parents[row], subject.heading or 0):
                holders.add(outline.parents[row])
    return holders


def _pairs(page: Page, holder: int) -> Iterator[Pair]:
    outline = page.outline
    text, tags, starts, stops, ends = outline.text, outline.tags, outline.starts, outline.stops, outline.ends
    is_priced = amounts_between(page.amounts, starts[holder], stops[holder])
    for row in outline.children(holder):
        start, stop, end = starts[row], stops[row], ends[row]
        if tags[row] == "dt" and end < ends[holder] and tags[end] == "dd":
            stop, end = stops[end], ends[end]
        elif tags[row] in ("dt", "dd"):
            continue
        if not 0 < stop - start <= _LONGEST_NAME + _LONGEST_VALUE or not _CONTROLS.isdisjoint(tags[row:end]):
            continue
        # A row with a price is a delivery charge or another seller's offer.
        if is_priced and amounts_between(page.amounts, start, stop):
            continue
        if middle := stops[row] if tags[row] == "dt" else _end_of_name(outline, row):
            yield " ".join(text[start:middle].split()), " ".join(text[middle:stop].split())


def _end_of_name(outline: Outline, row: int) -> int | None:
    """Where the name stops, in a row of two cells or in one line with a colon."""
    tags, starts, stops, ends = outline.tags, outline.starts, outline.stops, outline.ends
    start, stop = starts[row], stops[row]
    # The first element that holds the row's first words and not its last.
    name = next((node for node in range(row + 1, ends[row]) if start < stops[node] < stop), None)
    if name is not None and starts[name] == start and tags[name] not in _NOT_A_NAME:
        value = next((node for node in range(ends[name], ends[row]) if stops[node] > stops[name]), None)
        if value is not None and starts[value] == stops[name] and stops[value] == stop:
            return None if tags[value] == "th" else stops[name]
    if tags[row] == "tr" or outline.text.find("\n", start, stop - 1) >= 0:
        return None
    colon = _COLON.search(outline.text, start, stop)
    return colon.end() if colon else None
