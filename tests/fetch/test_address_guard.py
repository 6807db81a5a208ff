"""The guard, over a made-up resolver and network: no test here opens a socket."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

import httpcore2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealsift.fetch import AddressRefusedError, Fetcher, FetchError
from dealsift.fetch.addresses import is_admitted
from dealsift.settings import Settings
from dealsift_core.errors import DealsiftError

pytestmark = pytest.mark.anyio

PUBLIC = "93.184.216.34"
PAGE = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 4\r\n\r\npage"


def redirect(location):
    return f"HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: {location}\r\n\r\n".encode()


class FakeInternet(httpcore2.AsyncNetworkBackend):
    """Each look-up of a name takes the next of `answers`, and each connection the next of `replies`."""

    def __init__(self, answers=(), replies=(PAGE,)):
        self.answers = iter(answers)
        self.replies = iter(replies)
        self.connected = []

    async def resolve(self, host):
        try:
            return [ip_address(host)]
        except ValueError:
            if not (answer := next(self.answers)):
                raise socket.gaierror from None
            return [ip_address(each) for each in answer.split()]

    async def connect_tcp(self, host, port, timeout=None):
        self.connected.append(host)
        if (reply := next(self.replies)) is None:
            raise httpcore2.ConnectError
        return httpcore2.AsyncMockStream([reply])

    async def get(self, url, allow=""):
        allowing = Settings.from_env({"DEALSIFT_ALLOW_NETWORKS": allow})
        async with Fetcher(allowing, resolver=self.resolve, network=self) as fetcher:
            return await fetcher.get(url)


@pytest.mark.parametrize(
    "host",
    """
    127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 １２７.０.０.１ 0.0.0.0 0 shop.example@127.0.0.1
    10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192 198.18.0.1
    224.0.0.1 240.0.0.1 255.255.255.255
    [::1] [::] [fe80::1] [fd00:ec2::254] [fec0::1] [ff02::1] [::ffff:127.0.0.1] [::127.0.0.1] [::ffff:0:10.0.0.1]
    [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:7f00:1::] [2001:0:4136:e378:8000:63bf:3fff:fdd2]
    """.split(),  # noqa: SIM905
)
async def test_no_spelling_of_an_inner_address_is_reached(host):
    internet = FakeInternet()
    with pytest.raises(AddressRefusedError, match="DEALSIFT_ALLOW_NETWORKS"):
        await internet.get(f"http://{host}/")
    assert internet.connected == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
async def test_the_socket_goes_to_the_address_that_was_checked(address):
    internet = FakeInternet([address])
    page = await internet.get("http://shop.example/p")
    assert (page.url, page.body, internet.connected) == ("http://shop.example/p", b"page", [address])


@pytest.mark.parametrize("location", ["http://10.0.0.1/", "//inner.example/", "/same-name-new-answer"])
async def test_each_redirect_is_checked(location):
    internet = FakeInternet([PUBLIC, "10.0.0.1"], [redirect(location), PAGE])
    with pytest.raises(AddressRefusedError):
        await internet.get("http://shop.example/")
    assert internet.connected == [PUBLIC]


async def test_only_admitted_addresses_of_a_name_are_tried_in_turn():
    internet = FakeInternet([f"10.0.0.1 2606:2800:220:1::1 ::1 {PUBLIC}"], [None, PAGE])
    await internet.get("http://shop.example/")
    assert internet.connected == ["2606:2800:220:1::1", PUBLIC]


async def test_the_setting_admits_its_networks_and_no_others():
    assert (await FakeInternet().get("http://10.1.2.3/", allow="10.1.0.0/16")).body == b"page"
    with pytest.raises(AddressRefusedError):
        await FakeInternet().get("http://10.2.0.1/", allow="10.1.0.0/16")


async def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    for variable in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(variable, "http://proxy.example:3128")
    internet = FakeInternet()
    await internet.get(f"http://{PUBLIC}/")
    assert internet.connected == [PUBLIC]


async def test_a_refusal_keeps_an_inner_names_address_to_itself():
    with pytest.raises(AddressRefusedError, match=r"db\.example") as raised:
        await FakeInternet(["10.9.8.7"]).get("http://db.example/")
    assert "10.9.8.7" not in str(raised.value)


async def test_an_unknown_name_is_named():
    with pytest.raises(FetchError, match=r"shop\.example was not found"):
        await FakeInternet([""]).get("http://shop.example/")


@pytest.mark.parametrize("reply", [None, b"", b"SSH-2.0-OpenSSH\r\n\r\n", PAGE[:-2], redirect("ftp://shop.example/")])
async def test_a_broken_exchange_is_a_fetch_error(reply):
    with pytest.raises(FetchError, match=PUBLIC):
        await FakeInternet(replies=[reply]).get(f"http://{PUBLIC}/")


@given(st.ip_addresses(v=4))
def test_wrapping_an_ipv4_address_changes_nothing(address):
    wrapped = [f"::ffff:{address}", f"64:ff9b::{address}", (0x2002 << 112) | (int(address) << 80)]
    assert {is_admitted(IPv6Address(each), ()) for each in wrapped} == {is_admitted(address, ())}


async def test_a_redirect_to_a_malformed_name_is_a_fetch_error():
    with pytest.raises(FetchError, match="redirected to"):
        await FakeInternet(replies=[redirect("http://xn--ls8h..example/")]).get(f"http://{PUBLIC}/")


ODD_TEXT = st.lists(
    st.sampled_from([*"/:@[]%#?.;=*'\\ é💩\0\ud800", "xn--ls8h", "%ff", "%00", "99999", "http://", "utf-8", "a"]),
    max_size=6,
).map("".join)


@settings(max_examples=40)
@given(
    link=ODD_TEXT,
    status=st.sampled_from([200, 302]),
    header=st.sampled_from(
        [
            "Location: ",
            "Location: //",
            "Location: /\r\nSet-Cookie: a=",
            "Content-Type: text/html;charset",
            "Content-Type: text/html;charset=",
            "Content-Encoding: gzip",
        ]
    ),
    value=ODD_TEXT,
)
def test_any_url_and_any_reply_give_a_page_or_one_of_our_errors(link, status, header, value):
    reply = f"HTTP/1.1 {status} Odd\r\nConnection: close\r\n{header}{value}\r\n\r\npage".encode(errors="surrogatepass")
    for url in (f"http://{link}", f"http://{link}@shop.example/{link}", "http://shop.example/#é"):
        with suppress(DealsiftError):
            page = asyncio.run(FakeInternet([PUBLIC] * 2, [reply, PAGE]).get(url, allow="0.0.0.0/0"))
            assert page.body == b"page"
