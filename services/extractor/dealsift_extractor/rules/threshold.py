"""Rules on an amount's size."""

from dealsift_core.hints import Hints
from dealsift_extractor.fragments import Fragment


def discard_zero(fragments: list[Fragment]) -> None:
    """Zero is an empty cart, or a template that a script has yet to fill."""
    for fragment in fragments:
        if not fragment.value:
            fragment.discarded_by.append("zero")


def discard_out_of_bounds(fragments: list[Fragment], hints: Hints) -> None:
    for fragment in fragments:
        if not hints.allows(fragment.value):
            fragment.discarded_by.append("out_of_bounds")
