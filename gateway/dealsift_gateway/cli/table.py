"""Tables for people."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from dealsift_gateway.cli.terminal import printable


def plain(value: object, style: str = "") -> Text:
    """Rich reads markup and emoji codes in a `str`, and none in a `Text`."""
    return Text(printable("" if value is None else str(value)), style)


def print_table(
    console: Console,
    headers: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    numbers: Sequence[str] = (),
    styles: Sequence[str] = (),
) -> None:
    """Columns with nothing in them are left out. Those named in `numbers` are aligned right and never wrapped."""
    kept = [index for index in range(len(headers)) if any(row[index] not in (None, "") for row in rows)]
    columns = [
        Column(header, justify="right", no_wrap=True) if header in numbers else Column(header, overflow="fold")
        for header in (headers[index] for index in kept)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, row in enumerate(rows):
        table.add_row(*(plain(row[index]) for index in kept), style=styles[position] if styles else None)
    console.print(table)
