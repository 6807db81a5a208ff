"""The fetcher against a real server on loopback."""

import gzip
import ssl
import threading
import tracemalloc
from ipaddress import ip_address, ip_network

import pytest
import trustme

from dealsift.fetch import Fetcher, FetchError, FetchTimeoutError, HttpStatusError
from dealsift.settings import Settings
from dealsift_core.errors import InvalidInputError, PageTooLargeError
from tests.support.site import Reply, Site, serving

pytestmark = pytest.mark.anyio

LOOPBACK = (ip_network("127.0.0.1/32"),)


async def fetch(url, **settings):
    async with Fetcher(Settings(allow_networks=LOOPBACK, **settings)) as fetcher:
        return await fetcher.get(url)


def moved(location, **headers):
    return Reply(status=302, headers={"Location": location, **headers})


async def test_a_page_comes_decompressed_and_we_say_who_we_are(site):
    site.pages["/"] = Reply(gzip.compress(b"<p>kettle"), headers={"Content-Encoding": "gzip"})
    assert (await fetch(site.url)).body == b"<p>kettle"
    assert site.requests[0].headers["User-Agent"].startswith("dealsift/")


@pytest.mark.parametrize(
    ("content_type", "encoding"),
    [('text/html; Charset="Windows-1251"', "windows-1251"), ("text/html", None), ("text/html;charset=utf8mb4", None)],
)
async def test_the_header_charset_is_kept_if_it_exists(site, content_type, encoding):
    site.pages["/"] = Reply(b"<p>", headers={"Content-Type": content_type})
    assert (await fetch(site.url)).encoding == encoding


async def test_a_redirect_keeps_the_fragment_and_may_hold_raw_utf8(site):
    site.pages["/old"] = moved("/thé vert".encode().decode("latin-1"))
    site.pages["/th%C3%A9%20vert"] = Reply(b"tea")
    assert (await fetch(f"{site.url}/old#size=2%2F3")).url == f"{site.url}/th%C3%A9%20vert#size=2%2F3"


async def test_cookies_last_through_redirects_and_no_longer(site):
    site.pages["/"] = moved("/page", **{"Set-Cookie": "visit=caf\xc3\xa9"})
    site.pages["/page"] = Reply(b"page")
    async with Fetcher(Settings(allow_networks=LOOPBACK)) as fetcher:
        await fetcher.get(site.url)
        await fetcher.get(f"{site.url}/page")
    assert [request.headers["Cookie"] for request in site.requests] == [None, "visit=caf\xc3\xa9", None]


async def test_a_password_in_the_url_goes_to_its_own_site_only(site):
    with serving(Site()) as other:
        site.pages["/"] = moved(other.url)
        site.pages["/own"] = other.pages["/"] = Reply(b"page")
        with_password = site.url.replace("//", "//me:secret@")
        await fetch(with_password)
        assert (await fetch(f"{with_password}/own")).url == f"{site.url}/own"
    assert site.requests[0].headers["Authorization"] == "Basic bWU6c2VjcmV0"
    assert other.requests[0].headers["Authorization"] is None


async def test_redirects_are_limited(site):
    site.pages["/"] = moved("/")
    with pytest.raises(FetchError, match="3 redirects"):
        await fetch(site.url, max_redirects=3)
    assert len(site.requests) == 4


@pytest.mark.parametrize("status", [302, 403, 404, 503, 999])
async def test_an_error_page_is_not_returned(site, status):
    site.pages["/"] = Reply(b"<h1>Kettle</h1> $5", status)
    with pytest.raises(HttpStatusError, match=f"answered {status}") as raised:
        await fetch(site.url)
    assert raised.value.status == status


async def test_the_size_limit_is_exact(site):
    site.pages["/"] = Reply(b"x" * 1000)
    assert len((await fetch(site.url, max_page_bytes=1000)).body) == 1000
    with pytest.raises(PageTooLargeError, match="DEALSIFT_MAX_PAGE_BYTES"):
        await fetch(site.url, max_page_bytes=999)


async def test_a_body_that_unpacks_past_the_limit_is_never_held_whole(site):
    site.pages["/"] = Reply(gzip.compress(bytes(50_000_000), 1), headers={"Content-Encoding": "gzip"})
    tracemalloc.start()
    try:
        with pytest.raises(PageTooLargeError):
            await fetch(site.url, max_page_bytes=100_000)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


async def test_the_time_limit_covers_a_body_that_keeps_dripping(site):
    over = threading.Event()
    site.pages["/"] = Reply(b"x" for _ in range(500) if not over.wait(0.01))
    with pytest.raises(FetchTimeoutError, match="DEALSIFT_FETCH_TIMEOUT"):
        await fetch(site.url, fetch_timeout=0.2)
    over.set()


@pytest.mark.parametrize("url", ["", "shop.example/p", "file:///page.html", "ftp://shop.example/", "http://", "\ud800"])
async def test_only_http_urls_are_taken(url):
    with pytest.raises(InvalidInputError, match="not an http or https URL"):
        await fetch(url)


async def test_a_certificate_is_checked_against_each_name_at_one_address(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("shop.example").configure_cert(context)
    site = Site()
    site.socket = context.wrap_socket(site.socket, server_side=True)
    site.pages["/"] = Reply(b"page")

    async def resolver(_):
        return [ip_address("127.0.0.1")]

    with serving(site):
        async with Fetcher(Settings(allow_networks=LOOPBACK), resolver=resolver) as fetcher:
            assert (await fetcher.get(f"https://shop.example:{site.server_port}/")).body == b"page"
            with pytest.raises(FetchError, match="certificate"):
                await fetcher.get(f"https://other.example:{site.server_port}/")
