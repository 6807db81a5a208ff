"""What the store raises."""

from dealsift_core.errors import DealsiftError, InvalidInputError


class StoreError(DealsiftError):
    """The database cannot be reached or used."""

    code = "store_unavailable"


class NotFoundError(DealsiftError):
    code = "not_found"


class NameTakenError(InvalidInputError):
    code = "name_taken"


class InvalidSetupLinkError(DealsiftError):
    code = "invalid_setup_link"
