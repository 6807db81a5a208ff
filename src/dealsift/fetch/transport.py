"""Connections that reach admitted addresses only.

The check sits where the socket opens, and the socket goes to the very address that was checked. So it covers every
redirect, and a name that resolves differently a second time gains nothing. The URL keeps its host name, so
certificates are checked and connections are pooled by that name.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from ipaddress import ip_address

import httpcore2
import httpx2

from dealsift.fetch.addresses import Address, is_admitted
from dealsift.fetch.errors import AddressRefusedError, FetchError
from dealsift.settings import Network, SettingsError

Resolver = Callable[[str], Awaitable[list[Address]]]

_SECONDS_BEFORE_NEXT_ADDRESS = 4.0
_MAX_CONNECTIONS = 100
_IDLE_SECONDS = 5.0


async def resolve(host: str) -> list[Address]:
    answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(answer[4][0]) for answer in answers))


class GuardedBackend(httpcore2.AsyncNetworkBackend):
    def __init__(self, allowed: Sequence[Network], resolver: Resolver, network: httpcore2.AsyncNetworkBackend) -> None:
        self._allowed = allowed
        self._resolver = resolver
        self._network = network

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.AsyncNetworkStream:
        *earlier, last = await self._admitted_addresses(host)
        for address in earlier:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return await self._network.connect_tcp(str(address), port, _SECONDS_BEFORE_NEXT_ADDRESS)
        return await self._network.connect_tcp(str(last), port, timeout)

    async def _admitted_addresses(self, host: str) -> list[Address]:
        try:
            addresses = await self._resolver(host)
        except (OSError, UnicodeError):
            raise FetchError(f"the host name {host} was not found") from None
        if admitted := [address for address in addresses if is_admitted(address, self._allowed)]:
            return admitted
        # API callers read this, and what an inner name resolves to is not theirs to know.
        raise AddressRefusedError(
            f"refused to connect to {host}, which is not a public address; "
            "to allow it, add its network to DEALSIFT_ALLOW_NETWORKS"
        )


class GuardedTransport(httpx2.AsyncHTTPTransport):
    """It takes no proxy, not even from the environment: a proxy would resolve names out of the guard's sight."""

    def __init__(self, backend: GuardedBackend) -> None:
        try:
            certificates = httpx2.create_ssl_context()
        except OSError as error:
            raise SettingsError(f"cannot read the trusted certificates (SSL_CERT_FILE): {error.strerror}") from None
        # The parent's constructor does nothing but build this pool, and has no argument for a backend.
        self._pool = httpcore2.AsyncConnectionPool(
            ssl_context=certificates,
            max_connections=_MAX_CONNECTIONS,
            keepalive_expiry=_IDLE_SECONDS,
            network_backend=backend,
        )
