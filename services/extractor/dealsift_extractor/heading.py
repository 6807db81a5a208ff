"""The main product's name, and the element that shows it. The price is sought near that element."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import unquote, urlsplit

from dealsift_core.amounts import amounts_between
from dealsift_core.page import Page
from dealsift_extractor.appearance import Appearance
from dealsift_extractor.likeness import Pairs, covered, letter_pairs, likeness
from dealsift_extractor.neighbours import leads_away

_TITLE_BREAK = re.compile(r" [-–—|•·»:/]+ |\s*[|｜]\s*|: | :: ")
_NAME_LABEL = re.compile(r"(?:product|prod|item|goods|pdp|article)[-_ ]*(?:name|title)|\bname\b")
_TAG_SCORES = {"h1": 1.0, "h2": 0.35, "h3": 0.15}
_MAX_HEADINGS = 12
_DISAGREES, _AGREES = 0.3, 0.6
_BEYOND_DOUBT = 3.1  # Only a main heading that agrees with a stated name scores so high.
_LONGEST_NAME = 250


@dataclass(frozen=True, slots=True)
class Heading:
    name: str | None
    node: int | None


class _SiteNames:
    def __init__(self, page: Page) -> None:
        labels = page.host.removeprefix("www.").split(".")
        names = {page.meta.get("og:site_name", ""), "".join(labels), *labels[:-1]}
        self._pairs = [letter_pairs(name) for name in names]
        self._longest = max(map(len, names))
        self._have_a_number = any(map(str.isdigit, "".join(names)))

    def include(self, text: str) -> bool:
        if len(text) > 2 * self._longest + 4:
            return False
        pairs = letter_pairs(text)
        # A maker's model is often its own name and a number.
        return any(likeness(pairs, name) > 0.8 for name in self._pairs) and (
            self._have_a_number or not any(map(str.isdigit, text))
        )


def find_heading(page: Page, appearance: Appearance) -> Heading:
    """The element that best agrees with what the title, the markup and the address call the page."""
    site = _SiteNames(page)
    stated = _stated_names(page, site)
    references = [letter_pairs(name) for name in stated]
    slug = letter_pairs(unquote(urlsplit(page.address or "").path))
    outline = page.outline
    best, best_score, best_agreement = None, 0.6, 0.0
    seen = set()
    for node in _candidates(page, stated):
        if best_score > _BEYOND_DOUBT and outline.tags[node] != "h1":
            break
        if node in seen or not 2 < outline.text_length(node) <= _LONGEST_NAME + 1:
            continue
        seen.add(node)
        text = outline.text_of(node)
        pairs = letter_pairs(text)
        agreement = max((_agreement(pairs, reference) for reference in references), default=0.0)
        if outline.tags[node] != "h1" and agreement < _AGREES:
            agreement = 0.0
        score = 2 * agreement + _TAG_SCORES.get(outline.tags[node], 0.0) + 0.3 * covered(pairs, slug)
        if score + 0.9 > best_score:
            score += _standing(page, appearance, node) - 2 * site.include(text)
            if score > best_score:
                best, best_score, best_agreement = node, score, agreement
    if best is None:
        return Heading(next(iter(stated), None), None)
    if not best_agreement and (trusted := _marked_names(page) or _confirmed_by_address(stated, slug)):
        return Heading(trusted[0], best)
    return Heading(_completed(page, best, _name_in(page, appearance, best), references), best)


def _confirmed_by_address(names: list[str], slug: Pairs) -> list[str]:
    return [name for name in names if covered(letter_pairs(name), slug) > 0.7]


def _completed(page: Page, node: int, name: str, references: list[Pairs]) -> str:
    """A heading that holds only the brand or the model is joined by the line below, if the title has both."""
    stop = page.outline.stops[node]
    below = page.outline.text[stop : stop + _LONGEST_NAME].partition("\n")[0].partition("\t")[0]
    own, extra = letter_pairs(name), letter_pairs(below)
    if not references or len(extra - own) <= len(own) or covered(references[0], own) >= 0.6:
        return name
    if covered(own, references[0]) > 0.8 and covered(extra, references[0]) > 0.7:
        return below if covered(own, extra) > 0.9 else f"{name} {below}"
    return name


def _agreement(pairs: Pairs, reference: Pairs) -> float:
    agreement = (likeness(pairs, reference) + covered(pairs, reference) * min(len(pairs) / 10, 1)) / 2
    return agreement if agreement >= _DISAGREES else 0.0  # Any two texts share a few letter pairs.


def _standing(page: Page, appearance: Appearance, node: int) -> float:
    """What the element's place on the page adds: a name is shown, is no link, and has a price near it."""
    outline = page.outline
    near = amounts_between(page.amounts, outline.starts[node] - 100, outline.stops[node] + 600)
    holders = list(islice(outline.lineage(node), 4))
    around = [outline.tags[holder] + " " + outline.label(holder) for holder in holders]
    links = [holder for holder in holders if outline.tags[holder] == "a"]
    links += [link for link in outline.tagged("a", node)[:1] if outline.text_length(link) == outline.text_length(node)]
    return (
        0.3 * bool(_NAME_LABEL.search(outline.label(node)))
        + 0.4 * any(amount.value for amount in near)
        + 0.2 * (1 - outline.starts[node] / len(outline.text))
        - 0.5 * (appearance.hider(node) is not None)
        - 0.6 * any("crumb" in label or "logo" in label or "sticky" in label for label in around)
        - 0.9 * (page.address is not None and any(leads_away(page, link) for link in links))
        - 0.4 * any(label.startswith(("option ", "li ")) for label in around[:2])
    )


def _candidates(page: Page, stated: list[str]) -> Iterator[int]:
    """The likeliest first. The later ones cost more to find, and are seldom reached."""
    outline = page.outline
    for tag in ("h1", "h2"):
        yield from outline.tagged(tag)[:_MAX_HEADINGS]
    parts = (max(_TITLE_BREAK.split(name), key=len) for name in stated)
    for name in dict.fromkeys([*stated, *parts]):
        at = -1
        for _ in range(4):
            if (at := outline.text.find(name[:40], at + 1)) < 0:
                break
            yield outline.owner_at(at)
    title = letter_pairs(" ".join(stated))
    if not any(covered(letter_pairs(outline.text_of(node)), title) > 0.8 for node in outline.tagged("h1")[:3]):
        yield from outline.select('[itemprop=name], [class*="prod" i]:is([class*="name" i], [class*="title" i])')[:4]
        yield from outline.tagged("h3")[:_MAX_HEADINGS]


def _marked_names(page: Page) -> list[str]:
    products = [product for product in page.markup.products if not product.in_list and product.syntax != "og"]
    names = list(dict.fromkeys(name for product in products if (name := product.name)))
    # Several are the cards of a grid, which say nothing of the page.
    return names if len(names) <= 2 else []


def _stated_names(page: Page, site: _SiteNames) -> list[str]:
    titles = (_without_site(site, title) for title in dict.fromkeys((page.meta.get("og:title"), page.title)) if title)
    return list(dict.fromkeys(filter(None, [*_marked_names(page), *titles])))


def _without_site(site: _SiteNames, title: str) -> str:
    title = " ".join(title[: 2 * _LONGEST_NAME].split())
    parts = _TITLE_BREAK.split(title)
    kept = [part for part in parts if part and not site.include(part)]
    if not kept:
        return ""
    start = title.find(kept[0])
    return title[start : title.rfind(kept[-1]) + len(kept[-1])].partition(" | ")[0]


def _name_in(page: Page, appearance: Appearance, node: int) -> str:
    """The heading's text, less hidden parts and any price that shares the element."""
    outline = page.outline
    start, stop = outline.starts[node], outline.stops[node]
    for amount in amounts_between(page.amounts, start + 1, stop):
        if outline.text[amount.start - 1] in "\t\n":
            stop = amount.start
            break
    pieces, hider = [], appearance.hider(node)
    for piece in re.finditer(r"[^\t\n]+", outline.text[start:stop]):
        if appearance.hider(outline.owner_at(start + piece.start())) == hider:
            pieces.append(piece[0])
    return " ".join(pieces) or outline.text_of(node)
