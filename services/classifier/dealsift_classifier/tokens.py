"""Turning text, class names and counts into the tokens that the models weigh."""

from collections.abc import Collection, Mapping

from dealsift_core.page import Page

Bags = Mapping[str, Collection[str]]
"""What is known of a page or a block: its distinct tokens, by where they came from."""

WORDS = "words"
"""The bag of running text, whose words the lexicon tags."""

# A byte table is several times quicker than a pattern, and leaves every other script alone.
_LETTERS_ONLY = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))


def words_of(text: str) -> set[str]:
    """The distinct words, in lower case. Digits and ASCII punctuation part them."""
    return set(text.lower().encode(errors="replace").translate(_LETTERS_ONLY).decode().split())


def band(count: float) -> int:
    """A count's order of magnitude in base two, so that 40 and 50 are one token."""
    return int(count).bit_length()


def is_english(page: Page) -> bool:
    """Single words are read on English pages alone.

    No other language has enough training pages of every kind, so its words would tell the language and pass that
    off as the label. Those pages are read through concepts, which all languages share.
    """
    return page.locale.language == "en"
