"""The texts of a card that could be its name."""

import re
from bisect import bisect_left

from dealsift_core.outline import Outline
from dealsift_extractor.listing.drafts import Draft, Name

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS = frozenset({"b", "em", "font", "i", "mark", "strong", "sub", "sup", "u"})
_PLAIN_LINES = frozenset({"li", "p", "div", "td", "dd"})
_LETTERS = re.compile(r"[^\W\d_].*[^\W_]|[^\W_].*[^\W\d_]|[\u3400-\u9fff\uac00-\ud7a3]")
_LETTER = re.compile(r"[^\W\d_]")
_NOTE_LABEL = re.compile(r"badge|sr-only|visually-?hidden|screen-?reader|clipped|offscreen|\bflag\b|sticker|promo")
_LONGEST_NAME = 400
_PIECES_READ = 48


def printed_texts(outline: Outline, card: Draft) -> list[Name]:
    """Each element with words of its own, and the heading or link around it."""
    text, tags, parents = outline.text, outline.tags, outline.parents
    first = bisect_left(outline.piece_starts, card.start)
    last = min(bisect_left(outline.piece_starts, card.stop, first), first + _PIECES_READ)
    found: dict[int, Name | None] = {}
    for piece in range(first, last):
        node, at = outline.piece_owners[piece], outline.piece_starts[piece]
        # Stars, counts and the parts of a price are most of a card's pieces.
        if found.get(node) or not (
            _LETTER.search(text, at, text.find("\n", at)) or tags[parents[node]] in HEADINGS or tags[node] in HEADINGS
        ):
            continue
        found[node] = read_text(outline, card, node, at, titled=tags[node] in HEADINGS)
        for _ in range(3):
            node = parents[node]
            if node < card.block.start or node in found:
                break
            if tags[node] in HEADINGS or (tags[node] == "a" and _is_one_line(outline, node)):
                found[node] = read_text(outline, card, node, at, titled=tags[node] in HEADINGS)
    return [name for name in found.values() if name]


def _is_one_line(outline: Outline, node: int) -> bool:
    return outline.text.find("\n", outline.starts[node], outline.stops[node] - 1) < 0


def read_text(outline: Outline, card: Draft, node: int, at: int, *, titled: bool) -> Name | None:
    """The node's text on the line of the offset `at`, up to a price that is set apart from it.

    Only where a title is expected may it be all digits.
    """
    text = outline.text
    start, stop = max(outline.starts[node], card.start), min(outline.stops[node], card.stop)
    if outline.tags[node] not in HEADINGS or stop - start > _LONGEST_NAME:
        start, stop = max(text.rfind("\n", start, at) + 1, start), text.find("\n", at, stop) + 1 or stop
    beside_amounts, position = "", start
    for amount in card.amounts:
        if amount.stop <= start or amount.start >= stop:
            continue
        is_apart = text[amount.start - 1] in "\t\n" and text[amount.stop] in "\t\n*"
        if not is_apart or _is_mid_sentence(outline, card, start, stop):
            beside_amounts, position = beside_amounts + text[position : amount.start], amount.stop
        elif amount.start <= at:
            start = position = amount.stop
        else:
            stop = amount.start
    beside_amounts += text[position:stop]
    if position > start and beside_amounts.isascii() and sum(map(str.isalpha, beside_amounts)) < 6:
        return None  # "From $5", "$5 to $9"
    if not _LETTERS.search(beside_amounts) and not (titled and beside_amounts.strip().isalnum()):
        return None
    if outline.tags[node] in _PLAIN_LINES and position > start and not text[position:stop].strip():
        # A line of a price list: "Green tea - $4".
        stop = next(amount.start for amount in card.amounts if amount.start >= start)
        if not _LETTERS.search(text, start, stop):
            return None
        return Name(_as_shown(outline, node, start, stop).rstrip(" -–—:.,")[:_LONGEST_NAME], node, start, stop)
    return Name(_as_shown(outline, node, start, stop)[:_LONGEST_NAME], node, start, stop)


def _is_mid_sentence(outline: Outline, card: Draft, start: int, stop: int) -> bool:
    """Whether one element's own words run on around its amounts, as a forum's title with marked prices does."""
    first, last = outline.owner_at(start), outline.owner_at(stop - 1)
    ends_in_amount = any(amount.start < stop <= amount.stop + 1 for amount in card.amounts)
    return first == last and outline.tags[first] in ("a", *HEADINGS) and stop - start > 30 and not ends_in_amount


def _as_shown(outline: Outline, node: int, start: int, stop: int) -> str:
    """A span of text without its badges and notes for screen readers, and with a half-marked word whole again."""
    written = outline.text[start:stop].strip()
    if "\t" not in written and "\n" not in written:
        return written
    pieces = written.replace("\n", "\t").split("\t")
    first = bisect_left(outline.piece_starts, start)
    owners = outline.piece_owners[first : first + len(pieces)]
    kept = [
        piece
        for piece, owner in zip(pieces, owners, strict=False)
        if owner == node or not _NOTE_LABEL.search(outline.label(owner))
    ]
    spaced = " ".join(kept or pieces)
    if (
        all(owner == owners[0] or outline.tags[owner] in EMPHASIS or owner == node for owner in owners)
        and "\n" not in written
    ):
        source = " ".join(outline.elements[node].text.split())
        if (node in owners or owners.count(owners[0]) > 1) and source.replace(" ", "") == spaced.replace(" ", ""):
            return source
    return spaced


def captions(outline: Outline, card: Draft) -> list[Name]:
    """What the card's pictures and links are called."""
    tags = outline.tags
    places = [(node, "alt") for node in range(*card.block) if tags[node] == "img"][:3]
    places += [(node, name) for node, _ in card.links[:3] for name in ("title", "aria-label")]
    found = {" ".join(text.split()): node for node, name in reversed(places) if (text := outline.attr(node, name))}
    return [Name(text[:_LONGEST_NAME], node) for text, node in reversed(found.items()) if _LETTERS.search(text)]
