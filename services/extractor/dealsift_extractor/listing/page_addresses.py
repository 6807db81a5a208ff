"""What an address says of being a further page of the same listing."""

import re
from urllib.parse import parse_qsl, urldefrag, urlsplit

from dealsift_core.page import Page
from dealsift_core.urls import host_of

_PAGE_WORDS = "seite|sayfa|strona|strana|stranka|stranica|oldal|sida|side|sivu|trang|halaman|puslapis|lapa"
PAGING_HINT = re.compile(
    r"[?&;/](?:[a-zA-Z_]*[pP]ag|p[gn]?[=/]?\d|start|offset|(?:from|index)=\d|skip|cursor|after=|limitstart"
    rf"|(?:{_PAGE_WORDS})[/=:-]\d)"
)
_PAGE_NUMBER = re.compile(
    rf"[?&;/_-](?:(?<=[?&;])(?!per_?page|\w*size)(?:\w*pag\w*|p|pg|pn|_pgn|{_PAGE_WORDS})=|"
    rf"(?<=[/_-])(?<!per[_-])(?:page|pagina|{_PAGE_WORDS})[/_=:-]?)(\d{{1,4}})(?!\d)"
)
_ENDING = re.compile(r"(?:/index)?\.\w{2,5}$|/$")
_SMALL_NUMBER = re.compile(r"(?<![\d%])\d{1,4}(?!\d)")
_OF_REVIEWS = re.compile(r"reviews?(?:page|\.htm|/|\?)|comment-?page|bvstate")


def page_number(url: str) -> int | None:
    match = _PAGE_NUMBER.search(url.lower())
    return int(match[1]) if match else None


def is_another_page(page: Page, url: str) -> bool:
    """Shops point `rel=next` at the page itself, and advertisements and reviews say "next" too."""
    here = page.address or ""
    if urldefrag(url).url == urldefrag(here).url and "#/" not in url and "#!" not in url:
        return False
    if _OF_REVIEWS.search(url.lower()) and not _OF_REVIEWS.search(f"{here.lower()}/"):
        return False
    number, current = page_number(url), page_number(here)
    # The last page's "next" often leads back. Page 1 is the second only where this very address counts from 0.
    if number is not None and (
        number <= current if current is not None else number < 2 and here and not differs_only_in_number(page, url)
    ):
        return False
    ours = {_site(address) for address in (page.address, page.base_url, page.canonical_url) if address}
    return not ours or _site(url) in ours


def continues(page: Page, url: str) -> bool:
    """Whether the address extends this page's or counts pages: "next" may also mean the next product or category."""
    if PAGING_HINT.search(url) or page_number(url) is not None:
        return True
    there = urlsplit(url)
    if not there.query and not _SMALL_NUMBER.search(there.path):
        return False
    stems = (_stem(address) for address in (page.address, page.canonical_url) if address)
    return any(_stem(url).startswith(stem) or _stem(url).endswith(stem) for stem in stems)


def differs_only_in_number(page: Page, url: str) -> bool:
    here, there = urlsplit(page.address or ""), urlsplit(url)
    paths = {_PAGE_NUMBER.sub("", address.path.lower()).rstrip("/") for address in (here, there)}
    return len(paths) == 1 and len(set(parse_qsl(there.query)) - set(parse_qsl(here.query))) <= 1


def _stem(url: str) -> str:
    return _SMALL_NUMBER.sub("", _ENDING.sub("", urlsplit(url).path)).rstrip("/-_")


def _site(url: str) -> str:
    """The host without its subdomains: search pages often have one of their own."""
    labels = host_of(url).split(".")
    return ".".join(labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 and len(labels[-1]) == 2 else labels[-2:])
