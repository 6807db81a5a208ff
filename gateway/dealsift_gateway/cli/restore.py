"""`dealsift restore`."""

from typing import BinaryIO

import click

from dealsift.settings import Settings
from dealsift_gateway.cli.terminal import tell


@click.command(short_help="Put a backup in place of the SQLite store.")
@click.argument("file", type=click.File("rb"))
def restore(file: BinaryIO) -> None:
    """Put the backup in FILE, or with - on standard input, in place of the SQLite store.

    Stop the server and its workers first. The store that is replaced is kept. For PostgreSQL, use pg_restore.
    """
    from dealsift.store import backup

    kept = backup.restore(Settings.from_env(), file)
    tell(f"Restored. The store that was there is now {kept}" if kept else "Restored")
