"""Finding a file's header, and reading it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from dealsift.watch.exchange.cells import SEPARATORS, Row, is_aside, split_line, split_lines
from dealsift.watch.exchange.errors import ImportRefusedError, LineProblem
from dealsift.watch.exchange.headerless import without_header
from dealsift.watch.exchange.layout import ADDRESS, Layout, listed_urls
from dealsift_core.normal_forms import normalize
from dealsift_core.vocabulary import read_lists

_LINES_ABOVE_HEADER = 20
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*', re.IGNORECASE)
_UNIT = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def find_layout(lines: Sequence[str]) -> Layout:
    declared = _SEPARATOR_LINE.fullmatch(lines[0].strip(" "))
    start, separators = (1, declared[1]) if declared else (0, SEPARATORS)
    for at, line in enumerate(lines[start : start + _LINES_ABOVE_HEADER], start):
        if "://" in line and not is_aside(line):
            break
        if layout := _under_header(lines, at, separators):
            titles = [n for n in range(start, at) if lines[n].strip(SEPARATORS) and not is_aside(lines[n])]
            return replace(layout, title_lines=[n + 1 for n in titles])
        if ADDRESS.match(line):
            break
    return without_header(lines, start, separators, is_table=bool(declared))


def _under_header(lines: Sequence[str], at: int, separators: str) -> Layout | None:
    for separator in separators:
        headers = _unpacked(split_line(lines[at], separator), separator)
        names = [_known_headers().get(_header_key(header)) for header in headers]
        if "url" in names and (len(names) > 1 or separator in lines[at]):
            break
    else:
        if _known_headers().get(_header_key(lines[at])) != "url":
            return None
        return Layout(rows=listed_urls(lines, at + 1), columns={"url": 0}, width=1, has_header=True)
    columns: dict[str, int] = {}
    for position, name in enumerate(names):
        if name and columns.setdefault(name, position) != position:
            both = f"{headers[columns[name]]!r} and {headers[position]!r}"
            raise ImportRefusedError([LineProblem(at + 1, f"the columns {both} mean the same: rename one")])
    unit = _UNIT.search(headers[columns["target"]]) if "target" in columns else None
    if unit and "%" in unit[1]:
        cause = f"the column {headers[columns['target']]!r} is no price: call it dropPercent"
        raise ImportRefusedError([LineProblem(at + 1, cause)])
    return Layout(
        rows=(_with_cells_apart(row, separator, len(headers)) for row in split_lines(lines, at + 1, separator)),
        columns=columns,
        width=len(headers),
        separator=separator,
        unit=unit[1] if unit else "",
        unread=[header for header, name in zip(headers, names, strict=True) if header and not name],
        has_header=True,
    )


def _unpacked(cells: list[str], separator: str) -> list[str]:
    """A spreadsheet that expects another separator puts each line in one cell, and saves it so, in quotes."""
    return split_line(cells[0], separator) if len(cells) == 1 else cells


def _with_cells_apart(row: Row, separator: str, width: int) -> Row:
    is_packed = len(row.cells) == 1 and width > 1 and row.cells[0].count(separator) >= width - 1
    return Row(row.line, _unpacked(row.cells, separator)) if is_packed else row


def _header_key(header: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", _UNIT.sub("", header)))).casefold()


@cache
def _known_headers() -> dict[str, str]:
    lists = read_lists(Path(__file__).parent / "data" / "columns.ini")
    return {
        _header_key(each): name for name, languages in lists.items() for words in languages.values() for each in words
    }
