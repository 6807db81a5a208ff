"""Importing watches from a file or a pasted list."""

from starlette.responses import Response

from dealsift.watch.exchange.importing import import_watches
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.web.visitor import Visitor


async def show(visitor: Visitor) -> Response:
    return visitor.render("watch_import.html", report=None)


async def submit(visitor: Visitor) -> Response:
    file, pasted, update = visitor.form.files.get("file"), visitor.form.exact("list"), bool(visitor.form.text("update"))
    try:
        if bool(file) == bool(pasted.strip()):
            raise InvalidInputError("either paste a list, or choose a file that is not empty")
        report = await visitor.desk.order(lambda orders: import_watches(orders, file or pasted, update=update))
    except InvalidInputError as error:
        return visitor.render("watch_import.html", report=None, error=error)
    return visitor.render("watch_import.html", report=report)
