"""Picking the amount that is the price."""

from decimal import Decimal

from starlette.responses import Response

from dealsift.watch.orders import WatchOrders
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    watch_id, picked = visitor.asked_id("watch"), visitor.form.text("pick")

    def candidate(orders: WatchOrders) -> tuple[Decimal, str | None]:
        for each in orders.candidates(watch_id):
            if f"{each.value} {each.currency or ''}".strip() == picked:
                return each.value, each.currency
        raise InvalidInputError("that amount is no longer on the page")

    try:
        await visitor.desk.order(lambda orders: orders.correct(watch_id, *candidate(orders)))
    except InvalidInputError:
        return visitor.redirect(f"watches/{watch_id}", Notice.CANDIDATE_GONE)
    return visitor.redirect(f"watches/{watch_id}", Notice.CORRECTED)
