"""Putting watches in a group."""

from starlette.responses import Response

from dealsift.store.ids import read_id
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    watch_ids = [read_id(each, "watch") for each in visitor.form.text("watches").split()]
    await visitor.desk.order(lambda orders: orders.groups.join(visitor.form.text("name"), watch_ids))
    return visitor.redirect("groups", Notice.GROUPED)
