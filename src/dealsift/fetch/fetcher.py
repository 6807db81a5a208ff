"""Loading a page, within limits on time, redirects and size."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Self
from urllib.parse import quote

import httpcore2
import httpx2

from dealsift.fetch.errors import FetchError, FetchTimeoutError, HttpStatusError, RedirectError
from dealsift.fetch.transport import GuardedBackend, GuardedTransport, Resolver, resolve
from dealsift.settings import Settings
from dealsift_core.charsets import known_charset
from dealsift_core.errors import InvalidInputError
from dealsift_core.urls import absolute_url, without_credentials

_HEADERS = {
    "User-Agent": f"dealsift/{version('dealsift')} (self-hosted price reader)",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
# Headers have no declared charset, and cookies must go back as they came.
_BYTE_FOR_BYTE = "latin-1"
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
_REPEATING_REDIRECTS = (307, 308)
_BODY_HEADERS = ("content-type", "origin")


Cookies = httpx2.Cookies
Checkpoint = Callable[[str], Awaitable[None]]
"""Called with each address before it is requested, redirects included. It may wait, or raise to refuse."""


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    body: bytes | None = None
    """With one, the request is a POST."""
    headers: Mapping[str, str] = field(default_factory=dict)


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
        return await self.send(Request(url))

    async def send(
        self, request: Request, *, cookies: Cookies | None = None, before: Checkpoint | None = None
    ) -> FetchedPage:
        """As `get`. The caller's `cookies` are sent and updated, and time spent in `before` is not the site's."""
        async with self._limited(request) as (target, limit):
            # Shops set a cookie and redirect to see it come back. A jar of its own lasts one fetch.
            jar = Cookies() if cookies is None else cookies
            return await self._follow_redirects(target, request, jar, before and _untimed(before, limit))

    async def post(self, request: Request) -> None:
        """Hand the body to this very address. A redirect is a failure, as it would drop the body. No answer is read."""
        async with self._limited(request) as (target, _):
            sent = _request(target, request, Cookies())
            async with aclosing(await self._transport.handle_async_request(sent)) as response:
                response.request = sent
                _require_success(response)

    @asynccontextmanager
    async def _limited(self, request: Request) -> AsyncIterator[tuple[httpx2.URL, asyncio.Timeout]]:
        if (target := _http_url(request.url)) is None:
            raise InvalidInputError(f"{without_credentials(request.url)[:200]!r} is not an http or https URL")
        seconds = self._settings.fetch_timeout
        try:
            async with asyncio.timeout(seconds) as limit:
                yield target, limit
        except TimeoutError:
            raise FetchTimeoutError(
                f"{target.host} did not send the page within {seconds:g} seconds (DEALSIFT_FETCH_TIMEOUT)"
            ) from None
        except httpx2.RequestError as error:
            raise FetchError(f"could not fetch from {target.host}: {str(error) or 'the connection broke'}") from error

    async def _follow_redirects(
        self, url: httpx2.URL, asked: Request, cookies: Cookies, before: Checkpoint | None
    ) -> FetchedPage:
        for _ in range(self._settings.max_redirects + 1):
            if before:
                await before(str(url))
            request = _request(url, asked, cookies)
            async with aclosing(await self._transport.handle_async_request(request)) as response:
                response.request, response.headers.encoding = request, _BYTE_FOR_BYTE
                if "Set-Cookie" in response.headers:
                    cookies.extract_cookies(response)
                if not response.has_redirect_location:
                    return await self._read(response)
                url = _redirect_target(url, response)
                if asked.body is not None and response.status_code not in _REPEATING_REDIRECTS:
                    kept = {name: value for name, value in asked.headers.items() if name.lower() not in _BODY_HEADERS}
                    asked = replace(asked, body=None, headers=kept)
        raise RedirectError(f"gave up after {self._settings.max_redirects} redirects (DEALSIFT_MAX_REDIRECTS)")

    async def _read(self, response: httpx2.Response) -> FetchedPage:
        _require_success(response)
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


def _require_success(response: httpx2.Response) -> None:
    if not response.is_success:
        status = f"{response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}".strip()
        raise HttpStatusError(f"{response.url.host} answered {status}", response.status_code, response.headers)


def _http_url(link: str, base: str | None = None) -> httpx2.URL | None:
    try:
        url = httpx2.URL(absolute_url(link, base) or "")
        return url if url.host else None  # Reading the host decodes it, which fails for some that browsers accept.
    except (httpx2.InvalidURL, UnicodeError):
        return None


def _untimed(before: Checkpoint, limit: asyncio.Timeout) -> Checkpoint:
    async def call(url: str) -> None:
        clock = asyncio.get_running_loop().time
        left = (limit.when() or 0) - clock()
        limit.reschedule(None)
        await before(url)
        limit.reschedule(clock() + left)

    return call


def _request(url: httpx2.URL, asked: Request, cookies: Cookies) -> httpx2.Request:
    method = "GET" if asked.body is None else "POST"
    target = url.copy_with(userinfo=b"") if url.userinfo else url
    request = httpx2.Request(method, target, headers={**_HEADERS, **asked.headers}, content=asked.body)
    request.headers.encoding = _BYTE_FOR_BYTE
    if cookies:
        cookies.set_cookie_header(request)
    return next(httpx2.BasicAuth(url.username, url.password).auth_flow(request)) if url.userinfo else request


def _redirect_target(url: httpx2.URL, response: httpx2.Response) -> httpx2.URL:
    location = quote(response.headers["Location"], safe=_PRINTABLE_ASCII, encoding=_BYTE_FOR_BYTE)
    # The fragment may select a variant, and browsers carry it over.
    fragment = "" if "#" in location else "".join(str(url).partition("#")[1:])
    if (target := _http_url(location + fragment, str(url))) is None:
        raise RedirectError(f"{url.host} redirected to {location[:200]!r}, which is not an http or https URL")
    return target
