"""Buy buttons, by their wording or by what their author calls them."""

import re
from collections.abc import Iterator

from dealsift_core.page import Page
from dealsift_core.shop_words import SHOP_WORDS

_BUY_LABEL = re.compile(r"add[-_ ]?(?:to|2)[-_ ]?(?:cart|basket|bag)|buy[-_]?(?:now|button|btn)|btn[-_]?(?:buy|cart)")
_CONTROLS = frozenset({"button", "input", "a"})
_LONGEST_WORDING = 50
# In nodes. Menus ahead of the name and footers far below it hold no button of the product's.
_AHEAD, _BELOW = 150, 1200


def buy_buttons(page: Page, heading: int) -> Iterator[int]:
    outline, matcher = page.outline, SHOP_WORDS.matcher(page.locale.languages)
    first = max(heading - _AHEAD, 0)
    for node, tag in enumerate(outline.tags[first : heading + _BELOW], first):
        if tag not in _CONTROLS or outline.text_length(node) > _LONGEST_WORDING:
            continue
        if tag == "input":
            if outline.attr(node, "type") not in ("submit", "button", "image"):
                continue
            wording = outline.attr(node, "value") or outline.attr(node, "alt") or ""
        else:
            wording = outline.text[outline.starts[node] : outline.stops[node]]
        if "buy" in matcher.meanings(wording) or (
            (tag != "a" or not wording) and _BUY_LABEL.search(outline.label(node))
        ):
            yield node
