"""Many phrases as one regular expression."""

import re
from collections.abc import Iterable
from itertools import groupby


def any_of(phrases: Iterable[tuple[str, str]]) -> str:
    """A pattern for the longest of the phrases, each given with a pattern that must hold right after it.

    Phrases share their common beginnings: `re` tries a flat alternation one branch at a time.
    """
    return _branch(sorted(set(phrases))) or "(?!)"


def _branch(phrases: list[tuple[str, str]]) -> str:
    longer = [(phrase, ending) for phrase, ending in phrases if phrase]
    branches = [
        re.escape(first) + _branch([(phrase[1:], ending) for phrase, ending in group])
        for first, group in groupby(longer, key=lambda entry: entry[0][0])
    ]
    branches += [ending for phrase, ending in phrases if not phrase]
    return f"(?:{'|'.join(branches)})" if len(branches) > 1 else "".join(branches)


# Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic and Georgian: the scripts whose words end at a space.
LETTER = "[a-zA-Zà-öø-ɏÀ-ÖͰ-ԯԱ-ևא-תء-يپ-ۓႠ-ჿḀ-ỿ]"
_is_letter = re.compile(LETTER).match


def word_end(phrase: str) -> str:
    """The pattern that keeps the phrase from matching the beginning of a longer word."""
    return f"(?!{LETTER})" if _is_letter(phrase[-1]) else ""
