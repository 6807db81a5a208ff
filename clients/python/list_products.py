# /// script
# requires-python = ">=3.11"
# dependencies = ["httpx"]
# ///
"""Prints a shop's products, page after page, through a dealsift gateway.

    DEALSIFT_API_KEY=... python list_products.py https://shop.example/coffee/ [MAX_PAGES]

DEALSIFT_GATEWAY_URL says where the gateway is, if not at http://127.0.0.1:8000.
"""

import argparse
import os
import re
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx

QUERY = "query($url: String!) { analyze(url: $url) { nextPage products { name price currency url } } }"
ATTEMPTS = 5


class GatewayError(Exception):
    pass


def analyze(gateway: httpx.Client, url: str) -> dict[str, Any]:
    for attempts_left in reversed(range(ATTEMPTS)):
        response = gateway.post("graphql", json={"query": QUERY, "variables": {"url": url}})
        if not (attempts_left and "Retry-After" in response.headers):
            break
        time.sleep(int(response.headers["Retry-After"]))
    answer = response.json() if "json" in response.headers.get("Content-Type", "") else {}
    if answer.get("errors"):
        raise GatewayError(answer["errors"][0]["message"])
    if not answer.get("data"):
        raise GatewayError(answer.get("detail", f"the gateway answered {response.status_code}"))
    return answer["data"]["analyze"]


def products(gateway: httpx.Client, url: str | None, max_pages: int) -> Iterator[dict[str, Any]]:
    visited: set[str] = set()
    while url and url not in visited:
        if len(visited) == max_pages:
            print(f"stopped at the page limit; the next page is {url}", file=sys.stderr)
            return
        visited.add(url)
        page = analyze(gateway, url)
        yield from page["products"]
        url = page["nextPage"]


def printable(text: str | None) -> str:
    """A shop's text must not add columns or send commands to the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text or "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("max_pages", type=int, nargs="?", default=50)
    arguments = parser.parse_args()
    if not (key := os.environ.get("DEALSIFT_API_KEY", "").strip()):
        sys.exit("error: set DEALSIFT_API_KEY to a key from `dealsift key create`")
    address = os.environ.get("DEALSIFT_GATEWAY_URL", "http://127.0.0.1:8000")
    with httpx.Client(base_url=address, headers={"Authorization": f"Bearer {key}"}, timeout=90) as gateway:
        try:
            for product in products(gateway, arguments.url, arguments.max_pages):
                print(*(printable(product[field]) for field in ("price", "currency", "name", "url")), sep="\t")
        except GatewayError as error:
            sys.exit(f"error: {printable(str(error))}")
        except httpx.TransportError as error:
            sys.exit(f"error: no answer from the gateway at {address}: {error}")


if __name__ == "__main__":
    main()
