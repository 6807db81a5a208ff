"""`dealsift extract`: the products of saved or live pages."""

import sys
from contextlib import closing
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, Literal

import typer

import dealsift
from dealsift.arguments import read_hints
from dealsift.settings import Settings
from dealsift.sources import Loader, display_name, expand
from dealsift_core.errors import DealsiftError, InvalidInputError, MissingExtraError
from dealsift_core.urls import absolute_url
from dealsift_gateway.cli.progress import ProgressBar
from dealsift_gateway.cli.terminal import tell
from dealsift_gateway.cli.writers import CsvWriter, JsonLinesWriter, JsonWriter, Writer


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"


class Inclusion(StrEnum):
    SEGMENTS = "segments"
    HTML = "html"
    ENTITIES = "entities"


def _address(text: str) -> str:
    if absolute_url(text) is None:
        raise typer.BadParameter(f"{text!r} is not an http or https URL")
    return text


_hint = partial(typer.Option, rich_help_panel="What you know about the pages")


def extract(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE", help="HTML files, .gz files, folders, URLs, or - for stdin.")
    ],
    output: Annotated[
        Format | None,
        typer.Option("--format", "-f", case_sensitive=False, help="By default table on a terminal, else jsonl."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show each amount, and why it won or lost.")] = False,
    include: Annotated[
        list[Inclusion] | None,
        typer.Option(metavar="PART", help="Add segments, html or entities to the JSON. Repeatable."),
    ] = None,
    url: Annotated[str | None, _hint("--url", parser=_address, metavar="URL", help="A saved page's address.")] = None,
    kind: Annotated[Literal["product", "listing"] | None, _hint(help="The kind of page.")] = None,
    encoding: Annotated[str | None, _hint(metavar="CHARSET", help="The charset, such as windows-1251.")] = None,
    locale: Annotated[str | None, _hint(metavar="TAG", help="The language and region, such as de-CH.")] = None,
    currency: Annotated[str | None, _hint(metavar="CODE", help="What a shared sign such as $ means.")] = None,
    min_price: Annotated[str | None, _hint(metavar="AMOUNT", help="No price is lower.")] = None,
    max_price: Annotated[str | None, _hint(metavar="AMOUNT", help="No price is higher.")] = None,
) -> None:
    """Print the products and prices on pages. A source that fails is reported, and the exit code is then 1."""
    pages = expand(sources)
    extras = {extra.value for extra in include or ()}
    options = _checked_hints(locale=locale, currency=currency, min_price=min_price, max_price=max_price)
    failures = 0
    with (
        Loader(Settings.from_env()) as loader,
        closing(_writer(output, extras, explain=explain)) as writer,
        ProgressBar(len(pages)) as progress,
    ):
        for source in pages:
            try:
                document = loader.load(source)
                options.update(kind=kind, url=document.url or url, encoding=encoding or document.encoding)
                analysis = dealsift.analyze(document.body, include=extras - {Inclusion.SEGMENTS}, **options)
                with progress.hidden(sys.stdout.isatty()):
                    writer.write(display_name(source), analysis)
            except MissingExtraError:
                raise
            except DealsiftError as error:
                failures += 1
                with progress.hidden():
                    tell(f"error: {display_name(source)}: {error}")
            progress.advance()
    if failures:
        if len(pages) > 1:
            tell(f"{failures:,} of {len(pages):,} sources failed")
        raise typer.Exit(1)


def _checked_hints(**hints: Any) -> dict[str, Any]:
    """Refuses a bad hint once, and not for each page."""
    try:
        read_hints(**hints)
    except InvalidInputError as error:
        raise typer.BadParameter(str(error)) from None
    return hints


def _writer(output: Format | None, extras: set[str], *, explain: bool) -> Writer:
    output = output or (Format.TABLE if sys.stdout.isatty() and not extras else Format.JSONL)
    if output in (Format.JSON, Format.JSONL):
        include = (extras | {"candidates"}) if explain else extras
        return JsonWriter(include) if output is Format.JSON else JsonLinesWriter(include)
    if extras:
        raise typer.BadParameter("--include needs --format json or jsonl")
    if output is Format.CSV:
        if explain:
            raise typer.BadParameter("--explain needs --format table, json or jsonl")
        return CsvWriter()
    from dealsift_gateway.cli.table_writer import TableWriter

    return TableWriter(explain=explain)
