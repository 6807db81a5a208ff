"""Patterns as they are stored, and a watch's kit of them.

A stored pattern outlives the code that wrote it, so one that cannot be read is passed over. Whatever need only be
recognised again is kept as a digest.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any, TypeVar
from zlib import crc32

from dealsift_core.records import Availability

VERSION = 1
NAME = r"[A-Za-z][A-Za-z0-9_-]{0,59}"
"""The tags, classes and ids that a selector may hold: none needs escaping."""

_STEP = rf'(?:{NAME}|\*)(?:[.#]{NAME}|\[itemprop="{NAME}"\])?'
_SELECTOR = re.compile(rf"{_STEP}(?:(?: | > ){_STEP}){{0,5}}")
_CURRENCY = re.compile("(?:[A-Z]{3})?")
_LONGEST = 8000
_MOST_TRIED = 8

Verdicts = tuple[tuple[int, tuple[str, ...], tuple[str, ...]], ...]
"""For each of a product's amounts: its position among the excerpt's, its cues, and the rules that discarded it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Learnt:
    """Holds while all around the price is as it was, but for the amounts. A miss costs only time, so it is strict."""

    layout: str
    """Shared by patterns that differ only in details."""
    serves: str
    """The taught pattern whose choice this one repeats, if any."""
    name: str
    product: str
    """The page's title and heading, which another product, a listing or an error page does not share."""
    heading: str
    """The selector of the heading's spot."""
    spots: tuple[tuple[str, int], ...]
    """The elements of the name and the price, in page order. With none, the whole page is read."""
    reach: tuple[int, int]
    """How much text is read before the first spot and after the last."""
    languages: tuple[str, ...]
    """The page's language, then all whose word lists apply: an excerpt is too short to tell them."""
    territories: tuple[str, ...]
    by_name: bool
    """False on a page whose class names keep changing."""
    place: str
    position: int
    """Among the amounts that look like the price."""
    wording: str
    """What tells it from those."""
    rivals: tuple[str, ...]
    """The other amounts near it that no rule discarded."""
    verdicts: Verdicts
    evidence: str
    """All that the verdicts and the availability rest on."""
    availability: str
    stock: str
    currency: str
    currency_clues: str
    confidence: float

    def is_sound(self) -> bool:
        return (
            len(self.spots) <= 2
            and all(_SELECTOR.fullmatch(selector) for selector, _ in self.spots)
            and self.heading in ("", *(selector for selector, _ in self.spots))
            and bool(self.languages and _CURRENCY.fullmatch(self.currency))
            and self.availability in ("", *Availability)
            and 0 <= self.confidence <= 1
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Taught:
    """A user's choice. A miss would bring back the price that they refused, so it is lenient.

    It outlives a change of name. Whether the page still shows the same product is for the watch to tell.
    """

    traits: tuple[str, ...]
    wording: str
    position: int
    twins: int
    """How many amounts had these traits and this wording."""
    others: tuple[str, ...]
    """The amounts that were not chosen."""
    excused: tuple[str, ...]
    """The rules that the user overruled."""
    was_undercut: bool
    """Whether a lower amount stood beside it already."""
    offer: str
    """The offer in markup that stated the same price, if any."""

    def is_sound(self) -> bool:
        return self.position < self.twins


Pattern = TypeVar("Pattern", Learnt, Taught)


def digest(*parts: object) -> str:
    return f"{crc32(ascii(parts).encode()):08x}"


def write_pattern(pattern: Learnt | Taught) -> str:
    values = {field.name: getattr(pattern, field.name) for field in fields(pattern)}
    return sealed(_opening(type(pattern)) + json.dumps(values, separators=(",", ":"))[1:-1])


def sealed(members: str) -> str:
    """Closed with a checksum: damage that leaves valid JSON could still give a wrong currency."""
    return f'{members},"check":"{crc32(members.encode(errors="replace")):08x}"}}'


def read_pattern(kind: type[Pattern], stored: str) -> Pattern | None:
    if len(stored) > _LONGEST or not stored.startswith(_opening(kind)) or sealed(stored.rpartition(",")[0]) != stored:
        return None
    try:
        values = json.loads(stored)
        pattern = kind(**{field.name: _typed(values[field.name], field.type) for field in fields(kind)})
    except (ValueError, KeyError, RecursionError):
        return None
    return pattern if pattern.is_sound() else None


def _opening(kind: type) -> str:
    return f'{{"version":{VERSION},"kind":"{kind.__name__.lower()}",'


def _typed(value: Any, hint: Any) -> Any:
    if type(value) is hint and (hint is not int or value >= 0):
        return value
    if type(value) is not list or not (hints := getattr(hint, "__args__", ())):
        raise ValueError(hint)
    if hints == (str, ...) and set(map(type, value)) <= {str}:
        return tuple(value)
    return tuple(_typed(*pair) for pair in zip(value, hints[:1] * len(value) if ... in hints else hints, strict=True))


class Kit:
    """Of a watch's patterns, newest first, those that are worth trying."""

    def __init__(self, stored: Sequence[str]) -> None:
        self.stored = stored
        latest = next(self._read(Taught), None)
        self.taught_text = latest[0] if latest else None
        self.taught = latest[1] if latest else None
        """The latest correction, which withdraws any before it."""
        self.serves = digest(self.taught_text) if self.taught else ""

    def learnt(self) -> Iterator[tuple[str, Learnt]]:
        """An older one that fits again is learnt again, and so comes back to the head."""
        return (each for each in islice(self._read(Learnt), _MOST_TRIED) if each[1].serves == self.serves)

    def count(self, layout: str) -> int:
        opening = f'{_opening(Learnt)}"layout":"{layout}"'
        return sum(text.startswith(opening) for text in self.stored)

    def _read(self, kind: type[Pattern]) -> Iterator[tuple[str, Pattern]]:
        opening = _opening(kind)
        alike = (text for text in self.stored if text.startswith(opening))
        return ((text, pattern) for text in alike if (pattern := read_pattern(kind, text)))
