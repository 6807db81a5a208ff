"""Writing to a person's terminal."""

import re
import sys

from dealsift.inert import without_controls

# These reorder the text that follows them, to the end of the line.
_DIRECTION_OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _DIRECTION_OVERRIDE.sub("", without_controls(text))


def tell(message: str) -> None:
    """Say something on standard error, which leaves standard output to data."""
    print(printable(message), file=sys.stderr)
