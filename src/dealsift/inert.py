"""CSV and JSON in which a page's text stays text, for a spreadsheet and for a terminal."""

import csv
import re
from io import StringIO

from dealsift.serialization import to_data

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Where the decimal mark is a comma, spreadsheets start a new cell at a semicolon.
_FORMULA_START = re.compile(r'(^\s*|;"*)(?=\'*[-=+@－＝＋＠])')
_FORMULA_GUARD = re.compile(r'(^\s*|;"*)\'(?=\'*[-=+@－＝＋＠])')
# JSON escapes the other controls itself. Terminals obey these too.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


def csv_rows(rows: list[list[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_inert_cell, row) for row in to_data(rows))
    return text.getvalue().encode()


def original_cell(cell: str) -> str:
    """A cell that `csv_rows` wrote, without the marks that kept a spreadsheet from running it."""
    return _FORMULA_GUARD.sub(r"\1", cell) if "'" in cell else cell


def without_controls(text: str) -> str:
    """The text with no character that could start an escape sequence, or that has no UTF-8 form."""
    return _CONTROL.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def inert_json(document: bytes) -> bytes:
    return _C1_CONTROL.sub(lambda control: b"\\u00%x" % control[1][0], document)


def _inert_cell(cell: object) -> object:
    """The cell as a spreadsheet will show it and never run it."""
    if not isinstance(cell, str) or (cell.isprintable() and ";" not in cell and not _FORMULA_START.match(cell)):
        return cell
    return _FORMULA_START.sub(r"\1'", without_controls(cell))
