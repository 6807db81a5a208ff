"""One watch: its history, its rules, its candidates and its alerts."""

from datetime import timedelta
from functools import partial

from starlette.responses import Response

from dealsift.store.tables import now
from dealsift.watch.orders import WatchOrders
from dealsift.watch.schedule import shortest_interval
from dealsift_core.errors import DealsiftError
from dealsift_gateway.web.actions.deal_search import DEALS_A_PAGE
from dealsift_gateway.web.chart import price_chart
from dealsift_gateway.web.paging import part_of
from dealsift_gateway.web.visitor import Visitor

CHARTED_POINTS = 5000
_TABLED_POINTS = 100
_ALERTS = 10
_OFFERED_GROUPS = 200
_RANGES = {"week": timedelta(7), "month": timedelta(30), "year": timedelta(365)}
_INTERVALS = (900, 3600, 3 * 3600, 6 * 3600, 12 * 3600, 86_400, 7 * 86_400)


async def show(visitor: Visitor, error: DealsiftError | None = None) -> Response:
    return await visitor.desk.order(partial(_page, visitor, error))


def _page(visitor: Visitor, error: DealsiftError | None, orders: WatchOrders) -> Response:
    watch, settings, end = orders.get(visitor.asked_id("watch")), visitor.storage.settings, now()
    points = orders.history(watch.id, CHARTED_POINTS).points
    span = _RANGES.get(visitor.form.text("range"))
    chart = price_chart(watch, points, end - span if span else None, end)
    intervals = {each for each in _INTERVALS if each >= shortest_interval(settings)} | {watch.interval or 86_400}
    return visitor.render(
        "watch.html",
        error=error,
        watch=watch,
        chart=chart,
        is_chart_cut=chart and len(points) == CHARTED_POINTS and chart.start == points[0].seen_at,
        points=points[: -_TABLED_POINTS - 1 : -1],
        has_older_points=len(points) > _TABLED_POINTS,
        candidates=orders.candidates(watch.id),
        finds=part_of(orders.deals(watch.id), visitor.form.text("after"), DEALS_A_PAGE),
        alerts=orders.alerts(watch.id, _ALERTS),
        channels=orders.channels.all(),
        group=orders.groups.get(watch.group) if watch.group else None,
        group_names=orders.groups.names()[:_OFFERED_GROUPS],
        intervals=sorted(intervals),
        usual_interval=settings.watch_interval,
    )
