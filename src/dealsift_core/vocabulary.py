"""Word lists in many languages, and finding their phrases in text.

A list is an INI file. A section is a meaning, a key is a language (or `all`), and `|` parts the phrases:

    [saving]
    en = you save | saving*
    de = sie sparen | ersparnis

Case does not matter. A phrase matches whole words, in the scripts that space them; a final `*` matches any ending.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from configparser import ConfigParser
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from dealsift_core.phrases import ANY_ENDING, LETTER, any_of

_EVERY_LANGUAGE = "all"
_NONE: frozenset[str] = frozenset()
_is_letter = re.compile(LETTER).match


def read_lists(path: Path) -> dict[str, dict[str, list[str]]]:
    parser = ConfigParser(delimiters="=", comment_prefixes="#", interpolation=None)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read_string(path.read_text("utf-8"))
    return {
        section: {
            key: [phrase for part in value.split("|") if (phrase := " ".join(part.split()))]
            for key, value in parser.items(section, raw=True)
        }
        for section in parser.sections()
    }


def fold(text: str) -> str:
    """Text as phrases are matched against it, with every offset unchanged."""
    text = text.replace("\t", " ")
    return text.lower() if text.isascii() else text.replace("İ", "i").lower().replace("ı", "i").replace("’", "'")


class Mention(NamedTuple):
    start: int
    stop: int
    meanings: frozenset[str]


class Matcher:
    """The phrases of some languages. Where phrases overlap, the longest wins: `not in stock` hides `in stock`."""

    def __init__(self, phrases: dict[str, set[str]]) -> None:
        self._meanings = {phrase: frozenset(meanings) for phrase, meanings in phrases.items()}
        words = any_of(phrase for phrase in phrases if _is_letter(phrase))
        others = any_of(phrase for phrase in phrases if not _is_letter(phrase))
        self._pattern = re.compile(f"(?<!{LETTER}){words}|{others}")

    def mentions(self, text: str) -> Iterator[Mention]:
        for match in self._pattern.finditer(fold(text)):
            yield Mention(match.start(), match.end(), self._meanings_of(match[0]))

    def meanings(self, text: str) -> frozenset[str]:
        """Every meaning that the text mentions."""
        found = self._pattern.findall(fold(text))
        return frozenset().union(*map(self._meanings_of, found)) if found else _NONE

    def _meanings_of(self, found: str) -> frozenset[str]:
        known = self._meanings
        meanings = known.get(found, _NONE) | known.get(found + ANY_ENDING, _NONE)
        while not meanings:
            found = found[:-1]
            meanings = known.get(found + ANY_ENDING, _NONE)
        return meanings


class Vocabulary:
    """One or more word lists, read when first used."""

    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self.matcher = lru_cache(maxsize=256)(self._build_matcher)
        """The matcher for a set of languages, usually `page.locale.languages`; with a suffix, for those sections."""

    @cached_property
    def lists(self) -> dict[str, dict[str, list[str]]]:
        """Phrases by meaning, then by language."""
        return {meaning: phrases for path in self._paths for meaning, phrases in read_lists(path).items()}

    def _build_matcher(self, languages: frozenset[str] = frozenset(), suffix: str = "") -> Matcher:
        phrases: dict[str, set[str]] = defaultdict(set)
        for meaning, by_language in self.lists.items():
            for language in (_EVERY_LANGUAGE, *languages) if meaning.endswith(suffix) else ():
                for phrase in by_language.get(language, ()):
                    phrases[fold(phrase)].add(meaning.removesuffix(suffix))
        return Matcher(phrases)
