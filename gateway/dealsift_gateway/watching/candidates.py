"""Candidates as callers get them: without their pointing patterns, which only the extractor reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from dealsift_core.interfaces.extractor import PriceChoice
from dealsift_core.records import Source


@dataclass(frozen=True, slots=True)
class WatchCandidate:
    """An amount that a correction can pick."""

    value: Decimal
    currency: str | None
    text: str
    """As the page prints it."""
    source: Source
    is_chosen: bool
    discarded_by: tuple[str, ...]


def shown_candidates(choices: Iterable[PriceChoice]) -> tuple[WatchCandidate, ...]:
    return tuple(
        WatchCandidate(each.value, each.currency, each.text, each.source, each.is_chosen, each.discarded_by)
        for each in choices
    )
