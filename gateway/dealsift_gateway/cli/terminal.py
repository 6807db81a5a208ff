"""Writing to a person's terminal."""

import re
import sys

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# These reorder the text that follows them, to the end of the line.
_DIRECTION_OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """The text with no character that could start an escape sequence, or that has no UTF-8 form."""
    return _CONTROL.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _DIRECTION_OVERRIDE.sub("", without_controls(text))


def tell(message: str) -> None:
    """Say something on standard error, which leaves standard output to data."""
    print(printable(message), file=sys.stderr)
