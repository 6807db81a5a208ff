"""Turning text, class names and counts into the tokens that the models weigh."""

from collections.abc import Collection, Mapping

Bags = Mapping[str, Collection[str]]
"""What is known of a page or a block: its distinct tokens, by where they came from."""

# A byte table is several times quicker than a pattern, and leaves every other script alone.
_LETTERS_ONLY = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))


def words_of(text: str) -> set[str]:
    """The distinct words, in lower case. Digits and ASCII punctuation part them."""
    return set(text.lower().encode(errors="replace").translate(_LETTERS_ONLY).decode().split())


def band(count: float) -> int:
    """A count's order of magnitude in base two, so that 40 and 50 are one token."""
    return int(count).bit_length()
