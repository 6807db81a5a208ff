"""`dealsift backup`."""

import sys
from pathlib import Path

import click

from dealsift.settings import Settings
from dealsift_gateway.cli.terminal import tell


@click.command(short_help="Copy the SQLite store to one file, even while it is in use.")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
def backup(file: str) -> None:
    """Copy the SQLite store to FILE, or with - to standard output. A server may go on running.

    The copy holds webhooks' secrets, so keep it private. For PostgreSQL, use pg_dump.
    """
    from dealsift.store.backup import back_up

    if file != "-":
        back_up(Settings.from_env(), Path(file))
        tell(f"Backed up to {file}")
    elif sys.stdout.isatty():
        raise click.UsageError("a backup is not text: name a file, or redirect the output")
    else:
        back_up(Settings.from_env(), sys.stdout.buffer)
