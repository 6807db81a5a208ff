"""Whether a card's offer is live, and whether it is in stock."""

import re
from collections import defaultdict
from itertools import chain
from pathlib import Path

from dealsift_core.page import Page
from dealsift_core.records import Availability, Verdict
from dealsift_core.shop_words import SHOP_WORDS_PATH
from dealsift_core.vocabulary import Mention, Vocabulary
from dealsift_extractor.appearance import STRIKING_TAGS, Appearance
from dealsift_extractor.listing.drafts import Draft

_WORDS = Vocabulary(SHOP_WORDS_PATH, Path(__file__).parent / "data/offer_status.ini")
_EXPIRED_LABEL = re.compile(r"e(?<![a-z]e)(?<!no[tn]-e)(?:xpired|nded)(?![a-z]|-false)")
# A question, or a deadline still to come, as in "終了まで" and "마감 임박".
_NOT_A_STATUS = re.compile(r"\?|[^\W\d_]{2}.{14}|^ ?(?![a-zA-Z])[^\W\d_]")
_BRACKETS = frozenset({"[]", "()", "【】", "（）", "<>", "**", "{}"})
_EDITED = re.compile(r"[\[(【（<*{:]")
_LONGEST_LABEL = 36
_FEW = 4
_LONGEST_READ = 1500


class StatusReader:
    def __init__(self, page: Page, appearance: Appearance) -> None:
        self._outline = page.outline
        self._appearance = appearance
        self._matcher = _WORDS.matcher(page.locale.languages)

    def read(self, cards: list[Draft]) -> list[Availability | None]:
        """Marks the cards that have ended or not begun, and returns each card's availability."""
        text = self._outline.text
        lines = {card: text[card.start : min(card.stop, card.start + _LONGEST_READ)].split("\n") for card in cards}
        plain_names = {
            card.name.text for card in cards if card.name and card.name.stop and not _EDITED.search(card.name.text)
        }
        mentions = self._mentions_by_line(set(chain.from_iterable(lines.values())) - plain_names)
        said = [self._meanings(card, lines[card], mentions) for card in cards]
        priced = sum(card.price is not None for card in cards)
        for meaning, verdict in (("coming_soon", Verdict.COMING_SOON), ("expired", Verdict.EXPIRED)):
            marked = [card for card, meanings in zip(cards, said, strict=True) if meaning in meanings]
            # A label on nearly every card is the template's, and a style sheet that we cannot see hides it.
            if sum(card.price is not None for card in marked) < max(0.85 * priced, _FEW):
                for card in marked:
                    card.verdict = verdict
        always_out = len(cards) >= _FEW and all("out_of_stock" in meanings for meanings in said)
        return [_availability(meanings - {"out_of_stock", "notify"} if always_out else meanings) for meanings in said]

    def _mentions_by_line(self, lines: set[str]) -> dict[str, list[Mention]]:
        """Cards repeat most of their lines, so each is searched once, and all in one pass."""
        text, found = "\n".join(lines) + "\n", defaultdict(list)
        for start, stop, meanings in self._matcher.mentions(text):
            opening = text.rfind("\n", 0, start) + 1
            found[text[opening : text.find("\n", stop)]].append(Mention(start - opening, stop - opening, meanings))
        return found

    def _meanings(self, card: Draft, lines: list[str], mentions: dict[str, list[Mention]]) -> set[str]:
        found: set[str] = set()
        start = card.start
        for line in lines:
            for mention in mentions.get(line, ()):
                if not mention.meanings <= found and self._is_notice(mention, line, start, card):
                    found |= mention.meanings
            start += len(line) + 1
        if _EXPIRED_LABEL.search(self._outline.label(card.block.start)) or self._is_name_struck(card):
            found.add("expired")
        return found

    def _is_notice(self, mention: Mention, line: str, line_start: int, card: Draft) -> bool:
        """Whether the phrase is shown, and is a label of its own: "Report as expired" and "Ended?" say nothing."""
        at = line_start + mention.start
        lead, tail = line[: mention.start].rpartition("\t")[2], line[mention.stop :].partition("\t")[0]
        if (
            card.name
            and card.name.start <= at < card.name.stop
            and 2 * len(lead + tail) > len(card.name.text) - (mention.stop - mention.start) - 1
        ):
            # Forums edit the title, as in "[Expired] Kettle $9"; a film may well be called "Coming Soon".
            return lead[-1:] + tail[:1] in _BRACKETS or (not lead and tail.startswith(":"))
        if len(lead) + len(tail) > _LONGEST_LABEL:
            return False
        is_status = not mention.meanings.isdisjoint(("expired", "coming_soon"))
        if is_status and (any(map(str.isalpha, lead)) or _NOT_A_STATUS.search(tail)):
            return False
        owner = self._outline.owner_at(at)
        if self._outline.tags[owner] == "option":
            return False
        hider = self._appearance.hider(owner)
        return hider is None or hider <= card.block.start

    def _is_name_struck(self, card: Draft) -> bool:
        if card.name is None or not card.name.stop:
            return False
        outline = self._outline
        owner = outline.owner_at((card.name.start + card.name.stop) // 2)
        is_struck = outline.tags[owner] in STRIKING_TAGS or outline.tags[outline.parents[owner]] in STRIKING_TAGS
        return is_struck and 2 * outline.text_length(owner) > len(card.name.text)


def _availability(meanings: set[str]) -> Availability | None:
    if meanings & {"out_of_stock", "notify"} and "in_stock" not in meanings:
        return Availability.OUT_OF_STOCK
    return Availability.IN_STOCK if meanings & {"in_stock", "buy"} else None
