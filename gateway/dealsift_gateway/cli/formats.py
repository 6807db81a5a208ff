"""The `--format` option, apart from the output so that `--help` loads little."""

import sys
from collections.abc import Callable
from typing import Any

import click


def usual_format() -> str:
    return "table" if sys.stdout.isatty() else "jsonl"


def format_option(*formats: str, **options: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Its value is the command's `output`. Without a table among the formats, the first is the default."""
    usual: dict[str, Any]
    if "table" in formats:
        usual = {"default": usual_format, "show_default": False, "help": "By default table on a terminal, else jsonl."}
    else:
        usual = {"default": formats[0], "show_default": True}
    return click.option("--format", "-f", "output", type=click.Choice(formats, case_sensitive=False), **usual | options)


list_format = format_option("table", "jsonl")
deal_format = format_option("table", "jsonl", "csv")
