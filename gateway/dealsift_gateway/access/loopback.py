"""Telling this machine's own programs from a web page that makes a browser on this machine call us."""

from functools import lru_cache
from ipaddress import ip_address

from starlette.requests import Request

from dealsift_core.urls import host_of
from dealsift_gateway.errors import ForbiddenError, UnauthenticatedError

_PROXY_HEADERS = frozenset({"forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"})


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def require_local_caller(request: Request, credential: str) -> None:
    """The terms for a request that has no credential."""
    headers = request.headers
    if not (request.client and is_loopback(request.client.host)) or _PROXY_HEADERS.intersection(headers):
        raise UnauthenticatedError(f"a request from another machine or through a proxy needs {credential}")
    # After DNS rebinding a hostile page is same-origin with us, but its own name is still in Host.
    host = headers.get("host", "")
    if not is_loopback(host_of(f"http://{host}")):
        raise ForbiddenError(f"without {credential}, the host in the URL must be localhost or a loopback address")
    own_origin = f"{request.scope['scheme']}://{host}"
    same_site = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if headers.get("origin", own_origin) != own_origin or not same_site:
        raise ForbiddenError(f"a request from another site's page needs {credential}")
