"""What the store raises."""

from dealsift_core.errors import DealsiftError, InvalidInputError
from dealsift_core.errors import NotFoundError as NotFoundError


class StoreError(DealsiftError):
    """The database cannot be reached or used."""

    code = "store_unavailable"


def unusable(database: str | None, error: Exception) -> StoreError:
    return StoreError(f"cannot use the database {database}: {cause_of(error)}")


def cause_of(error: Exception) -> str:
    """The driver's own first line, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


class NameTakenError(InvalidInputError):
    code = "name_taken"


class InvalidSetupLinkError(DealsiftError):
    code = "invalid_setup_link"


class WrongPasswordError(InvalidInputError):
    code = "wrong_password"


class TooManyAttemptsError(DealsiftError):
    code = "too_many_attempts"

    def __init__(self, retry_after: int) -> None:
        minutes = -(-retry_after // 60)
        super().__init__(f"too many wrong passwords: try again in {minutes} minute{'s' * (minutes > 1)}")
        self.retry_after = retry_after
