"""Writing to a person's terminal."""

import re
import sys

# Controls start escape sequences, and the bidirectional overrides reorder what is printed around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def tell(message: str) -> None:
    """Say something on standard error, which leaves standard output to data."""
    print(printable(message), file=sys.stderr)
