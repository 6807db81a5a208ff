"""Revoking an API key."""

from starlette.responses import Response

from dealsift_core.errors import NotFoundError
from dealsift_gateway.web.actions.key_list import live_keys
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.visitor import Visitor


async def submit(visitor: Visitor) -> Response:
    key_id = visitor.asked_id("key")
    if all(key.id != key_id for key in await live_keys(visitor)):
        raise NotFoundError(f"there is no live key with the id {key_id}")
    await visitor.call(lambda store: store.keys.revoke(key_id))
    return visitor.redirect("keys", Notice.KEY_REVOKED)
