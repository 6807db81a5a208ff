"""What the commands that use the store share."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dealsift.serialization import camel_case, to_json
from dealsift.settings import Settings

if TYPE_CHECKING:
    from dealsift.store import Store

ListFormat = Annotated[
    Literal["table", "jsonl"] | None, typer.Option("--format", "-f", help="By default table on a terminal, else jsonl.")
]


def open_store() -> "Store":
    from dealsift.store import Store

    return Store(Settings.from_env())


def print_list(output: str | None, fields: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if output == "jsonl" or (output is None and not sys.stdout.isatty()):
        keys = list(map(camel_case, fields))
        sys.stdout.buffer.writelines(to_json(dict(zip(keys, row, strict=True))) + b"\n" for row in rows)
        return
    from rich.console import Console

    from dealsift_gateway.cli.table import print_table

    print_table(Console(), [field.replace("_", " ").capitalize() for field in fields], rows)
