"""Removing a watch. Its history goes too, so a page asks first."""

from starlette.responses import Response

from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def show(visitor: Visitor) -> Response:
    watch = await visitor.desk.order(lambda orders: orders.get(visitor.asked_id("watch")))
    return visitor.render("watch_remove.html", watch=watch)


async def submit(visitor: Visitor) -> Response:
    await visitor.desk.order(lambda orders: orders.remove(visitor.asked_id("watch")))
    return visitor.redirect("watches", Notice.REMOVED)
