"""CSV and JSON in which a page's text stays text, for a spreadsheet and for a terminal."""

import csv
import re
from io import StringIO

from dealsift.serialization import to_data
from dealsift_gateway.cli.terminal import without_controls

# Where the decimal mark is a comma, spreadsheets start a new cell at a semicolon.
_FORMULA_START = re.compile(r'(^\s*|;"*)(?=[-=+@－＝＋＠])')
# JSON escapes the other controls itself. Terminals obey these too.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


def csv_rows(rows: list[list[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_inert_cell, row) for row in to_data(rows))
    return text.getvalue().encode()


def inert_json(document: bytes) -> bytes:
    return _C1_CONTROL.sub(lambda control: b"\\u00%x" % control[1][0], document)


def _inert_cell(cell: object) -> object:
    """The cell as a spreadsheet will show it and never run it."""
    return _FORMULA_START.sub(r"\1'", without_controls(cell)) if isinstance(cell, str) else cell
