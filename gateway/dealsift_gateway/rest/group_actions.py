"""The REST operations on groups of watches."""

from dataclasses import dataclass

from dealsift.watch.groups import Group, GroupSuggestion
from dealsift.watch.orders import WatchOrders
from dealsift_gateway.rest.watch_inputs import GroupBody


@dataclass(frozen=True, slots=True)
class GroupList:
    groups: list[Group]


@dataclass(frozen=True, slots=True)
class GroupSuggestions:
    suggestions: list[GroupSuggestion]


def list_groups(orders: WatchOrders) -> GroupList:
    """The account's groups, each with its best offers."""
    return GroupList(orders.groups.all())


def get_group(orders: WatchOrders, name: str) -> Group:
    """One group."""
    return orders.groups.get(name)


def join_group(orders: WatchOrders, body: GroupBody) -> Group:
    """Move watches into a group."""
    return orders.groups.join(body.name, body.watch_ids)


def dissolve_group(orders: WatchOrders, name: str) -> Group:
    """End a group, and answer with what it was. Its watches stay."""
    return orders.groups.dissolve(name)


def suggest_groups(orders: WatchOrders) -> GroupSuggestions:
    """Watches that share a GTIN and are not yet in one group."""
    return GroupSuggestions(orders.groups.suggestions())
