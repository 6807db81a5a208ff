"""What a shop does to a page between two checks, done to a saved page."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from turbohtml import Element, Text

from dealsift_core.amounts import Amount
from dealsift_core.page import Page
from dealsift_extractor.subject import Subject


@dataclass(frozen=True)
class Saved:
    html: bytes | str
    url: str
    encoding: str | None
    prices: frozenset[Decimal]
    """Every right value."""

    def page(self) -> Page:
        return Page(self.html, url=self.url, encoding=self.encoding)

    def edited(self, html: str, *prices: Decimal) -> "Saved":
        return replace(self, html=html, encoding=None, prices=frozenset(prices) or self.prices)


def _cut(price: Decimal) -> tuple[int, Decimal] | None:
    """The first digit that can go down by one, and the price when it has."""
    digits = str(int(price))
    at = next((at for at, digit in enumerate(digits) if int(digit) > (0 if at else 1)), None)
    return None if at is None else (at, price - 10 ** (len(digits) - 1 - at))


def _lowered(printed: str, at: int) -> str:
    digits = list(re.finditer(r"\d", printed))
    if at >= len(digits):
        return printed
    return f"{printed[: digits[at].start()]}{int(digits[at][0]) - 1}{printed[digits[at].end() :]}"


def _showings(page: Page, price: Decimal) -> list[tuple[Amount, Any]]:
    """Each amount of this value, with the text node that its number begins in."""
    found = []
    for amount in page.amounts:
        if amount.value == price and (number := re.search(r"\d[\d.,]*", page.outline.text[amount.start : amount.stop])):
            owner = page.outline.elements[page.outline.owner_at(amount.start + number.start())]
            texts = [child for child in owner.children if isinstance(child, Text) and number[0] in child.data]
            found += [(amount, text) for text in texts[:1]]
    return found


def _restated(html: str, old: Decimal, new: Decimal) -> str:
    """With the new price in markup, attributes and scripts."""
    whole, _, cents = f"{old:.2f}".partition(".")
    ending = r"(?:\.0+)?" if cents == "00" else rf"\.{cents.rstrip('0')}0*"
    return re.sub(rf"""(?<=["':\s]){whole}(?={ending}(?:["'}}]|,\s*"))""", str(int(new)), html)


def repriced(saved: Saved, price: Decimal) -> Saved | None:
    page = saved.page()
    if not (cut := _cut(price)):
        return None
    for amount, text in _showings(page, price):
        number = re.search(r"\d[\d.,\s]*\d|\d", page.outline.text[amount.start : amount.stop].replace("\t", "|"))
        shape = r"(?<![\d.,])" + re.escape(number[0]).replace(r"\ ", r"\s") + r"(?!\d)"
        text.data = re.sub(shape, lambda match: _lowered(match[0], cut[0]), text.data)
    edited = saved.edited(_restated(page.document.html, price, cut[1]), cut[1])
    return None if any(amount.value == price for amount in edited.page().amounts) else edited


def on_sale(saved: Saved, price: Decimal, *, is_struck: bool) -> Saved | None:
    """A lower price after each showing. Unless the old one is struck, only an unseen style sheet tells them apart."""
    page = saved.page()
    outline = page.outline
    amounts = {amount.node: amount for amount in page.amounts if amount.value == price}
    if not (cut := _cut(price)) or not amounts:
        return None
    for amount in amounts.values():
        holder = outline.holder(amount.start, amount.stop)
        if outline.text_length(holder) > amount.stop - amount.start + 12 or outline.tags[holder] in ("td", "option"):
            return None
        printed = f"{amount.sign or ''} {cut[1]}"
        outline.elements[holder].insert_after(Element("span", {"class": "now"}, [Text(printed)]))
        if is_struck:
            outline.elements[holder].wrap(Element("del"))
    return saved.edited(_restated(page.document.html, price, cut[1]) if is_struck else page.document.html, cut[1])


def shifted(saved: Saved) -> Saved:
    """A priced banner on top, and around the heading and each price a wrapper and the classes of a script."""
    page = saved.page()
    outline = page.outline
    shown = [outline.holder(amount.start, amount.stop) for amount in page.amounts if amount.value in saved.prices]
    for node in {*outline.tagged("h1"), *shown} - {0}:
        outline.elements[node].add_class("is-ready")
        if outline.tags[parent := outline.parents[node]] == "div":
            outline.elements[parent].wrap(Element("div"))
    outline.elements[0].insert(0, Element("div", {"class": "banner"}, [Element("span", {}, [Text("Gift cards $25")])]))
    return saved.edited(page.document.html)


def sold_out(saved: Saved) -> Saved | None:
    page = saved.page()
    if not (buttons := Subject(page).buy_buttons):
        return None
    for button in buttons:
        page.outline.elements[button].replace_with(Element("p", {"class": "notice"}, [Text("Sold out")]))
    return saved.edited(page.document.html.replace("InStock", "OutOfStock"))
