"""Requests that go past the gateway's limits."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import repeat
from typing import Any

import httpx2

from benchmarks.limits_input import BOX, FETCHES, GZIP, MEGABYTE, PAGE_LIMIT, PAGES, Trial, address, bomb
from dealsift.settings import Settings
from dealsift.store import Store
from tests.support.api import LISTING, bearer
from tests.support.servers import PATIENCE, Server
from tests.support.site import Site

_JSON = {"Content-Type": "application/json"}
_DOUBLING = "".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }} " for n in range(60))
QUERIES = {
    "query of 30 MB": ("query_too_complex", "{ __typename }" + " " * 30_000_000),
    "query of 5,000 tokens": ("invalid_query", "{" + " __typename" * 5000 + "}"),
    "query nested 50 deep": ("query_too_complex", "{ a " * 50 + "}" * 50),
    "query nested 600 deep": ("invalid_query", "{ a " * 600 + "}" * 600),
    "query with 100 aliases": ("query_too_complex", "{" + "".join(f" a{n}: __typename" for n in range(100)) + "}"),
    "query whose fragments double 60 times": (
        "query_too_complex",
        f"{{ ...f0 }} {_DOUBLING} fragment f60 on Query {{ __typename }}",
    ),
    "query whose fragments form a cycle": ("invalid_query", "{ ...a } fragment a on Query { ...a }"),
    "query that costs 1,500": ("query_too_complex", "{" + " analyzeBatch(pages: []) { __typename }" * 3 + "}"),
    "query with one field 990 times": ("invalid_query", "{" + " __typename" * 990 + "}"),
}


def outcome(response: httpx2.Response) -> str:
    answer = response.json()
    return answer.get("code") or next(
        (each["extensions"]["code"] for each in answer.get("errors", ())), f"200 {response.text[:2000]}"
    )


def trials(site: Site, server: Server) -> Iterator[Trial]:
    with Store(Settings.from_env()) as store:
        owner = store.accounts.owner()
        key, plain_key = (
            bearer(store.keys.create(owner, rate_limit=1_000_000).token),
            bearer(store.keys.create(owner).token),
        )

    def post(path: str, headers: dict[str, str] | None = None, **body: Any) -> str:
        return outcome(server.http.post(path, headers=key | (headers or {}), **body))

    def unfinished(start: bytes) -> str:
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            try:
                with suppress(ConnectionError):  # The refusal may come first.
                    connection.sendall(b"POST /v1/analyze HTTP/1.1\r\nHost: localhost\r\n" + start)
                return connection.recv(10_000).decode()
            except TimeoutError:
                return "still open"

    def hoard() -> str:
        start = b"Connection: close\r\nContent-Length: 20000000\r\n\r\n" + MEGABYTE * 19
        with ThreadPoolExecutor(30) as threads:
            return " ".join(threads.map(unfinished, repeat(start, 30)))

    async def flood(count: int, headers: dict[str, str], **body: Any) -> str:
        async with httpx2.AsyncClient(
            timeout=PATIENCE, trust_env=False, limits=httpx2.Limits(max_connections=200)
        ) as client:
            answers = await asyncio.gather(
                *(client.post(f"{server.url}/v1/analyze", headers=headers, **body) for _ in range(count))
            )
        return " or ".join(sorted(Counter(outcome(answer).split()[0] for answer in answers)))

    analyze = partial(post, "/v1/analyze")
    for name, (expected, page) in PAGES.items():
        yield Trial(name, expected, partial(post, "/v1/analyze?kind=product", content=page()))
    for name, expected in FETCHES.items():
        yield Trial(name, expected, partial(analyze, json={"url": address(site, name)}))
    yield Trial("body of 200 MB with no length", "page_too_large", partial(analyze, content=repeat(MEGABYTE, 200)))
    yield Trial("body that unpacks to 3 GB", "page_too_large", partial(analyze, GZIP, content=bomb()))
    yield Trial(
        "body that stops half-way",
        "408 Request",
        partial(unfinished, b"Connection: close\r\nContent-Length: 99\r\n\r\n<p>"),
    )
    yield Trial("headers that stop half-way", "408 Request", partial(unfinished, b"Accept: te"))
    yield Trial(
        "headers of 100 MB", "431 Request", partial(unfinished, b"Accept: " + MEGABYTE.replace(b" ", b"a") * 100)
    )
    yield Trial(
        "JSON body over twice the limit", "page_too_large", partial(analyze, json={"html": " " * 2 * PAGE_LIMIT})
    )
    yield Trial(
        "JSON body of 13 million values",
        "batch_too_large",
        partial(analyze, _JSON, content=b"[" + b"[]," * 13_000_000 + b"0]"),
    )
    yield Trial(
        "JSON body nested a million deep", "malformed_request", partial(analyze, _JSON, content=b"[" * 1_000_000)
    )
    yield Trial(
        "batch of 51 pages", "batch_too_large", partial(post, "/v1/analyze-batch", json={"pages": [{"html": "a"}] * 51})
    )
    nested = "".join(
        f"<div><a href=/{n}><h3>Mug {'abcdefghij'[n % 10] * (3 + n // 10)}</h3></a><b>${n}.50</b>" for n in range(1, 60)
    )
    large = partial(
        post, "/v1/analyze?include=html&include=segments&kind=listing", content=nested.encode() + b"<!--" + MEGABYTE * 5
    )
    yield Trial("answer that repeats 5 MB at each level", "answer_too_large", large)
    fields = " ".join(f"a{n}: candidates {{ value }}" for n in range(15))
    query = f"query($html: String) {{ analyze(html: $html) {{ products {{ {fields} }} }} }}"
    crowded = {"query": query, "variables": {"html": BOX.decode() + "<p>" + "Save $1.50 " * 4000}}
    yield Trial("query whose answer has 60,000 objects", "answer_too_large", partial(post, "/graphql", json=crowded))
    for name, (expected, query) in QUERIES.items():
        yield Trial(name, expected, partial(post, "/graphql", json={"query": query}))
    yield Trial(
        "900 requests with one key",
        "empty_page or rate_limited",
        lambda: asyncio.run(flood(900, plain_key, content=b"")),
    )
    yield Trial("200 pages at once", "200 or overloaded", lambda: asyncio.run(flood(200, key, content=LISTING * 3)))
    yield Trial("30 bodies of 19 MB that never end", "503 Service", hoard)
    yield Trial("page that takes a minute", "deadline_exceeded", partial(analyze, content=BOX + b"<p>$1.50" * 490_000))
    slow = {"url": address(site, "response that drips")}
    yield Trial("100 fetches at once", "fetch_timeout or overloaded", lambda: asyncio.run(flood(100, key, json=slow)))
