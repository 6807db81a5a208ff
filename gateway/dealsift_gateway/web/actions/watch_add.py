"""Following a page, which is read at once."""

from starlette.responses import Response

from dealsift_core.errors import InvalidInputError
from dealsift_gateway.web.actions import watch_list
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    try:
        followed = await visitor.desk.follow({"url": visitor.form.text("url"), "target": visitor.form.text("below")})
    except InvalidInputError as error:
        return await watch_list.show(visitor, error)
    return visitor.redirect(f"watches/{followed.watch.id}", Notice.FOLLOWED if followed.is_new else Notice.KNOWN)
