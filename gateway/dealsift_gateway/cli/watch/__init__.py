"""`dealsift watch`: following prices. Each command imports the store only when it runs, so `--help` loads little."""

import click

from dealsift_gateway.cli.watch import alerts, channels, checking, editing, files, groups, viewing


@click.group(short_help="Follow prices, and get alerts.")
def watch() -> None:
    """Follow prices, and get alerts.

    These commands open the store directly, so they need no server and no set-up. WATCH is a watch's id or its URL.
    """


for _command in (
    *(checking.add, checking.check, editing.edit, editing.correct, editing.remove),
    *(viewing.list_watches, viewing.show, viewing.history, viewing.candidates, viewing.deals, alerts.alerts),
    *(files.import_file, files.export, groups.group, channels.channel),
):
    watch.add_command(_command)
