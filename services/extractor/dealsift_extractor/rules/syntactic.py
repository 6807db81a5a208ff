"""Rules on how an amount is shown."""

from dealsift_core.outline import Outline
from dealsift_extractor.fragments import Fragment


def discard_struck(fragments: list[Fragment]) -> None:
    for fragment in fragments:
        if fragment.struck:
            fragment.discarded_by.append("struck")


def discard_hidden(fragments: list[Fragment], outline: Outline, anchor: int | None) -> None:
    """A hidden container that holds the product itself is one that a script reveals."""
    for fragment in fragments:
        if fragment.hider is not None and (anchor is None or not outline.contains(fragment.hider, anchor)):
            fragment.discarded_by.append("hidden")
