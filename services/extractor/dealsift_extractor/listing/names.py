"""Which slot of a template holds the name."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from dealsift_core.outline import Outline
from dealsift_extractor.likeness import Pairs, letter_pairs, likeness
from dealsift_extractor.listing.drafts import Draft, Name
from dealsift_extractor.listing.slots import Slot, slot_of, voters

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_CONTROLS = frozenset({"button", "option", "select", "time"})
_LETTER = re.compile(r"[^\W\d_]")
_NAME_LABEL = re.compile(
    r"(?<!sub)(?<!sub-)(?:title|name|titre|titel|titul|nom\b|nombre|nome|nazw|nazev|heading|subject)"
)
_OTHER_LABEL = re.compile(
    r"brand|vendor|manufact|seller|shop-?name|store-?name|merchant|author|user|categor|rating|review|stars|badge|swatch"
    r"|colou?r|sku|stock|avail|deliver|shipping|location|date|sr-only|visually|screen-?reader|btn|button|promo|sub-?title"
)
_ELLIPSES = ("...", "…")
_LONGEST_NAME = 400
_PIECES_READ = 60
_VOTERS = 5
_DIGITS = re.compile(r"[\d.,]+")


@dataclass(slots=True)
class _Option:
    name: Name
    slot: Slot
    score: float

    @property
    def wording(self) -> str:
        return _DIGITS.sub("", self.name.text)


def choose_names(outline: Outline, cards: list[Draft]) -> None:
    """Each card's own evidence counts, and so does what the same slot holds in the other cards."""
    ballots = {
        card: _options(outline, card) for card in voters([card for card in cards if card.amounts] or cards, _VOTERS)
    }
    votes = _Votes(list(ballots.values()))
    for card in cards:
        options = ballots.get(card)
        card.name = None if options is not None else _in_slot(outline, card, votes.winner)
        if card.name is None:
            best = max(options or _options(outline, card), key=votes.weigh, default=None)
            card.name = best.name if best else None
        if card.name and card.name.text.endswith(_ELLIPSES):
            card.name = _completed(outline, card, card.name)


class _Votes:
    def __init__(self, ballots: list[list[_Option]]) -> None:
        self._cards = len(ballots)
        self._repeats = Counter(text for options in ballots for text in {option.name.text for option in options})
        self._wordings = Counter(w for options in ballots for w in {option.wording for option in options})
        best: dict[Slot, list[float]] = defaultdict(list)
        for options in ballots:
            scores: dict[Slot, float] = {}
            for option in options:
                scores[option.slot] = max(self._own(option), scores.get(option.slot, -99))
            for slot, score in scores.items():
                best[slot].append(score)
        self._slots = {slot: fmean(scores) + 4 * len(scores) / self._cards for slot, scores in best.items()}
        picks = [max(options, key=self.weigh) for options in ballots if options]
        unanimous = len({pick.slot for pick in picks}) == 1 and picks[0].name.stop
        self.winner = picks[0] if unanimous else None
        """An example of the slot that every voter chose."""

    def _own(self, option: _Option) -> float:
        """Names differ from card to card. Labels do not, and ratings and item numbers differ only in their digits."""
        repeats = self._repeats[option.name.text] + self._wordings[option.wording]
        return option.score - 2.5 * max(repeats - 2, 0) / max(self._cards - 1, 2)

    def weigh(self, option: _Option) -> float:
        own = self._own(option)
        return own + self._slots.get(option.slot, own)


def _in_slot(outline: Outline, card: Draft, example: _Option | None) -> Name | None:
    """The text in the winning slot, if the card has that slot exactly once."""
    if example is None:
        return None
    tags, tag = outline.tags, outline.tags[example.name.node]
    written = outline.attr(example.name.node, "class")
    nodes = [
        node
        for node in range(*card.block)
        if tags[node] == tag and outline.text_length(node) and outline.attr(node, "class") == written
    ]
    if len(nodes) > 1 or not written:
        nodes = [node for node in nodes if slot_of(outline, node) == example.slot]
    return _read(outline, card, nodes[0], outline.starts[nodes[0]]) if len(nodes) == 1 else None


def _options(outline: Outline, card: Draft) -> list[_Option]:
    captions = _captions(outline, card)
    echoes = [letter_pairs(caption.text) for caption in captions]
    hrefs = Counter(href for _, href in card.links)
    slugs = [letter_pairs(max(href.partition("?")[0].split("/"), key=len)) for href, _ in hrefs.most_common(2)]
    options = []
    for position, name in enumerate(_texts(outline, card)):
        score = (
            _form_score(outline, card, name) + _link_score(outline, card, name.node, hrefs) - 0.1 * min(position, 12)
        )
        score += _echo_score(letter_pairs(name.text), echoes, slugs)
        options.append(_Option(name, slot_of(outline, name.node), score))
    for caption in captions:
        options.append(_Option(caption, (outline.tags[caption.node], "caption"), _length_score(caption.text) - 0.5))
    return options


def _texts(outline: Outline, card: Draft) -> list[Name]:
    """Each element with words of its own, and the heading or link around it."""
    tags, parents = outline.tags, outline.parents
    first = bisect_left(outline.piece_starts, card.start)
    last = min(bisect_left(outline.piece_starts, card.stop, first), first + _PIECES_READ)
    found: dict[int, Name | None] = {}
    for piece in range(first, last):
        node, at = outline.piece_owners[piece], outline.piece_starts[piece]
        if found.get(node):
            continue
        found[node] = _read(outline, card, node, at)
        for _ in range(3):
            node = parents[node]
            if node < card.block.start or node in found:
                break
            if tags[node] in _HEADINGS or (tags[node] == "a" and _is_one_line(outline, node)):
                found[node] = _read(outline, card, node, at)
    return [name for name in found.values() if name]


def _is_one_line(outline: Outline, node: int) -> bool:
    return outline.text.find("\n", outline.starts[node], outline.stops[node] - 1) < 0


def _read(outline: Outline, card: Draft, node: int, at: int) -> Name | None:
    """The node's text on the line that starts at or before `at`, up to a price that is set apart from it."""
    text = outline.text
    start, stop = max(outline.starts[node], card.start), min(outline.stops[node], card.stop)
    if outline.tags[node] not in _HEADINGS or stop - start > _LONGEST_NAME:
        start, stop = max(text.rfind("\n", start, at) + 1, start), text.find("\n", at, stop) + 1 or stop
    for amount in card.amounts:
        if start <= amount.start < stop and text[amount.start - 1] in "\t\n" and text[amount.stop] in "\t\n*":
            if amount.start <= at:
                start = amount.stop
            else:
                stop = amount.start
    words = " ".join(text[start:stop].split())
    beside_amounts = len(words) - sum(
        a.stop - a.start for a in card.amounts if start <= a.start < stop or a.start < start < a.stop
    )
    if beside_amounts < 2 or not _LETTER.search(words):
        return None
    return Name(words[:_LONGEST_NAME], node, start, stop)


def _captions(outline: Outline, card: Draft) -> list[Name]:
    """What the card's pictures and links are called."""
    tags = outline.tags
    places = [(node, "alt") for node in range(*card.block) if tags[node] == "img"][:3]
    places += [(node, name) for node, _ in card.links[:3] for name in ("title", "aria-label")]
    captions = ((" ".join((outline.attr(node, name) or "").split()), node) for node, name in places)
    return [Name(text[:_LONGEST_NAME], node) for text, node in dict(captions).items() if _LETTER.search(text)]


def _form_score(outline: Outline, card: Draft, name: Name) -> float:
    node, parent = name.node, outline.parents[name.node]
    score = _length_score(name.text)
    family = [node, parent, outline.parents[parent]]
    family = [member for member in family if member >= card.block.start] or [node]
    tags = [outline.tags[member] for member in family]
    if not _HEADINGS.isdisjoint(tags):
        score += 2.2 if tags[0] in _HEADINGS else 1.8
    elif tags[0] in ("b", "strong", "dt", "th"):
        score += 0.5
    if not _CONTROLS.isdisjoint(tags):
        score -= 2
    labels = [outline.label(member) for member in family if outline.text_length(member) <= 2 * len(name.text) + 10]
    if any(_OTHER_LABEL.search(label) for label in labels[:2]):
        score -= 1.5
    elif any(_NAME_LABEL.search(label) for label in labels):
        score += 1.8
    if name.text.endswith((":", "：")):
        score -= 2
    if len(name.text) < 35 and any(name.start <= amount.start < name.stop for amount in card.amounts):
        score -= 2.5
    return score


def _length_score(text: str) -> float:
    """A word or two is a brand or a badge, and a paragraph a description. Ideographs count double."""
    length = len(text) if text.isascii() else (len(text) + len(text.encode())) // 2
    return min(length, 30) / 15 - min(max(length - 110, 0) / 60, 2)


def _link_score(outline: Outline, card: Draft, node: int, hrefs: Counter[str]) -> float:
    """The name is a link, most often to the same page as the picture."""
    for link, href in card.links:
        if outline.contains(link, node) or (
            outline.contains(node, link) and 2 * outline.text_length(link) > outline.text_length(node)
        ):
            return 2.0 if hrefs[href] > 1 or len(hrefs) == 1 else 1.2
    return 0.0


def _echo_score(pairs: Pairs, captions: list[Pairs], slugs: list[Pairs]) -> float:
    """The name recurs in the picture's description and in the link's address."""
    caption = max((likeness(pairs, other) for other in captions), default=0.0)
    slug = max((likeness(pairs, other) for other in slugs), default=0.0)
    return 4 * max(caption - 0.35, 0) + 4 * max(slug - 0.35, 0)


def _completed(outline: Outline, card: Draft, name: Name) -> Name:
    """A name that the page cut short, in full if an attribute has it."""
    opening = name.text.rstrip(".… ")
    written = [outline.attr(name.node, "title") or "", *(caption.text for caption in _captions(outline, card))]
    full = next((text for text in written if text.startswith(opening) and not text.endswith(_ELLIPSES)), name.text)
    return Name(full, name.node, name.start, name.stop)
