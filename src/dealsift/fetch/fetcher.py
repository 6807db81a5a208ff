"""Loading a page, within limits on time, redirects and size."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self
from urllib.parse import quote

import httpcore2
import httpx2

from dealsift.charsets import known_charset
from dealsift.fetch.errors import FetchError, FetchTimeoutError, HttpStatusError
from dealsift.fetch.transport import GuardedBackend, GuardedTransport, Resolver, resolve
from dealsift.settings import Settings
from dealsift_core.errors import InvalidInputError
from dealsift_core.urls import absolute_url

_HEADERS = {
    "User-Agent": f"dealsift/{version('dealsift')} (self-hosted price reader)",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
# Headers have no declared charset, and cookies must go back as they came.
_BYTE_FOR_BYTE = "latin-1"
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))


@dataclass(frozen=True, slots=True, kw_only=True)
class FetchedPage:
    url: str
    """The address after redirects, without any user name or password."""
    status: int
    headers: Mapping[str, str]
    body: bytes
    encoding: str | None
    """The charset in the Content-Type header, if it names one that exists."""


class Fetcher:
    """Holds a pool of connections and no other state, so one can serve every user. Use it with `async with`."""

    def __init__(
        self, settings: Settings, *, resolver: Resolver = resolve, network: httpcore2.AsyncNetworkBackend | None = None
    ) -> None:
        self._settings = settings
        backend = GuardedBackend(settings.allow_networks, resolver, network or httpcore2.AnyIOBackend())
        self._transport = GuardedTransport(backend)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def get(self, url: str) -> FetchedPage:
        """The page at the address, or a `FetchError`, a `PageTooLargeError` or an `InvalidInputError`."""
        if (target := _http_url(url)) is None:
            raise InvalidInputError(f"{url[:200]!r} is not an http or https URL")
        seconds = self._settings.fetch_timeout
        try:
            async with asyncio.timeout(seconds):
                return await self._follow_redirects(target)
        except TimeoutError:
            raise FetchTimeoutError(
                f"{target.host} did not send the page within {seconds:g} seconds (DEALSIFT_FETCH_TIMEOUT)"
            ) from None
        except httpx2.RequestError as error:
            raise FetchError(f"could not fetch from {target.host}: {str(error) or 'the connection broke'}") from error

    async def _follow_redirects(self, url: httpx2.URL) -> FetchedPage:
        # Shops set a cookie and redirect to see it come back. The jar lasts one fetch, so users never share a session.
        cookies = httpx2.Cookies()
        for _ in range(self._settings.max_redirects + 1):
            request = _request(url, cookies)
            async with aclosing(await self._transport.handle_async_request(request)) as response:
                response.request, response.headers.encoding = request, _BYTE_FOR_BYTE
                if not response.has_redirect_location:
                    return await self._read(response)
                cookies.extract_cookies(response)
                url = _redirect_target(url, response)
        raise FetchError(f"gave up after {self._settings.max_redirects} redirects (DEALSIFT_MAX_REDIRECTS)")

    async def _read(self, response: httpx2.Response) -> FetchedPage:
        if not response.is_success:
            status = f"{response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}".strip()
            raise HttpStatusError(f"{response.url.host} answered {status}", response.status_code)
        self._settings.check_page_size(int(response.headers.get("Content-Length", "0")))
        body = bytearray()
        async with aclosing(response.aiter_bytes()) as chunks:
            async for chunk in chunks:
                body += chunk
                self._settings.check_page_size(len(body))
        return FetchedPage(
            url=str(response.url),
            status=response.status_code,
            headers=response.headers,
            body=bytes(body),
            encoding=known_charset(response.charset_encoding),
        )


def _http_url(link: str, base: str | None = None) -> httpx2.URL | None:
    try:
        url = httpx2.URL(absolute_url(link, base) or "")
        return url if url.host else None  # Reading the host decodes it, which fails for some that browsers accept.
    except (httpx2.InvalidURL, UnicodeError):
        return None


def _request(url: httpx2.URL, cookies: httpx2.Cookies) -> httpx2.Request:
    request = httpx2.Request("GET", url.copy_with(userinfo=b""), headers=_HEADERS)
    request.headers.encoding = _BYTE_FOR_BYTE
    cookies.set_cookie_header(request)
    return next(httpx2.BasicAuth(url.username, url.password).auth_flow(request)) if url.userinfo else request


def _redirect_target(url: httpx2.URL, response: httpx2.Response) -> httpx2.URL:
    location = quote(response.headers["Location"], safe=_PRINTABLE_ASCII, encoding=_BYTE_FOR_BYTE)
    # The fragment may select a variant, and browsers carry it over.
    fragment = "" if "#" in location else "".join(str(url).partition("#")[1:])
    if (target := _http_url(location + fragment, str(url))) is None:
        raise FetchError(f"{url.host} redirected to {location[:200]!r}, which is not an http or https URL")
    return target
