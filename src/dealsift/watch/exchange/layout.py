"""Whether a file is a table or a plain list, and what each column holds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from dealsift.watch.exchange.amounts import read_amount
from dealsift.watch.exchange.cells import SEPARATORS, Row, is_aside, split_line, split_lines, whole_lines
from dealsift.watch.exchange.errors import ImportRefusedError, LineProblem
from dealsift_core.errors import InvalidInputError
from dealsift_core.vocabulary import read_lists

_LINES_ABOVE_HEADER = 20
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)
_UNIT = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
ADDRESS = re.compile(r"<?(https?://|(([\w-]++\.)++[^\W\d_]{2,}+|\d++(\.\d++){3})(:\d++)?([/?]|$))", re.IGNORECASE)
_WHOLE_NUMBER_AT_END = re.compile(r"[,;]\d{1,6}$")
_LIST_OF_NUMBERS = re.compile(r"=\d++(,\d++)++$")
_HEADER_HELP = "add a first line that names the columns, such as url,below,name"


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    rows: Iterable[Row]
    columns: dict[str, int]
    """The position of each known column, by its section in columns.ini."""
    width: int
    separator: str | None = None
    unit: str = ""
    """What the target's header has in brackets."""
    unread: list[str] = field(default_factory=list)
    """The headers of the other columns."""
    has_header: bool = False
    title_lines: Sequence[int] = ()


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
    return _without_header(lines, start, separators, is_table=bool(declared))


def _under_header(lines: Sequence[str], at: int, separators: str) -> Layout | None:
    for separator in separators:
        headers = _unpacked(split_line(lines[at], separator), separator)
        names = [_known_headers().get(_header_key(header)) for header in headers]
        if "url" in names and (len(names) > 1 or separator in lines[at]):
            break
    else:
        if _known_headers().get(_header_key(lines[at])) != "url":
            return None
        return Layout(rows=_listed(lines, at + 1), columns={"url": 0}, width=1, has_header=True)
    columns: dict[str, int] = {}
    for position, name in enumerate(names):
        if name and columns.setdefault(name, position) != position:
            both = f"{headers[columns[name]]!r} and {headers[position]!r}"
            raise ImportRefusedError([LineProblem(at + 1, f"the columns {both} mean the same: rename one")])
    unit = _UNIT.search(headers[columns["target"]]) if "target" in columns else None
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


def _without_header(lines: Sequence[str], start: int, separators: str, *, is_table: bool) -> Layout:
    """URLs hold commas and semicolons too, so the file is a table only if some line cannot be just a URL."""
    data = [line for line in lines[start:] if line.strip(SEPARATORS) and not is_aside(line)]
    for separator in separators:
        split = [split_line(line, separator) for line in data if separator in line]
        is_shown = any(len(cells) > 1 for cells in split) and (is_table or separator == "\t")
        if is_shown or any(map(_is_more_than_a_url, split)) or _all_end_in_a_target(split, len(data)):
            return _by_content(list(split_lines(lines, start, separator)), separator)
    rows = list(_listed(lines, start))
    for row in rows:
        url = row.cells[0]
        if ADDRESS.match(url) and (end := _WHOLE_NUMBER_AT_END.search(url)) and not _LIST_OF_NUMBERS.search(url):
            cause = f"{end[0]!r} may be a target or the end of the URL: add a first line, url{end[0][0]}below or url"
            raise ImportRefusedError([LineProblem(row.line, cause)])
    return Layout(rows=rows, columns={"url": 0}, width=1)


def _listed(lines: Sequence[str], start: int) -> Iterable[Row]:
    return (Row(row.line, [row.cells[0].strip('"')]) for row in whole_lines(lines, start))


def _is_more_than_a_url(cells: list[str]) -> bool:
    if len(cells) < 2 or not any(map(ADDRESS.match, cells)):
        return False
    if not ADDRESS.match(cells[0]):
        return True
    return (
        any(" " in cell or (_is_amount(cell) and not cell.isdecimal()) for cell in cells[1:]) and "=" not in cells[-1]
    )


def _all_end_in_a_target(split: list[list[str]], lines: int) -> bool:
    return len(split) == lines > 1 and all(len(row) == 2 and row[1].isdecimal() and len(row[1]) < 5 for row in split)


def _by_content(rows: list[Row], separator: str) -> Layout:
    """With no header, one column of amounts is the target and one of other text is the name."""
    kinds: dict[int, str] = {}
    for row in rows:
        for position, cell in enumerate(row.cells):
            kind = "url" if ADDRESS.match(cell) else "target" if _is_amount(cell) else "name"
            if cell and (kinds.setdefault(position, kind) != kind or [*kinds.values()].count(kind) > 1):
                raise ImportRefusedError(
                    [LineProblem(row.line, f"it is unclear what {cell[:80]!r} is: {_HEADER_HELP}")]
                )
    if "url" not in kinds.values():
        raise ImportRefusedError([LineProblem(rows[0].line, "no column holds a URL")])
    return Layout(
        rows=rows, columns={kind: at for at, kind in kinds.items()}, width=max(kinds) + 1, separator=separator
    )


def _is_amount(cell: str) -> bool:
    try:
        read_amount(cell)
    except InvalidInputError:
        return bool(cell) and not cell.strip("0123456789.,")  # The message about it comes when its row is read.
    return True


def _header_key(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _UNIT.sub("", header)))).casefold()


@cache
def _known_headers() -> dict[str, str]:
    lists = read_lists(Path(__file__).parent / "data" / "columns.ini")
    return {
        _header_key(each): name for name, languages in lists.items() for words in languages.values() for each in words
    }
