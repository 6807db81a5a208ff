"""Why a server refuses or fails a request, where the page itself is not the cause."""

from dealsift_core.errors import DealsiftError, InvalidInputError


class UnauthenticatedError(DealsiftError):
    code = "unauthenticated"


class ForbiddenError(DealsiftError):
    code = "forbidden"


class RateLimitedError(DealsiftError):
    code = "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OverloadedError(DealsiftError):
    code = "overloaded"


class NotReadyError(DealsiftError):
    code = "not_ready"


class DeadlineExceededError(DealsiftError):
    code = "deadline_exceeded"


class WorkerCrashedError(DealsiftError):
    code = "worker_crashed"


class BodyTimeoutError(DealsiftError):
    code = "body_timeout"


class UnsupportedMediaTypeError(InvalidInputError):
    code = "unsupported_media_type"


class BatchTooLargeError(InvalidInputError):
    code = "batch_too_large"


class QueryTooComplexError(InvalidInputError):
    code = "query_too_complex"
