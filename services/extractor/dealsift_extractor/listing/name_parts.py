"""Names that the chosen slot gives only in part."""

import re
from dataclasses import replace

from dealsift_core.outline import Outline
from dealsift_extractor.listing.drafts import Draft, Name
from dealsift_extractor.listing.texts import captions, read_text

_ELLIPSES = ("...", "…")
_PART_LABEL = re.compile(r"title|name|model|variant")
_LONGEST_PART = 80
_FEWEST_CARDS = 5


def complete_names(outline: Outline, cards: list[Draft]) -> None:
    named = [(card, card.name) for card in cards if card.name]
    for card, name in named:
        if name.text.endswith(_ELLIPSES):
            card.name = _uncut(outline, card, name)
    if len(named) >= _FEWEST_CARDS:
        _add_second_lines(outline, named)


def _uncut(outline: Outline, card: Draft, name: Name) -> Name:
    """A name that the page cut short, in full if an attribute has it."""
    opening = name.text.rstrip(".… ")
    written = [outline.attr(name.node, "title") or "", *(caption.text for caption in captions(outline, card))]
    full = next((text for text in written if text.startswith(opening) and not text.endswith(_ELLIPSES)), name.text)
    return replace(name, text=" ".join(full.split()))


def _add_second_lines(outline: Outline, named: list[tuple[Draft, Name]]) -> None:
    """A brand or a series does not tell products apart. If the line below it does, the name is both."""
    different = len({name.text for _, name in named})
    if different == len(named) or different > 0.9 * len(
        {card.links[0][1] if card.links else card for card, _ in named}
    ):
        return
    lines = [(card, name, line) for card, name in named if (line := _line_below(outline, card, name))]
    if len(lines) > 0.8 * len(named) and len({(name.text, line.text) for _, name, line in lines}) > different:
        for card, name, line in lines:
            card.name = replace(name, text=f"{name.text} {line.text}", stop=line.stop)


def _line_below(outline: Outline, card: Draft, name: Name) -> Name | None:
    """The next text, if it is short and belongs to the title: in its link, or labelled as one."""
    if not 0 < name.stop < card.stop or len(name.text) > _LONGEST_PART / 2:
        return None
    owner = outline.owner_at(name.stop)
    line = read_text(outline, card, owner, name.stop, titled=False)
    if line is None or line.start != name.stop or len(line.text) > _LONGEST_PART or line.text in name.text:
        return None
    if any(line.start <= amount.start < line.stop for amount in card.amounts):
        return None
    around = [{href for link, href in card.links if outline.contains(link, node)} for node in (name.node, owner)]
    return line if around[0] & around[1] or _PART_LABEL.search(outline.label(owner)) else None
