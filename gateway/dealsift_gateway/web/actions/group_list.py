"""Groups with their best prices, and watches that look like one product."""

from functools import partial

from starlette.responses import Response

from dealsift.watch.orders import WatchOrders
from dealsift_gateway.web.paging import part_of
from dealsift_gateway.web.visitor import Visitor

_GROUPS_A_PAGE = 12
_SUGGESTIONS = 4


async def show(visitor: Visitor) -> Response:
    return await visitor.desk.order(partial(_page, visitor))


def _page(visitor: Visitor, orders: WatchOrders) -> Response:
    page = part_of(orders.groups.names(), visitor.form.text("after"), _GROUPS_A_PAGE)
    groups, suggestions = list(map(orders.groups.get, page.items)), orders.groups.suggestions()[:_SUGGESTIONS]
    return visitor.render("groups.html", page=page, groups=groups, suggestions=suggestions)
