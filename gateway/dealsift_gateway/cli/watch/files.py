"""`watch import` and `watch export`."""

import sys
from typing import BinaryIO

import click

from dealsift_gateway.cli.formats import format_option
from dealsift_gateway.cli.terminal import tell
from dealsift_gateway.cli.watch.session import Session, with_session


@click.command("import", short_help="Add the watches of a CSV file or a list of URLs.")
@click.argument("file", type=click.File("rb"))
@click.option("--update", is_flag=True, help="Give pages that are followed already the file's settings.")
@with_session
def import_file(session: Session, file: BinaryIO, update: bool) -> None:
    """Add the watches that FILE lists, as CSV or one URL a line. '-' is standard input.

    CSV needs a column 'url', and may have 'below', 'name', 'group' and the others that `watch export` writes. If a
    line cannot be read, it is named and nothing is imported. No page is fetched.
    """
    from dealsift.watch.exchange.cells import MAX_IMPORT_BYTES
    from dealsift.watch.exchange.errors import ImportRefusedError
    from dealsift.watch.exchange.importing import import_watches

    try:
        report = import_watches(session.orders, file.read(MAX_IMPORT_BYTES + 1), update=update)
    except ImportRefusedError as refusal:
        for problem in refusal.problems:
            tell(str(problem))
        tell(f"error: nothing was imported{', and more lines are wrong' if refusal.has_more else ''}")
        sys.exit(1)
    for note in report.notes:
        tell(note)
    others = {"updated": report.updated, "followed already": report.unchanged, "listed again": report.duplicates}
    counts = [f"{report.added:,} added", *(f"{count:,} {what}" for what, count in others.items() if count)]
    tell(f"Watches: {', '.join(counts)}.{' `dealsift watch check` reads their prices.' if report.added else ''}")


@click.command(short_help="Write the watches as CSV.")
@format_option("csv", "urls")
@with_session
def export(session: Session, output: str) -> None:
    """Write every watch with its rules and its price as CSV, which `watch import` reads back, or only the URLs."""
    from dealsift.watch.exchange.writing import export_watches

    watches = session.orders.all()
    chunks = export_watches(watches) if output == "csv" else (f"{each.url}\n".encode() for each in watches)
    sys.stdout.buffer.writelines(chunks)
