"""The rules of a page's own style sheets that make one declaration."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from dealsift_core.outline import Outline

_LAST_NAME = re.compile(r"[.#]([\w-]+)(?: *> *[a-z]+| +[a-z]+)?$")
_RULE_LENGTH = 1000
_SELECTORS_PER_NAME = 20
_SELECTORS_PER_NODE = 100
# These search a node's siblings or descendants, so each is run once on the whole page, and not on every price.
_SEARCHES = re.compile(r"~(?!=)|:has\(|:nth-|-of-type", re.IGNORECASE)
_MOST_SEARCHES = 100


class StyleRules:
    def __init__(self, outline: Outline, sheets: Iterable[str], declaration: re.Pattern[str]) -> None:
        self._outline = outline
        # By the class or id that they end in, so a node is tried against few of them.
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for selector in dict.fromkeys(selector for sheet in sheets for selector in _selectors(sheet, declaration)):
            if (match := _LAST_NAME.search(selector)) and len(named := self._by_name[match[1]]) < _SELECTORS_PER_NAME:
                named.append(selector)
        self._naming: dict[int, list[str]] = {-1: []}
        self._searched: dict[str, set[int]] = {}

    def match(self, node: int) -> bool:
        if not self._by_name:
            return False
        selectors = self._ending_in(node) + self._ending_in(self._outline.parents[node])
        return bool(selectors) and any(self._matches(node, selector) for selector in selectors)

    def _matches(self, node: int, selector: str) -> bool:
        if not _SEARCHES.search(selector):
            return self._outline.matches(node, selector)
        if selector not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[selector] = self._outline.matching(selector)
        return node in self._searched.get(selector, ())

    def _ending_in(self, node: int) -> list[str]:
        if node not in self._naming:
            attr = self._outline.elements[node].attr
            names = self._by_name.keys() & f"{attr('class', '')} {attr('id', '')}".split()
            selectors = [selector for name in sorted(names) for selector in self._by_name[name]] if names else []
            self._naming[node] = selectors[:_SELECTORS_PER_NODE]
        return self._naming[node]


def _selectors(sheet: str, declaration: re.Pattern[str]) -> Iterator[str]:
    for match in declaration.finditer(sheet):
        before, brace, _ = sheet[max(match.start() - _RULE_LENGTH, 0) : match.start()].rpartition("{")
        if brace:
            selectors = before[max(before.rfind("}"), before.rfind("{")) + 1 :].rpartition("*/")[2]
            yield from (" ".join(selector.split()) for selector in selectors.split(","))
