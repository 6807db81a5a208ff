"""What the commands that use the store share."""

import sys
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from dealsift.serialization import camel_case, to_json
from dealsift.settings import Settings

if TYPE_CHECKING:
    from dealsift.store import Store


def open_store() -> "Store":
    from dealsift.store import Store

    return Store(Settings.from_env())


def print_list(output: str, fields: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if output == "jsonl":
        keys = list(map(camel_case, fields))
        sys.stdout.buffer.writelines(to_json(dict(zip(keys, row, strict=True))) + b"\n" for row in rows)
        return
    from rich.console import Console

    from dealsift_gateway.cli.table import print_table

    headers = [field.removesuffix("_at").replace("_", " ").capitalize() for field in fields]
    cells = [[cell.astimezone().date() if isinstance(cell, datetime) else cell for cell in row] for row in rows]
    print_table(Console(), headers, cells)
