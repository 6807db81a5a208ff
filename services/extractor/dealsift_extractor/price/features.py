"""What the ranker knows of a surviving fragment. Nothing here is a word of one language or a name of one shop."""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import islice
from math import log1p

from dealsift_core.amounts import is_price_label
from dealsift_core.records import Source
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.price.labels import label_meanings, own_label_meanings
from dealsift_extractor.subject import Subject

Features = dict[str, float]
"""By name; one that is missing is zero."""

_FAR = 12.0
_BESIDE = 60
_A_LINE = 30  # Nearer than this is no nearer.
_CUES = (
    "current",
    "from",
    "regular",
    "member",
    "used",
    "unit",
    "before_tax",
    "with_tax",
    "cash",
    "pack",
    "named",
    "instalment",
    "per",
)
_ASIDES = frozenset({"saving", "instalment", "unit", "before_tax", "lowest"})
_OWN_LABELS = ("selling", "former", "ordinary", "aside", "large")
_REGION_LABELS = ("buy_box", "furniture", "prose", "option", "chosen", "carousel", "aside")
_TAG_GROUPS = {
    **dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4", "ins", "big"), "in_emphasis"),
    **dict.fromkeys(("option", "label"), "in_choice"),
    **dict.fromkeys(("header", "footer", "nav", "aside"), "in_page_furniture"),
    "a": "in_link",
    "button": "in_button",
    "td": "in_cell",
    "li": "in_list_item",
    "form": "in_form",
    "small": "in_small_print",
}
_ANY_DEPTH = frozenset({"in_page_furniture", "in_form", "in_link"})
_FONT_SIZE = re.compile(r"font-size:\s*(\d{2})")


class Scene:
    """The fragments of one page, which are judged against each other."""

    def __init__(self, subject: Subject, fragments: list[Fragment]) -> None:
        self._subject = subject
        self._outline = subject.page.outline
        self._printed = [fragment for fragment in fragments if fragment.source == Source.TEXT]
        self._positions = {fragment: index for index, fragment in enumerate(self._printed)}
        self._heading_stop = self._outline.stops[subject.heading] if subject.heading is not None else 0
        self._by_value: dict[Decimal, list[Fragment]] = defaultdict(list)
        for fragment in fragments:
            self._by_value[fragment.value].append(fragment)
        self._standing = sorted((f for f in self._printed if not f.discarded_by), key=self.remoteness)
        self._ranks = {value: rank for rank, value in enumerate(dict.fromkeys(f.value for f in self._standing))}
        self._lead_price = subject.lead_offer.price if subject.lead_offer else None
        self._stated = {offer.price for offer in subject.offers if offer.price}
        self._signs = Counter(fragment.sign for fragment in self._printed if fragment.sign)
        self._start_tags = Counter(tag for tag, _ in {(self._start_tag(f), f.value) for f in self._standing})
        self._page_features = self._describe_page()

    def remoteness(self, fragment: Fragment) -> float:
        """Distance from the heading, in characters. A price mostly follows its name, so those ahead count more."""
        distance = fragment.start - self._heading_stop
        return distance if distance >= 0 else -3 * distance

    def features(self, fragment: Fragment) -> Features:
        features = {**self._page_features, **self._of_value(fragment)}
        features[f"from_{fragment.source}"] = 1
        features["has_sign"] = fragment.sign is not None
        features["has_odd_sign"] = bool(fragment.sign) and 2 * self._signs[fragment.sign or ""] < self._signs.total()
        features["is_hidden"] = fragment.hider is not None and self._subject.is_hidden(fragment.hider)
        features["is_range"] = fragment.max_value is not None
        features.update((f"cue_{cue}", 1) for cue in _CUES if cue in fragment.cues)
        features.update(self._of_place(fragment))
        if fragment.node is not None:
            features.update(self._of_elements(fragment, fragment.node))
        if fragment.source == Source.TEXT:
            features.update(self._of_company(fragment))
        return features

    def _describe_page(self) -> Features:
        return {
            "page_has_heading": self._subject.heading is not None,
            "page_markup_prices": min(len(self._stated), 3),
            "page_shows_markup_price": self._lead_price in self._ranks,
            "page_values": log1p(len(self._ranks)),
            "page_nearest_value": log1p(self.remoteness(self._standing[0])) if self._standing else _FAR,
            "page_has_buy_button": bool(self._subject.buy_buttons),
        }

    def _of_value(self, fragment: Fragment) -> Features:
        value, page = fragment.value, self._subject.page
        same = self._by_value[value][:20]
        rules = {rule for other in same for rule in other.discarded_by}
        selected = self._subject.selected_offer
        summary = f"{page.title} {page.meta.get('description', '')} {page.meta.get('twitter:data1', '')}"
        return {
            "is_markup_price": value in self._stated or value == self._lead_price,
            "is_lead_markup_price": value == self._lead_price,
            "is_selected_variant": (1 if value == selected.price else -1) if selected and selected.price else 0,
            "is_markup_list_price": any(offer.list_price == value for offer in self._subject.offers[:20]),
            "is_in_summary": fragment.sign is not None and fragment.text in summary,
            "times_shown": min(sum(other.source == Source.TEXT and not other.discarded_by for other in same), 4),
            "times_unprinted": sum(other.source in (Source.ATTRIBUTE, Source.SCRIPT) for other in same),
            "also_hidden": "hidden" in rules,
            "also_former": bool(rules & {"struck", "regular"}),
            "also_other_sum": bool(rules & {"threshold", "saving", "delivery", "instalment"}),
            "also_other_product": "other_product" in rules,
            "value_rank": min(self._ranks.get(value, 8), 8),
        }

    def _of_place(self, fragment: Fragment) -> Features:
        outline, heading, node = self._outline, self._subject.heading, fragment.node
        features = {"heading_distance": _FAR, "heading_area": _FAR, "button_distance": _FAR, "button_area": _FAR}
        if node is None:
            return features
        if heading is not None:
            shared = outline.common_ancestor(node, heading)
            features["heading_distance"] = log1p(_A_LINE + abs(fragment.start - self._heading_stop))
            features["heading_area"] = log1p(outline.ends[shared] - shared)
            features["is_before_heading"] = node < heading
            features["shares_only_the_page"] = outline.text_length(shared) / len(outline.text)
        if buttons := self._subject.buy_buttons:
            button = min(buttons, key=lambda button: abs(outline.starts[button] - fragment.start))
            shared = outline.common_ancestor(node, button)
            features["button_distance"] = log1p(_A_LINE + abs(outline.starts[button] - fragment.start))
            features["button_area"] = log1p(outline.ends[shared] - shared)
            features["is_after_button"] = node >= outline.ends[buttons[0]]
        return features

    def _of_elements(self, fragment: Fragment, node: int) -> Features:
        outline, heading = self._outline, self._subject.heading or 0
        own = own_label_meanings(outline, fragment)
        features: Features = {f"label_{meaning}": 1 for meaning in _OWN_LABELS if meaning in own}
        for depth, holder in enumerate(islice(outline.lineage(node), 14)):
            meanings = label_meanings(outline, holder)
            if depth and outline.contains(holder, heading):
                features["region_buy_box"] = features.get("region_buy_box", 0) or "buy_box" in meanings
                break
            features.update((f"region_{meaning}", 1) for meaning in _REGION_LABELS if meaning in meanings)
            if (group := _TAG_GROUPS.get(outline.tags[holder])) and (depth < 4 or group in _ANY_DEPTH):
                features[group] = 1
            if depth < 4 and is_price_label(outline.label(holder)):
                features.setdefault("price_label", 4 - depth)
            if depth < 3 and (size := _FONT_SIZE.search(outline.attr(holder, "style") or "")):
                features["label_large"] = int(size[1]) >= 18
            if depth < 3 and outline.attr(holder, "itemprop") in ("price", "lowPrice"):
                features["is_itemprop_price"] = 1
        return features

    def _of_company(self, fragment: Fragment) -> Features:
        """The words and the other amounts beside it."""
        outline, text, at = self._outline, self._outline.text, self._positions[fragment]
        before = text[max(fragment.start - 200, 0) : fragment.start].rpartition("\n")[2]
        after = text[fragment.stop : fragment.stop + 200].partition("\n")[0]
        beside = [
            other
            for other in self._printed[max(at - 3, 0) : at + 4]
            if other.value != fragment.value
            and other.hider == fragment.hider
            and abs(other.start - fragment.start) < _BESIDE
        ]
        standing = [other.value for other in beside if not other.discarded_by]
        value, length = fragment.value, fragment.stop - fragment.start
        return {
            "words_before": log1p(len(before)),
            "words_after": log1p(len(after)),
            "element_words": log1p(max(outline.text_length(fragment.node or 0) - length - 1, 0)),
            "beside_former_price": any(other.value > value and self._is_former(other) for other in beside),
            "beside_lower_price": any(value / 4 < other < value for other in standing),
            "beside_higher_price": any(value < other < value * 4 for other in standing),
            "beside_much_higher_price": any(other >= value * 4 for other in standing),
            "beside_aside": any(other.cues & _ASIDES for other in beside),
            "start_tag_values": min(self._start_tags[self._start_tag(fragment)], 6),
            "is_signed_change": before.endswith(("-", "−", "+", "-\t", "+ ", "+\t")),
            "is_bracketed": before.rstrip().endswith("("),
        }

    def _is_former(self, fragment: Fragment) -> bool:
        return fragment.struck or "regular" in fragment.cues or "former" in own_label_meanings(self._outline, fragment)

    def _start_tag(self, fragment: Fragment) -> tuple[str, str]:
        outline, node = self._outline, fragment.node or 0
        return outline.tags[node], outline.label(node) or outline.label(max(outline.parents[node], 0))
