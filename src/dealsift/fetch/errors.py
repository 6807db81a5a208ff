"""Why a URL gave no page."""

from collections.abc import Mapping

from dealsift_core.errors import DealsiftError


class FetchError(DealsiftError):
    code = "fetch_failed"


class AddressRefusedError(FetchError):
    """The host is not on the public internet, and no setting admits it."""

    code = "address_refused"


class FetchTimeoutError(FetchError):
    code = "fetch_timeout"


class RedirectError(FetchError):
    """The redirects lead nowhere."""


class HttpStatusError(FetchError):
    """The server answered, but with no success. An error page is never analysed: its amounts are not the offer's."""

    code = "http_status"

    def __init__(self, message: str, status: int, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message, status)
        self.status = status
        self.headers = headers or {}

    def __str__(self) -> str:
        return str(self.args[0])
