"""Which addresses belong to a site."""

from collections.abc import Iterable


def site_name(url: str) -> str:
    """The host without `www.`, and the port if it is not the usual one. The URL is absolute and normalised."""
    return url.split("/", 3)[2].rpartition("@")[2].removeprefix("www.")


def is_within(url: str, sites: Iterable[str]) -> bool:
    """A site takes in its subdomains, as a shop is often at `shop.` beside the brand's pages."""
    name = site_name(url)
    return any(name == site or name.endswith(f".{site}") for site in sites)
