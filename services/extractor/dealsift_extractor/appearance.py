"""Whether a node is hidden or struck out, as far as the page itself says: linked style sheets are never loaded."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from dealsift_core.amounts import amounts_between
from dealsift_core.page import Page

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDING_CLASSES = frozenset(
    {
        "hidden",
        "hide",
        "d-none",
        "is-hidden",
        "u-hidden",
        "ng-hide",
        "invisible",
        "unvisible",
        "displaynone",
        "display-none",
    }
)
_HIDING_SUFFIX = re.compile(r"(?:--|\b[a-z]{1,3}-)(?<!not-)(?<!xs-)(?<!sm-)(?<!md-)(?<!lg-)(?<!xl-)hidden$")
_SHOWN_WHEN_WIDE = re.compile(r"(?:\bd-|\b)(?:sm|md|lg|xl|xxl|desktop)[-:](?:block|flex|inline|grid|table)")
_STRIKING_TAGS = frozenset({"del", "s", "strike"})
_STRIKING_LABEL = re.compile(
    r"(?<!:)(?<!no-)(?<!non-)(?<!not-)(?:strike|line-?through|crossed|cross-?out|\bstruck|\bbarr[eé]\b|tachado)"
)
_LINE_THROUGH = re.compile("line-through")
_LAST_NAME = re.compile(r"[.#]([\w-]+)(?: *> *[a-z]+| +[a-z]+)?$")
# A site's whole theme hides things by screen size and by state; only a sheet written for the page is believed.
_PAGE_SHEET_LENGTH = 4000
_RULE_LENGTH = 1000
_SELECTORS_PER_NAME = 20
_STRUCK_TEXT = 120


class Appearance:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._outline = page.outline
        self._hiders: dict[int, int | None] = {0: None}
        self._struck: dict[int, bool] = {}

    def hider(self, node: int) -> int | None:
        """The nearest of the node and its ancestors that is hidden."""
        known, passed = self._hiders, []
        while node not in known:
            if self._hides(node):
                known[node] = node
                break
            passed.append(node)
            node = self._outline.parents[node]
        for inner in passed:
            known[inner] = known[node]
        return known[node]

    def is_struck(self, node: int) -> bool:
        outline = self._outline
        # An unclosed <s>, or a class such as "has-strike-price", wraps much more than a price.
        while node and outline.text_length(node) <= _STRUCK_TEXT:
            if node not in self._struck:
                self._struck[node] = self._strikes(node)
            if self._struck[node]:
                return True
            node = outline.parents[node]
        return False

    @cached_property
    def is_final(self) -> bool:
        """Whether the page loads no script and no style sheet, so that a shopper sees just what we do."""
        return self._page.document.select_one("link[rel~=stylesheet i], script:not([type*=json])") is None and all(
            map(_is_page_sheet, self._page.styles)
        )

    def _hides(self, node: int) -> bool:
        attr = self._outline.elements[node].attr
        if attr("hidden") is not None or ((style := attr("style")) and _HIDING_STYLE.search(style)):
            return True
        label = self._outline.label(node)
        if "hid" in label or "none" in label or "nvis" in label:
            classes = (attr("class") or "").lower().split()
            if any(
                name in _HIDING_CLASSES or _HIDING_SUFFIX.match(name) or name.endswith("--hidden") for name in classes
            ):
                return not _SHOWN_WHEN_WIDE.search(label)
        return bool(label) and self._matches_any(node, self._hiding_selectors)

    def _strikes(self, node: int) -> bool:
        outline = self._outline
        if outline.tags[node] in _STRIKING_TAGS or "line-through" in (outline.attr(node, "style") or "").lower():
            return True
        if _STRIKING_LABEL.search(outline.label(node)) and self._holds_one_value(node):
            return True
        return self._matches_any(node, self._striking_selectors)

    def _holds_one_value(self, node: int) -> bool:
        inside = amounts_between(self._page.amounts, self._outline.starts[node], self._outline.stops[node])
        return len({amount.value for amount in inside}) <= 1

    def _matches_any(self, node: int, selectors: dict[str, list[str]]) -> bool:
        if not selectors:
            return False
        outline = self._outline
        names = [
            name
            for holder in (node, max(outline.parents[node], 0))
            for name in (*(outline.attr(holder, "class") or "").split(), outline.attr(holder, "id") or "")
        ]
        return any(outline.matches(node, selector) for name in names for selector in selectors.get(name, ()))

    @cached_property
    def _striking_selectors(self) -> dict[str, list[str]]:
        return _by_last_name(selector for sheet in self._page.styles for selector in _selectors(sheet, _LINE_THROUGH))

    @cached_property
    def _hiding_selectors(self) -> dict[str, list[str]]:
        sheets = (sheet for sheet in self._page.styles if _is_page_sheet(sheet))
        return _by_last_name(selector for sheet in sheets for selector in _selectors(sheet, _HIDING_STYLE))


def _is_page_sheet(sheet: str) -> bool:
    return len(sheet) < _PAGE_SHEET_LENGTH and "@media" not in sheet


def _selectors(sheet: str, declaration: re.Pattern[str]) -> Iterator[str]:
    for match in declaration.finditer(sheet):
        before, brace, _ = sheet[max(match.start() - _RULE_LENGTH, 0) : match.start()].rpartition("{")
        if brace:
            selectors = before[max(before.rfind("}"), before.rfind("{")) + 1 :].rpartition("*/")[2]
            yield from (" ".join(selector.split()) for selector in selectors.split(","))


def _by_last_name(selectors: Iterator[str]) -> dict[str, list[str]]:
    """Selectors by the class or id that they end in, so a node is tried against few of them."""
    index = defaultdict(list)
    for selector in dict.fromkeys(selectors):
        if match := _LAST_NAME.search(selector):
            index[match[1]].append(selector)
    return {name: listed[:_SELECTORS_PER_NAME] for name, listed in index.items()}
