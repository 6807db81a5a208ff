"""The one way that dealsift loads a URL."""

from dealsift.fetch.errors import AddressRefusedError, FetchError, FetchTimeoutError, HttpStatusError
from dealsift.fetch.fetcher import FetchedPage, Fetcher

__all__ = ["AddressRefusedError", "FetchError", "FetchTimeoutError", "FetchedPage", "Fetcher", "HttpStatusError"]
