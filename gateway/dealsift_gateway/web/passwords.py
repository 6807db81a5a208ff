"""Passwords in forms."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from dealsift.store import Account
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.capacity import Capacity
from dealsift_gateway.web.visitor import Visitor

# Argon2 takes 64 MB a password, so they queue here, and leave the store's threads to everyone else.
_CHECKERS = ThreadPoolExecutor(2, "passwords")
_QUEUE = Capacity(64, "too many people are signing in at once")


async def check_password(visitor: Visitor, name: str, password: str) -> Account:
    passwords = await visitor.call(lambda store: store.passwords)
    check = partial(passwords.check, name, password, client=_client(visitor))
    with _QUEUE.holding(), visitor.storage.hiding_causes():
        return await asyncio.wrap_future(_CHECKERS.submit(check))


def new_password(visitor: Visitor) -> str:
    if (password := visitor.form.exact("password")) != visitor.form.exact("repeated"):
        raise InvalidInputError("the two passwords differ")
    return password


def _client(visitor: Visitor) -> str:
    """An IPv6 subscriber has a whole /64 to guess from."""
    try:
        address = ip_address(visitor.request.client.host if visitor.request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
