"""What the store raises."""

from dealsift_core.errors import DealsiftError, InvalidInputError
from dealsift_core.errors import NotFoundError as NotFoundError


class StoreError(DealsiftError):
    """The database cannot be reached or used."""

    code = "store_unavailable"


class NameTakenError(InvalidInputError):
    code = "name_taken"


class InvalidSetupLinkError(DealsiftError):
    code = "invalid_setup_link"
