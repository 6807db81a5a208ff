"""`dealsift account`: who may hold keys."""

from typing import Annotated

import typer

from dealsift_gateway.cli.store_access import ListFormat, open_store, print_list
from dealsift_gateway.cli.terminal import tell

commands = typer.Typer(name="account", help="Manage accounts. The owner's always exists.", no_args_is_help=True)


@commands.command()
def add(name: str) -> None:
    """Add an account, for someone who is to get API keys."""
    with open_store() as store:
        tell(f"Added the account {store.accounts.add(name).name}")


@commands.command("list")
def list_accounts(output: ListFormat = None) -> None:
    """List the accounts."""
    with open_store() as store:
        rows = [(each.name, "owner" if each.is_owner else "user", each.created_at) for each in store.accounts.all()]
    print_list(output, ("name", "role", "created_at"), rows)


@commands.command()
def remove(name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete an account with its keys and its data."""
    with open_store() as store:
        account = store.accounts.named(name)
        if not (yes or account.is_owner):
            typer.confirm(f"Delete {account.name} with its keys and its data?", abort=True, err=True)
        store.accounts.remove(account)
    tell(f"Removed the account {account.name}")
