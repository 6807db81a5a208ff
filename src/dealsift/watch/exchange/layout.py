"""Whether a file is a table or a plain list, and what each column holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dealsift.watch.exchange.cells import Row, whole_lines

ADDRESS = re.compile(r"<?(https?://|(([\w-]++\.)++[^\W\d_]{2,}+|\d++(\.\d++){3})(:\d++)?([/?]|$))", re.IGNORECASE)
"""How a URL starts, with its scheme or without."""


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


def listed_urls(lines: Sequence[str], start: int) -> Iterable[Row]:
    return (Row(row.line, [row.cells[0].strip('"')]) for row in whole_lines(lines, start))
