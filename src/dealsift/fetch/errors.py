"""Why a URL gave no page."""

from dealsift_core.errors import DealsiftError


class FetchError(DealsiftError):
    code = "fetch_failed"


class AddressRefusedError(FetchError):
    """The host is not on the public internet, and no setting admits it."""

    code = "address_refused"


class FetchTimeoutError(FetchError):
    code = "fetch_timeout"


class HttpStatusError(FetchError):
    """The server answered, but with no success. An error page is never analysed: its amounts are not the offer's."""

    code = "http_status"

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])
