"""The account's watches as a CSV file, which an import reads back."""

from starlette.responses import Response

from dealsift.watch.exchange.writing import export_watches
from dealsift_gateway.web.downloads import csv_download
from dealsift_gateway.web.visitor import Visitor


async def show(visitor: Visitor) -> Response:
    return await csv_download(visitor, "watches", await visitor.desk.order(lambda orders: export_watches(orders.all())))
