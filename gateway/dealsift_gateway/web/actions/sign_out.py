"""Signing out."""

from starlette.responses import Response

from dealsift_gateway.web.cookies import SESSION_COOKIE, set_cookie
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    await visitor.call(lambda store: store.sessions.end(visitor.secret))
    response = visitor.redirect("sign-in", Notice.SIGNED_OUT)
    set_cookie(visitor.request, response, SESSION_COOKIE, "")
    return response
