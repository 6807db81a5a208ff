"""Which slot of a template holds the name."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from pathlib import Path
from statistics import fmean

from dealsift_core.interfaces.segmenter import voters
from dealsift_core.outline import Outline
from dealsift_extractor.likeness import letter_pairs
from dealsift_extractor.listing.drafts import Draft, Name
from dealsift_extractor.listing.name_features import (
    TITLE_FEATURES,
    Features,
    describe_texts,
    echo_features,
    is_title,
    wording_features,
)
from dealsift_extractor.listing.name_parts import complete_names
from dealsift_extractor.listing.slots import Slot, slot_of
from dealsift_extractor.listing.texts import EMPHASIS, captions, printed_texts, read_text

_WEIGHTS: dict[str, float] = json.loads((Path(__file__).parent / "data/name_weights.json").read_bytes())
_NUMBER = re.compile(r"\d[\d.,]*")
_VOTERS, _MAJORITY = 4, 0.75
_CLEAR_LEAD = 3
_ECHOED = 3
"""Echoes are the dearest evidence, so only the best few texts are listened for."""


@dataclass(slots=True)
class _Option:
    name: Name
    slot: Slot
    score: float


def choose_names(outline: Outline, cards: list[Draft]) -> None:
    """Each card's own evidence counts, and so does what the same slot holds in the other cards."""
    ballot = _Ballot(outline, voters([card for card in cards if card.amounts] or cards, _VOTERS))
    if len(cards) == 1 or not _fill_from_slot(outline, cards, ballot.clear_leader()):
        ballot.count()
        for card in cards:
            card.name = ballot.name_of(card)
    complete_names(outline, cards)


def _fill_from_slot(outline: Outline, cards: list[Draft], example: _Option | None) -> bool:
    """Most templates need no vote: one card leaves no doubt of the slot, and each priced card has a text there."""
    if example is None:
        return False
    for card in cards:
        card.name = _in_slot(outline, card, example)
        if card.amounts and card.name is None:
            return False
    names = [card.name.text for card in cards if card.name]
    return len(set(names)) > _MAJORITY * len(names)


class _Ballot:
    """A few cards are read in full. If they agree on a slot, the rest need only look it up."""

    def __init__(self, outline: Outline, cards: Sequence[Draft]) -> None:
        self._outline = outline
        self._voters = len(cards)
        self._texts = {card: (printed_texts(outline, card), captions(outline, card)) for card in cards}
        said = [{name.text for names in both for name in names} for both in self._texts.values()]
        self._repeats = Counter(text for found in said for text in found)
        self._words = {text: _NUMBER.sub("", text) for text in self._repeats}
        self._wordings = Counter(words for found in said for words in {self._words[text] for text in found})
        # The first card is the likeliest to be an odd one.
        self._last = cards[-1]
        self._last_options = self._options(self._last, *self._texts[self._last])

    def clear_leader(self) -> _Option | None:
        """The last voter's best text, if it is far ahead of any other that the card prints."""
        best = max(self._last_options, key=lambda option: option.score, default=None)
        if best is None:
            return None
        rivals = [other.score for other in self._last_options if other.name.stop and other.name.text != best.name.text]
        return best if best.score - max([0, *rivals]) > _CLEAR_LEAD else None

    def count(self) -> None:
        """Reads the other voters too, which `name_of` needs."""
        options = {
            card: self._last_options if card is self._last else self._options(card, *both)
            for card, both in self._texts.items()
        }
        scores: dict[Slot, list[float]] = defaultdict(list)
        for found in options.values():
            for slot, score in {o.slot: o.score for o in sorted(found, key=lambda option: option.score)}.items():
                scores[slot].append(score)
        self._votes = {
            slot: fmean(found) + _WEIGHTS["slot_share"] * len(found) / self._voters for slot, found in scores.items()
        }
        self._picks = {card: max(found, key=self._weigh) for card, found in options.items() if found}
        picked = Counter(pick.slot for pick in self._picks.values())
        self._winner = next((p for p in self._picks.values() if picked[p.slot] >= _MAJORITY * picked.total()), None)

    def name_of(self, card: Draft) -> Name | None:
        if card in self._picks:
            return self._picks[card].name
        if self._winner and (name := _in_slot(self._outline, card, self._winner)):
            return name
        if not card.fragments:
            return None
        options = self._options(card, printed_texts(self._outline, card), captions(self._outline, card))
        return max(options, key=self._weigh).name if options else None

    def _weigh(self, option: _Option) -> float:
        return option.score + self._votes.get(option.slot, option.score)

    def _option(self, name: Name, slot: Slot, features: Features) -> _Option:
        """Names differ from card to card. Labels do not, and ratings and item numbers differ only in their digits."""
        text = name.text
        words = self._words.get(text) or _NUMBER.sub("", text)
        if (repeats := self._wordings[words] - 1) > 0:
            # One shirt may come in many colours, each with its page.
            is_linked_title = "link_as_picture" in features and not TITLE_FEATURES.isdisjoint(features)
            others = max(self._voters - 1, 2) * (1 + is_linked_title)
            features["same_text"] = max(self._repeats[text] - 1, 0) / others
            features["same_words"] = repeats / others
        return _Option(name, slot, _score(features) + _score(wording_features(text, len(text) - len(words))))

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
        return [name for name in printed if name not in padded and (name in others or is_title(outline, name))]

    def _options(self, card: Draft, printed: list[Name], described: list[Name]) -> list[_Option]:
        outline = self._outline
        if self._voters > 2:
            printed = self._without_labels(printed)
        options: list[_Option] = []
        slots: set[Slot] = set()
        for name, features in zip(printed, describe_texts(outline, card, printed), strict=True):
            slot = slot_of(outline, name.node)
            # Of lines that are set alike, the title is the first.
            features["later_in_slot"] = slot in slots
            slots.add(slot)
            options.append(self._option(name, slot, features))
        echoes = [letter_pairs(caption.text) for caption in described[:2]] if len(options) > 1 else []
        hrefs = dict.fromkeys(href for _, href in card.links[:3])
        slugs = [letter_pairs(max(href.partition("?")[0].split("/"), key=len)) for href in hrefs]
        for option in sorted(options, key=lambda option: -option.score)[:_ECHOED]:
            option.score += _score(echo_features(option.name.text, echoes, slugs))
        for caption in described:
            options.append(self._option(caption, (outline.tags[caption.node], "caption"), {"is_attribute": 1}))
        return options


def _score(features: Features) -> float:
    return sum(map(mul, map(_WEIGHTS.__getitem__, features), features.values()), 0.0)


def _in_slot(outline: Outline, card: Draft, example: _Option) -> Name | None:
    """The text in the winning slot, if the card has that slot exactly once."""
    if not example.name.stop:
        return None
    tags, parents, model = outline.tags, outline.parents, example.name.node
    tag, parent_tag, written = tags[model], tags[parents[model]], outline.attr(model, "class")
    nodes = [
        node
        for node in range(*card.block)
        if tags[node] == tag
        and tags[parents[node]] == parent_tag
        and outline.attr(node, "class") == written
        and outline.text_length(node)
    ]
    if len(nodes) > 1 or not written:
        nodes = [node for node in nodes if slot_of(outline, node) == example.slot]
    return read_text(outline, card, nodes[0], outline.starts[nodes[0]], titled=True) if len(nodes) == 1 else None
