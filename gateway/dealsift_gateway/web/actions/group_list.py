"""Groups with their best prices, and watches that look like one product."""

from starlette.responses import Response

from dealsift_gateway.web.paging import part_of
from dealsift_gateway.web.visitor import Visitor

_GROUPS_A_PAGE = 12
_SUGGESTIONS = 4


async def show(visitor: Visitor) -> Response:
    groups, suggestions = await visitor.desk.order(lambda orders: (orders.groups.all(), orders.groups.suggestions()))
    page = part_of(groups, visitor.form.text("after"), _GROUPS_A_PAGE)
    return visitor.render("groups.html", page=page, suggestions=suggestions[:_SUGGESTIONS])
