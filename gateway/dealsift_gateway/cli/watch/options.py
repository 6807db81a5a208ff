"""The options that `watch add` and `watch edit` share."""

from collections.abc import Callable
from typing import Any

import click

_NONE = "none"
_DEFAULT = "default"


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--below", "target", metavar="AMOUNT", help="Alert at or below this price: 19.99, 19,99 or €20."),
        click.option("--currency", "target_currency", metavar="CODE", help="The target's. By default the page's."),
        click.option("--drop", "drop_percent", metavar="PERCENT", help="Alert when the price falls by this much."),
        click.option("--new-low/--no-new-low", default=None, help="Alert on a new low. On if there is no other rule."),
        click.option("--restock/--no-restock", default=None, help="Alert when it is back in stock. On by default."),
        click.option("--name", metavar="TEXT", help="In place of the name on the page."),
        click.option("--group", metavar="NAME", help="Compare it with the other watches of this group."),
        click.option("--every", "interval", metavar="TIME", help="Between scheduled checks: 30m, 6h or 1d."),
        click.option(
            "--channel",
            "channels",
            metavar="NAME",
            multiple=True,
            help=f"Where alerts go, or '{_NONE}' or '{_DEFAULT}'. May be repeated.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def given_rules(options: dict[str, Any]) -> dict[str, Any]:
    """Those that were typed, as fields of `WatchOptions`."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    for name in ("target", "drop_percent", "interval", "group"):
        if given.get(name, "").lower() == _NONE:
            given[name] = None
    if channels := given.get("channels"):
        given["channels"] = {(_NONE,): (), (_DEFAULT,): None}.get(channels, channels)
    return given
