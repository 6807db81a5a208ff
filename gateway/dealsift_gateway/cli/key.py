"""`dealsift key`: API keys for the gateway."""

from typing import Annotated

import typer

from dealsift_gateway.cli.store_access import ListFormat, open_store, print_list
from dealsift_gateway.cli.terminal import tell

commands = typer.Typer(name="key", help="Manage the gateway's API keys.", no_args_is_help=True)
KeyId = Annotated[int, typer.Argument(metavar="ID", help="As `dealsift key list` shows it.")]


@commands.command()
def create(
    account: Annotated[str | None, typer.Option(metavar="NAME", help="By default the owner.")] = None,
    label: Annotated[str, typer.Option(help="What the key is for.")] = "",
    rate_limit: Annotated[int | None, typer.Option(metavar="N", help="Requests a minute. By default 600.")] = None,
) -> None:
    """Make a key and print it. It cannot be shown again."""
    with open_store() as store:
        holder = store.accounts.owner() if account is None else store.accounts.named(account)
        new = store.keys.create(holder, label=label, rate_limit=rate_limit)
    tell(f"Key {new.key.id} for {holder.name}, {new.key.rate_limit:,} requests a minute. It is shown only this once.")
    print(new.token)


@commands.command("list")
def list_keys(
    account: Annotated[str | None, typer.Option(metavar="NAME", help="Only this account's.")] = None,
    output: ListFormat = None,
) -> None:
    """List the keys, with the revoked ones."""
    with open_store() as store:
        keys = store.keys.all(None if account is None else store.accounts.named(account))
        names = {each.id: each.name for each in store.accounts.all()}
    fields = ("id", "account", "label", "prefix", "rate_limit", "created_at", "revoked_at")
    rows = [
        (key.id, names.get(key.account_id), key.label, key.prefix, key.rate_limit, key.created_at, key.revoked_at)
        for key in keys
    ]
    print_list(output, fields, rows)


@commands.command()
def limit(key_id: KeyId, rate_limit: Annotated[int, typer.Argument(metavar="N", help="Requests a minute.")]) -> None:
    """Change a key's rate limit."""
    with open_store() as store:
        key = store.keys.set_rate_limit(key_id, rate_limit)
    tell(f"Key {key.id} may now make {key.rate_limit:,} requests a minute")


@commands.command()
def revoke(key_id: KeyId) -> None:
    """End a key for good."""
    with open_store() as store:
        tell(f"Revoked key {store.keys.revoke(key_id).id}")
