"""A page's amounts as fragments: ranges joined, and the words and styling around each one read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from dealsift_core.amounts import Amount
from dealsift_core.numbers import NUMBER, parse_number
from dealsift_core.page import Page
from dealsift_core.records import Candidate, Source
from dealsift_core.skeleton import Skeleton
from dealsift_extractor.appearance import Appearance
from dealsift_extractor.cues import CueReader

_DASH = "[ \t]?[-–—~～〜][ \t]?"
_BARE_HIGH_END = re.compile(rf"{_DASH}({NUMBER})(?! ?[%\w])")
_BARE_LOW_END = re.compile(rf"(?:^|[\t\n:(] ?)({NUMBER}){_DASH}$")


@dataclass(slots=True, eq=False)
class Fragment:
    value: Decimal
    text: str
    source: Source = Source.TEXT
    sign: str | None = None
    node: int | None = None
    """None for an amount from markup or a script."""
    start: int = 0
    stop: int = 0
    max_value: Decimal | None = None
    """A range's high end."""
    cues: frozenset[str] = frozenset()
    """Meanings of the words beside it; `data/cues` has a file for each."""
    struck: bool = False
    hider: int | None = None
    """The hidden element that it is in."""
    discarded_by: list[str] = field(default_factory=list)

    def candidate(self, skeleton: Skeleton, score: float, reasons: tuple[str, ...] = ()) -> Candidate:
        path = None if self.node is None else skeleton.path(self.node)
        return Candidate(self.value, self.text, self.source, path, score, tuple(self.discarded_by), reasons)


def as_candidates(
    skeleton: Skeleton,
    fragments: list[Fragment],
    scores: Mapping[Fragment, float],
    winner: Fragment | None,
    reasons: tuple[str, ...],
) -> tuple[Candidate, ...]:
    return tuple(f.candidate(skeleton, scores.get(f, 0.0), reasons if f is winner else ()) for f in fragments)


def plain_fragment(page: Page, amount: Amount, *discarded_by: str) -> Fragment:
    printed = " ".join(page.outline.text[amount.start : amount.stop].split())
    return Fragment(
        amount.value,
        printed,
        Source.TEXT,
        amount.sign,
        amount.node,
        amount.start,
        amount.stop,
        discarded_by=[*discarded_by],
    )


def read_fragments(page: Page, amounts: list[Amount], appearance: Appearance) -> list[Fragment]:
    """Fragments for a run of `page.amounts`: all of them, or those of one card."""
    text, reader = page.outline.text, CueReader(page)
    fragments: list[Fragment] = []
    for amount in amounts:
        fragment = plain_fragment(page, amount)
        fragment.struck, fragment.hider = appearance.is_struck(amount.node), appearance.hider(amount.node)
        last = fragments[-1] if fragments else None
        if not last or not (_absorb_copy(last, fragment, text) or _extend_range(last, fragment, text, reader)):
            fragments.append(fragment)
    floor = 0
    for index, fragment in enumerate(fragments):
        ceiling = fragments[index + 1].start if index + 1 < len(fragments) else len(text)
        if fragment.max_value is None:
            _take_bare_end(fragment, text, floor, ceiling)
        before = reader.before(fragment.start, floor, fragment.node or 0)
        after, floor = reader.after(fragment.stop, ceiling, before)
        fragment.cues = before | after or reader.above(fragment.node or 0)
        if index and "with_tax" in fragment.cues:
            _mark_net(fragments[index - 1], fragment, text)
        if index > 1 and "=" in text[fragment.start - 3 : fragment.start]:
            _mark_sum(fragments[index - 2], fragments[index - 1], fragment)
    return fragments


def _mark_sum(first: Fragment, added: Fragment, total: Fragment) -> None:
    """Of "£100 + £20 VAT = £120" the sum is the price, and of "£40 + £5 delivery = £45" the first amount is."""
    if first.value + added.value == total.value:
        if added.cues & {"delivery", "deposit"}:
            total.cues |= {"total"}
        else:
            first.cues |= {"before_tax"}


def _mark_net(first: Fragment, gross: Fragment, text: str) -> None:
    """In "£100 (£120 inc. VAT)", the brackets explain the first amount."""
    between = text[first.stop : gross.start].lstrip()
    is_gloss = between.startswith(("(", "（")) and len(between) < 12 and "regular" not in gross.cues
    if is_gloss and first.value < gross.value and "with_tax" not in first.cues and not gross.struck:
        first.cues |= {"before_tax"}


def _absorb_copy(first: Fragment, copy: Fragment, text: str) -> bool:
    """Join an amount and its copy for screen readers, so that the words on either side reach both."""
    if copy.value != (first.max_value or first.value) or text[first.stop : copy.start] != "\t":
        return False
    if first.struck != copy.struck or first.hider != copy.hider:
        return False
    first.stop, first.sign = copy.stop, first.sign or copy.sign
    return True


def _extend_range(low: Fragment, high: Fragment, text: str, reader: CueReader) -> bool:
    """Join `$10 - $20`. A falling pair, or one with a struck half, is a discount."""
    if high.start - low.stop > 12 or low.max_value or high.value <= low.value:
        return False
    if (low.struck, low.hider) != (high.struck, high.hider) or not reader.joins_range(text[low.stop : high.start]):
        return False
    low.text = " ".join((low.text + text[low.stop : high.stop]).split())
    low.max_value, low.stop, low.sign = high.value, high.stop, low.sign or high.sign
    return True


def _take_bare_end(fragment: Fragment, text: str, floor: int, ceiling: int) -> None:
    """Join a range that prints its sign once: `$10-20`, `10-20 €`."""
    if fragment.text[0].isdecimal():
        match = text[fragment.start - 1] in " \t-–—~～〜" and _BARE_LOW_END.search(
            text, max(floor, fragment.start - 20), fragment.start
        )
        if not match or not (low := parse_number(match[1])) or not fragment.value / 20 <= low < fragment.value:
            return
        fragment.value, fragment.max_value, fragment.start = low, fragment.value, match.start(1)
    else:
        match = _BARE_HIGH_END.match(text, fragment.stop, ceiling)
        if not match or not (high := parse_number(match[1])) or not fragment.value < high <= fragment.value * 20:
            return
        fragment.max_value, fragment.stop = high, match.end()
    fragment.text = " ".join(text[fragment.start : fragment.stop].split())
