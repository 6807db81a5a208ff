"""The charset that an HTTP header names."""

from dealsift_core.errors import UnknownEncodingError
from dealsift_core.page import Page


def known_charset(label: str | None) -> str | None:
    """Browsers pass over a label such as `utf8mb4` and go by the page's own."""
    try:
        return label and Page(b"<p>", encoding=label).encoding
    except UnknownEncodingError:
        return None
