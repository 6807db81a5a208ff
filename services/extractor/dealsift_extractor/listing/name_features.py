"""What speaks for and against each of a card's texts being its name. `data/name_weights.json` says how much."""

import re

from dealsift_core.amounts import Amount, amounts_between
from dealsift_core.outline import Outline
from dealsift_core.text_cache import cache_short_texts
from dealsift_extractor.likeness import Pairs, letter_pairs, likeness
from dealsift_extractor.listing.drafts import Draft, Name, is_action
from dealsift_extractor.listing.links import link_of
from dealsift_extractor.listing.texts import HEADINGS

Features = dict[str, float]

TITLE_FEATURES = frozenset({"tag_heading", "tag_in_heading", "label_name"})
_CONTROLS = frozenset({"button", "option", "select", "time"})
_LABELS = {
    "label_other": re.compile(
        r"brand|vendor|manufact|designer|seller|shop-?name|store-?name|merchant|author|user|categor|rating|review"
        r"|stars|badge|swatch|colou?r-?name|sku|stock|avail|deliver|shipping|location|\bdate|sr-only|visually"
        r"|screen-?reader|btn|button|promo|sub-?title"
    ),
    "label_name": re.compile(r"title|name|titre|titel|titul|nom\b|nombre|nome|nazw|nazev|heading|subject"),
    "label_description": re.compile(r"desc|summary|excerpt|teaser|intro|spec"),
}
_GROUP_LINK = re.compile(r"(?:brand|manufactur|vendor|seller|author|member|user|categor|tag)[a-z_]{0,6}[/=.]")
_DATE = re.compile(r"\d(?::\d\d|[./-]\d\d?[./-]\d\d|(?<=\b[12])[09]\d\d(?:,|$))")
# Titles have commas too, but go on with a capital.
_CLAUSE_END = re.compile(r"[,.!、。，！](?:(?<=\w\w.)(?: [^\W\dA-Z]|(?<!,)$)|(?<![,.!]))")
_IDEOGRAPH = re.compile("[\u3040-\ud7af]")
_LEAST_ECHO = 0.35


def describe_texts(outline: Outline, card: Draft, printed: list[Name]) -> list[Features]:
    described = []
    for at, (name, link) in enumerate(zip(printed, _link_features(outline, card, printed), strict=True)):
        features = _element_features(outline, card, name)
        if link:
            features[link] = 1
        features["position"] = min(at, 12)
        features["is_first"] = at == 0
        inside = amounts_between(card.amounts, name.start, name.stop)
        if inside and len(name.text) < 35:
            features["is_price_line"] = 1
        elif len(inside) > 1 and 2 * len(inside) <= _count_alike(card.amounts, inside):
            features["repeats_card"] = 1  # The whole card said over again, for screen readers.
        elif card.amounts and card.amounts[0].stop <= name.start:
            features["after_price"] = 1
        described.append(features)
    return described


def _count_alike(amounts: list[Amount], models: list[Amount]) -> int:
    values = {amount.value for amount in models}
    return sum(amount.value in values for amount in amounts)


def wording_features(text: str, digits: int) -> Features:
    """A word or two is a brand or a badge, and a paragraph a description. Ideographs count double."""
    length = len(text) if text.isascii() else len(text) + len(_IDEOGRAPH.findall(text))
    features = {"length": length / 30 if length < 30 else 1}
    if length > 50:
        features["long"] = min((length - 50) / 60, 1)
        features["very_long"] = min(max(length - 110, 0) / 120, 1)
    if digits:
        features["digits"] = digits / len(text)
        features["has_date"] = length < 40 and bool(_DATE.search(text))
    if _CLAUSE_END.search(text):
        features["has_clauses"] = 1
    if text[-1] in ":：":
        features["ends_in_colon"] = 1
    return features


def echo_features(text: str, captions: list[Pairs], slugs: list[Pairs]) -> Features:
    """The name recurs in the picture's description and in the link's address."""
    pairs = letter_pairs(text)
    return {
        feature: max([_LEAST_ECHO, *(likeness(pairs, other) for other in others)]) - _LEAST_ECHO
        for feature, others in (("echo_caption", captions), ("echo_address", slugs))
    }


def is_title(outline: Outline, name: Name) -> bool:
    return outline.tags[name.node] in HEADINGS or _label_feature(outline.label(name.node)) == "label_name"


def _element_features(outline: Outline, card: Draft, name: Name) -> Features:
    parent = outline.parents[name.node]
    family = [name.node, *(node for node in (parent, outline.parents[parent]) if node >= card.block.start)]
    tags = [outline.tags[member] for member in family]
    features: Features = {}
    if not HEADINGS.isdisjoint(tags):
        features["tag_heading" if tags[0] in HEADINGS else "tag_in_heading"] = 1
    elif tags[0] in ("b", "strong", "dt", "th"):
        features["tag_bold_opening" if name.start == card.start else "tag_bold"] = 1
    if not _CONTROLS.isdisjoint(tags):
        features["tag_control"] = 1
    most = 2 * (name.stop - name.start) + 10
    labels = (_label_feature(outline.label(member)) for member in family if outline.text_length(member) <= most)
    if label := next(filter(None, labels), None):
        features[label] = 1
    return features


@cache_short_texts(1024)
def _label_feature(label: str) -> str | None:
    return next((feature for feature, pattern in _LABELS.items() if pattern.search(label)), None)


def _link_features(outline: Outline, card: Draft, names: list[Name]) -> list[str | None]:
    """The name is a link, most often to the same page as the picture. If one text is, the others are not the name."""
    hrefs = [href for _, href in card.links]
    own = [link_of(outline, card, name, inside=outline.tags[name.node] in HEADINGS) for name in names]
    wrappers = (link for link in card.links if "img" in outline.tags[link[0] : outline.ends[link[0]]])
    wrapper, pictured = next(wrappers, (0, None))
    # Text in the picture's own link may be only a badge.
    is_told = any(h == pictured and not outline.contains(wrapper, n.node) for h, n in zip(own, names, strict=True))

    def feature(href: str | None) -> str | None:
        if href is None or is_action(href):
            return None
        if href != pictured and len(hrefs) > 1 and hrefs.count(href) == 1 and _GROUP_LINK.search(href):
            return "link_to_group"
        if is_told:
            return "link_as_picture" if href == pictured else "link_elsewhere"
        return "link_main" if hrefs.count(href) > 1 or len(hrefs) == 1 else "link_other"

    features = {href: feature(href) for href in set(own)}
    return [features[href] for href in own]
