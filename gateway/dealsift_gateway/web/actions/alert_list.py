"""The alerts that were raised, and what became of them."""

from starlette.responses import Response

from dealsift.store.ids import read_id
from dealsift_gateway.web.visitor import Visitor

_ALERTS_A_PAGE = 30


async def show(visitor: Visitor) -> Response:
    form = visitor.form
    watch_id = read_id(form.text("watch"), "watch") if form.text("watch") else None
    page = await visitor.desk.order(lambda orders: orders.alerts(watch_id, _ALERTS_A_PAGE, form.text("after")))
    return visitor.render("alerts.html", page=page)
