"""The one way that dealsift loads a URL."""

from dealsift.fetch.errors import AddressRefusedError, FetchError, FetchTimeoutError, HttpStatusError
from dealsift.fetch.fetcher import Cookies, FetchedPage, Fetcher, Request

__all__ = [
    "AddressRefusedError",
    "Cookies",
    "FetchError",
    "FetchTimeoutError",
    "FetchedPage",
    "Fetcher",
    "HttpStatusError",
    "Request",
]
