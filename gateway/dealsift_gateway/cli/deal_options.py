"""The words and filters that `dealsift search` and `dealsift export` both take."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])


def deal_options(command: Command) -> Command:
    options = (
        click.argument("words", nargs=-1),
        click.option("--site", metavar="HOST", help="Only this site's, such as shop.example."),
        click.option("--min-price", metavar="AMOUNT", help="The lowest price, in whatever currency."),
        click.option("--max-price", metavar="AMOUNT", help="The highest price, in whatever currency."),
        click.option("--currency", metavar="CODE", help="Only prices in this currency, such as EUR."),
        click.option("--min-discount", metavar="PERCENT", help="At least this far below the regular price."),
        click.option("--availability", metavar="STATE", help="InStock or OutOfStock."),
        click.option("--sort", metavar="ORDER", help="relevance (default), newest, price_asc, price_desc or discount."),
        click.option("--account", metavar="NAME", help="Whose deals.", show_default="the owner"),
    )
    for option in reversed(options):
        command = option(command)
    return command
