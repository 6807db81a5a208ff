"""`dealsift export`: all of the stored deals that match."""

from typing import Any

import click

import dealsift
from dealsift_gateway.cli.deal_options import deal_options
from dealsift_gateway.cli.deal_output import print_deals
from dealsift_gateway.cli.formats import format_option


@click.command(short_help="Write the stored deals as JSON lines or CSV.")
@deal_options
@format_option("jsonl", "csv")
def export(words: tuple[str, ...], output: str, **filters: Any) -> None:
    """Write every stored deal, or all that `dealsift search` would find, as JSON lines or CSV."""
    print_deals(dealsift.export_deals(" ".join(words), **filters), output)
