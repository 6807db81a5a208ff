"""The `--format` option of the commands that print deals, apart from their output so that `--help` loads little."""

import click

deal_format = click.option(
    "--format",
    "-f",
    "output",
    type=click.Choice(["table", "jsonl", "csv"], case_sensitive=False),
    help="By default table on a terminal, else jsonl.",
)
