"""The list of commands, and the one place where an error becomes a message and an exit code."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from dealsift_core.errors import DealsiftError
from dealsift_gateway.cli import account, extract, key
from dealsift_gateway.cli.terminal import tell

app = typer.Typer(
    name="dealsift",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"dealsift {version('dealsift')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find the products on any web page and read their prices, with no per-site rules."""


app.command()(extract.extract)
app.add_typer(account.commands)
app.add_typer(key.commands)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal's charset may lack a page's letters.
    try:
        app(prog_name="dealsift")
    except DealsiftError as error:
        tell(f"error: {error}")
        sys.exit(1)
