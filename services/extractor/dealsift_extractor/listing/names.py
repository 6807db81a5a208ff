"""Which slot of a template holds the name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from dealsift_core.outline import Outline
from dealsift_extractor.likeness import Pairs, letter_pairs, likeness
from dealsift_extractor.listing.drafts import ACTION_LINK, Draft, Name
from dealsift_extractor.listing.links import link_of
from dealsift_extractor.listing.name_parts import complete_names
from dealsift_extractor.listing.slots import Slot, slot_of, voters
from dealsift_extractor.listing.texts import EMPHASIS, HEADINGS, captions, printed_texts, read_text

_CONTROLS = frozenset({"button", "option", "select", "time"})
_NAME_LABEL = re.compile(r"title|name|titre|titel|titul|nom\b|nombre|nome|nazw|nazev|heading|subject")
_OTHER_LABEL = re.compile(
    r"brand|vendor|manufact|designer|seller|shop-?name|store-?name|merchant|author|user|categor|rating|review|stars"
    r"|badge|swatch|colou?r-?name|sku|stock|avail|deliver|shipping|location|\bdate|sr-only|visually|screen-?reader"
    r"|btn|button|promo|sub-?title"
)
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789.,")
_VOTERS = 4
_ECHOED = 3


@dataclass(slots=True)
class _Option:
    name: Name
    slot: Slot
    score: float


def choose_names(outline: Outline, cards: list[Draft]) -> None:
    """Each card's own evidence counts, and so does what the same slot holds in the other cards."""
    ballot = _Ballot(outline, voters([card for card in cards if card.amounts] or cards, _VOTERS))
    for card in cards:
        card.name = ballot.name_of(card)
    complete_names(outline, cards)


class _Ballot:
    """A few cards are read in full. If they agree on a slot, the rest need only look it up."""

    def __init__(self, outline: Outline, cards: Sequence[Draft]) -> None:
        self._outline = outline
        self._voters = len(cards)
        texts = {card: (printed_texts(outline, card), captions(outline, card)) for card in cards}
        said = [{name.text for names in both for name in names} for both in texts.values()]
        self._repeats = Counter(text for found in said for text in found)
        self._wordings = Counter(w for found in said for w in {text.translate(_WITHOUT_DIGITS) for text in found})
        options = {card: self._options(card, *both) for card, both in texts.items()}
        scores: dict[Slot, list[float]] = defaultdict(list)
        for found in options.values():
            for slot, score in {o.slot: o.score for o in sorted(found, key=lambda option: option.score)}.items():
                scores[slot].append(score)
        self._slots = {slot: sum(found) / len(found) + 4 * len(found) / len(cards) for slot, found in scores.items()}
        self._picks = {card: max(found, key=self._weigh) for card, found in options.items() if found}
        agreed = {pick.slot: pick for pick in self._picks.values()}
        self._winner = agreed.popitem()[1] if len(agreed) == 1 else None

    def name_of(self, card: Draft) -> Name | None:
        if card in self._picks:
            return self._picks[card].name
        if self._winner and (name := _in_slot(self._outline, card, self._winner)):
            return name
        options = self._options(card, printed_texts(self._outline, card), captions(self._outline, card))
        return max(options, key=self._weigh).name if options else None

    def _weigh(self, option: _Option) -> float:
        return option.score + self._slots.get(option.slot, option.score)

    def _sameness(self, text: str) -> float:
        """Names differ from card to card. Labels do not, and ratings and item numbers differ only in their digits."""
        repeats = self._repeats[text] + self._wordings[text.translate(_WITHOUT_DIGITS)]
        return 2.5 * max(repeats - 2, 0) / max(self._voters - 1, 2)

    def _without_labels(self, printed: list[Name]) -> list[Name]:
        """Text that every card repeats is a label, and so is a title that only adds one to another text.

        A heading is spared, as one shirt may come in many colours; so is a marked search term.
        """
        outline = self._outline
        labels = [name for name in printed if self._repeats[name.text] >= self._voters]
        others = [name for name in printed if name not in labels]
        spans = {(name.start, name.stop) for name in others}
        notes = [label for label in labels if outline.tags[label.node] not in EMPHASIS]
        padded = [
            name
            for name in others
            for note in notes
            if (note.stop == name.stop and (name.start, note.start) in spans)
            or (note.start == name.start and (note.stop, name.stop) in spans)
        ]
        return [name for name in printed if name not in padded and (name in others or _is_title(outline, name))]

    def _options(self, card: Draft, printed: list[Name], described: list[Name]) -> list[_Option]:
        outline = self._outline
        hrefs = [href for _, href in card.links]
        if self._voters > 2:
            printed = self._without_labels(printed)
        links = _link_scores(outline, card, printed)
        scored = [
            (_form_score(outline, card, name) + link - 0.1 * min(at, 12), name)
            for at, (name, link) in enumerate(zip(printed, links, strict=True))
        ]
        scored = sorted(((score - self._sameness(name.text), name) for score, name in scored), key=lambda e: -e[0])
        echoes = [letter_pairs(caption.text) for caption in described[:2]] if len(scored) > 1 else []
        slugs = [letter_pairs(max(href.partition("?")[0].split("/"), key=len)) for href in dict.fromkeys(hrefs[:3])]
        options = [
            _Option(name, slot_of(outline, name.node), score + _echo_score(name.text, echoes, slugs))
            for score, name in scored[:_ECHOED]
        ]
        # Of lines that are set alike, the title is the first.
        for option in options:
            option.score -= 0.8 * any(o.slot == option.slot and o.name.start < option.name.start for o in options)
        for caption in described:
            score = _length_score(caption.text) - 0.5 - self._sameness(caption.text)
            options.append(_Option(caption, (outline.tags[caption.node], "caption"), score))
        return options


def _in_slot(outline: Outline, card: Draft, example: _Option) -> Name | None:
    """The text in the winning slot, if the card has that slot exactly once."""
    if not example.name.stop:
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
    return read_text(outline, card, nodes[0], outline.starts[nodes[0]], titled=True) if len(nodes) == 1 else None


def _is_title(outline: Outline, name: Name) -> bool:
    """Text that every card repeats is a label, unless it is set as a title: one shirt may come in many colours."""
    return outline.tags[name.node] in HEADINGS or _label_score(outline.label(name.node)) > 0


def _form_score(outline: Outline, card: Draft, name: Name) -> float:
    """What the element, its labels and its length say."""
    parent = outline.parents[name.node]
    family = [name.node, *(node for node in (parent, outline.parents[parent]) if node >= card.block.start)]
    tags = [outline.tags[member] for member in family]
    score = _length_score(name.text)
    if not HEADINGS.isdisjoint(tags):
        score += 2.2 if tags[0] in HEADINGS else 1.8
    elif tags[0] in ("b", "strong", "dt", "th"):
        score += 2 if name.start == card.start else 0.5
    if not _CONTROLS.isdisjoint(tags) or name.text.endswith((":", "：")):
        score -= 2
    most = 2 * (name.stop - name.start) + 10
    labels = (_label_score(outline.label(member)) for member in family if outline.text_length(member) <= most)
    score += next(filter(None, labels), 0)
    inside = [amount.value for amount in card.amounts if name.start <= amount.start < name.stop]
    if inside and len(name.text) < 35:
        score -= 2.5
    elif len(inside) > 1 and 2 * len(inside) <= sum(amount.value in inside for amount in card.amounts):
        score -= 3  # The whole card said over again, for screen readers.
    return score


@lru_cache(maxsize=1024)
def _label_score(label: str) -> float:
    return -1.5 if _OTHER_LABEL.search(label) else 1.8 if _NAME_LABEL.search(label) else 0


def _length_score(text: str) -> float:
    """A word or two is a brand or a badge, and a paragraph a description. Ideographs count double."""
    length = len(text) if text.isascii() else (len(text) + len(text.encode(errors="replace"))) // 2
    return min(length, 30) / 15 - min(max(length - 110, 0) / 60, 2)


def _link_scores(outline: Outline, card: Draft, names: list[Name]) -> list[float]:
    """The name is a link, most often to the same page as the picture. If one text is, the others are not the name."""
    hrefs = [href for _, href in card.links]
    own = [link_of(outline, card, name, inside=outline.tags[name.node] in HEADINGS) for name in names]
    wrappers = (link for link in card.links if "img" in outline.tags[link[0] : outline.ends[link[0]]])
    wrapper, pictured = next(wrappers, (0, None))
    # Text in the picture's own link may be only a badge.
    is_told = any(h == pictured and not outline.contains(wrapper, n.node) for h, n in zip(own, names, strict=True))

    def score(href: str | None) -> float:
        if href is None or ACTION_LINK.search(href):
            return 0.0
        if is_told:
            return 2.0 if href == pictured else -0.5
        return 2.0 if hrefs.count(href) > 1 or len(hrefs) == 1 else 1.2

    return [score(href) for href in own]


def _echo_score(text: str, described: list[Pairs], slugs: list[Pairs]) -> float:
    """The name recurs in the picture's description and in the link's address."""
    pairs = letter_pairs(text)
    return sum(4 * max([0.35, *(likeness(pairs, other) for other in others)]) - 1.4 for others in (described, slugs))
