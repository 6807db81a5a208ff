"""Pausing or resuming a watch."""

from starlette.responses import Response

from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    paused = bool(visitor.form.text("paused"))
    watch = await visitor.desk.order(lambda orders: orders.update(visitor.asked_id("watch"), paused=paused))
    return visitor.redirect(f"watches/{watch.id}", Notice.PAUSED if paused else Notice.RESUMED)
