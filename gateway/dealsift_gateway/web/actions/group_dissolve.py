"""Ending a group. Its watches stay."""

from starlette.responses import Response

from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    await visitor.desk.order(lambda orders: orders.groups.dissolve(visitor.form.text("name")))
    return visitor.redirect("groups", Notice.UNGROUPED)
