"""Groups of watches as GraphQL types."""

import strawberry

from dealsift_gateway.graphql.alert_types import WatchPageInfo
from dealsift_gateway.graphql.fields import described
from dealsift_gateway.graphql.watch_types import Watch


@strawberry.type(description="One product in several shops.")
class WatchGroup:
    name: str = described("What its watches have as `group`.")
    members: list[Watch] = described("Its watches.", resolver=lambda root: root.watches)
    best: list[Watch] = described(
        "For each currency, the cheapest that can be bought. The commonest currency is first."
    )


@strawberry.type(description="A page of groups.")
class WatchGroupConnection:
    nodes: list[WatchGroup] = described("The groups, by name.")
    page_info: WatchPageInfo = described("How to get the next page.")


@strawberry.type(description="Watches that share a GTIN and are not yet in one group.")
class GroupSuggestion:
    gtin: str = described("Their barcode number.")
    name: str = described("That of a group which one of them is in, or else the product's.")
    members: list[Watch] = described("The watches.", resolver=lambda root: root.watches)
