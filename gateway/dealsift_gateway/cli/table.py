"""Tables for people."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from dealsift_gateway.cli.terminal import printable

# Rich takes half a millisecond to wrap a row.
_MOST_WRAPPED = 500
_WIDEST_PADDED = 60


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
    if len(rows) > _MOST_WRAPPED and not styles:
        return _print_unwrapped(console, [[row[index] for index in kept] for row in (headers, *rows)], numbers)
    columns = [
        Column(header, justify="right", no_wrap=True) if header in numbers else Column(header, overflow="fold")
        for header in (headers[index] for index in kept)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, row in enumerate(rows):
        table.add_row(*(plain(row[index]) for index in kept), style=styles[position] if styles else None)
    return console.print(table)


def _print_unwrapped(console: Console, rows: list[list[object]], numbers: Sequence[str]) -> None:
    columns = []
    for column in zip(*rows, strict=True):
        cells = ["" if value is None else printable(str(value)) for value in column]
        lengths = list(map(cell_len, cells))
        width = min(max(lengths), _WIDEST_PADDED)
        gaps = (" " * (width - length) for length in lengths)
        columns.append(
            [gap + cell if column[0] in numbers else cell + gap for cell, gap in zip(cells, gaps, strict=True)]
        )
    console.file.writelines("   ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))
