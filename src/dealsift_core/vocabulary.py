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

from dealsift_core.phrases import LETTER, any_of, word_end

_EVERY_LANGUAGE = "all"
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
        self._meanings: dict[str, frozenset[str]] = {}
        endings = []
        for phrase, meanings in phrases.items():
            stem = phrase.removesuffix("*")
            self._meanings[stem] = self._meanings.get(stem, frozenset()) | meanings
            endings.append((stem, word_end(stem) if stem == phrase else ""))
        words = any_of(entry for entry in endings if _is_letter(entry[0]))
        others = any_of(entry for entry in endings if not _is_letter(entry[0]))
        self._pattern = re.compile(f"(?<!{LETTER}){words}|{others}")

    def mentions(self, text: str) -> Iterator[Mention]:
        for match in self._pattern.finditer(fold(text)):
            yield Mention(match.start(), match.end(), self._meanings[match[0]])

    def meanings(self, text: str) -> frozenset[str]:
        """Every meaning that the text mentions."""
        found = self._pattern.findall(fold(text))
        return frozenset().union(*map(self._meanings.__getitem__, found))


class Vocabulary:
    """One or more word lists, read when first used."""

    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self.matcher = lru_cache(maxsize=256)(self._build_matcher)
        """The matcher for a set of languages, usually `page.locale.languages`."""

    @cached_property
    def lists(self) -> dict[str, dict[str, list[str]]]:
        """Phrases by meaning, then by language."""
        return {meaning: phrases for path in self._paths for meaning, phrases in read_lists(path).items()}

    def _build_matcher(self, languages: frozenset[str] = frozenset()) -> Matcher:
        phrases: dict[str, set[str]] = defaultdict(set)
        for meaning, by_language in self.lists.items():
            for language in (_EVERY_LANGUAGE, *languages):
                for phrase in by_language.get(language, ()):
                    phrases[fold(phrase)].add(meaning)
        return Matcher(phrases)
