"""Finding amounts of money in a page's text: the Wextractor paper's fragments, a value and a currency clue."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

from dealsift_core.currencies import HUNDREDTH_SIGNS, MINOR_DIGITS, doubtful_signs, signs
from dealsift_core.locales import Locale
from dealsift_core.numbers import NUMBER, parse_number
from dealsift_core.outline import Outline
from dealsift_core.phrases import LETTER, any_of
from dealsift_core.vocabulary import Vocabulary

_PRICE_WORDS = Vocabulary(Path(__file__).parent / "data/price_words.ini")

_GAP = r"[ \t\n\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\u061c\ufeff]{0,4}"
_NUMBER = re.compile(rf"(?=\d){NUMBER}")
_NO_CENTS = re.compile(r"[ \t]?[.,][ \t]?[-–—]{1,2}(?!\d)")
_MYRIADS = re.compile(r"\t?([万萬만億亿억])[ \t]?(\d{1,4}(?![\d.,])|\d,\d{3})?")
_SPLIT_GROUP = re.compile(r"\t(?:[.,]\t?)?\d{3}(?!\d)(?:[.,]\d\d(?!\d))?")
_SPLIT_CENTS = re.compile(r"(?:[\t\n]?(?P<mark>[.,])[\t\n ]?|[\t\n])(?P<cents>\d\d)(?![.,]?\d|\s?%)")
_CENTS_AFTER_SIGN = re.compile(r"[\t ]?[.,]?(\d\d)(?![.,]?\d|\s?%)")
_CENTS_LABEL = re.compile(r"cent|fract|decim|penn|minor|sup|kop")
_NOT_MONEY_LABEL = re.compile(r"(?<!dis)count\b|qty|quantity|percent|rating|stock")
_STANDS_ALONE = re.compile(r" ?\*?[\t\n]")
_LETTERS = re.compile(LETTER)
_MAX_SIGN = 16
_PRICE_ELEMENT_TEXT = 40


@dataclass(slots=True)
class Amount:
    start: int
    stop: int
    """`outline.text[start:stop]` is the amount as printed, with its sign."""
    node: int
    """The smallest element that holds the whole number."""
    value: Decimal
    sign: str | None
    """None for a bare number in a price element."""


@dataclass(slots=True)
class _Sign:
    text: str
    edge: int
    """The offset of the end that is away from the number."""
    gap: int


@dataclass(slots=True)
class _Number:
    start: int
    stop: int
    written: str
    before: _Sign | None = None
    after: _Sign | None = None
    scale: int = 1
    plus: int = 0
    has_dash: bool = False


@cache
def _sign_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a sign that follows a number, and, to be matched on reversed text, for one that leads it."""
    following = any_of(signs())
    leading = any_of(sign[::-1] for sign in signs() if sign not in HUNDREDTH_SIGNS)
    return re.compile(f"({_GAP})({following})"), re.compile(f"({_GAP})({leading})")


def find_amounts(outline: Outline, locale: Locale, stated_currencies: Set[str]) -> list[Amount]:
    """Each number that has a currency sign, or that stands alone in a price element or after a price label."""
    return _Scanner(outline, locale, stated_currencies).scan()


class _Scanner:
    def __init__(self, outline: Outline, locale: Locale, stated_currencies: Set[str]) -> None:
        self.outline = outline
        self.text = outline.text
        self.locale = locale
        self.expected_currencies = {*locale.currencies, *stated_currencies}
        self.price_words = _PRICE_WORDS.matcher(locale.languages)
        self.price_label = _price_label()
        self.following, self.leading = _sign_patterns()

    def scan(self) -> list[Amount]:
        numbers = list(self._numbers())
        for left, right in pairwise(numbers):
            if left.after and right.before and left.after.edge > right.before.edge:
                self._award_shared_sign(left, right)
        numbers = [number for number in numbers if number.before or number.after or self._is_bare_price(number)]
        page_mark = self._decimal_mark(numbers)
        return [amount for number in numbers if (amount := self._amount(number, page_mark))]

    def _numbers(self) -> Iterator[_Number]:
        text, position = self.text, 0
        while match := _NUMBER.search(text, position):
            start, position = match.span()
            before = self._sign_before(start)
            if not before and start and _LETTERS.match(text, start - 1):
                # Part of a model name: in "Q3 490 €" the price starts at the next group.
                position = start + len(match[0].partition(" ")[0])
                continue
            number = _Number(start, position, match[0], before)
            if text[position] in "\t\n., 万萬만億亿억":
                self._join_parts(number)
            number.after = self._sign_after(number)
            position = number.stop
            if number.after and not before and number.written.replace(" ", "").isdecimal():
                position = self._join_cents_after_sign(number, number.after)
            if before or number.after or number.has_dash or _STANDS_ALONE.match(text, number.stop):
                yield number

    def _sign_before(self, start: int) -> _Sign | None:
        match = self.leading.match(self.text[max(start - _MAX_SIGN, 0) : start][::-1])
        return match and self._sign(match[2][::-1], start - match.end(), match[1], start)

    def _sign_after(self, number: _Number) -> _Sign | None:
        match = self.following.match(self.text, number.stop)
        return match and self._sign(match[2], match.end(), match[1], number.start)

    def _sign(self, sign: str, edge: int, gap: str, number_start: int) -> _Sign | None:
        if "\n" in gap and not self._is_one_unit(min(edge, number_start), max(edge, number_start + 1), slack=12):
            return None
        if sign in doubtful_signs() and not self._is_meant(sign, number_start):
            return None
        return _Sign(sign, edge, sum(2 if char in "\t\n" else 1 for char in gap))

    def _is_meant(self, sign: str, at: int) -> bool:
        if self.expected_currencies & signs()[sign]:
            return True
        return sign.lower() != sign and self._in_price_element(at)

    def _is_one_unit(self, start: int, stop: int, *, slack: int) -> bool:
        """Whether some element holds this text and little else."""
        return self.outline.text_length(self._holder(start, stop)) <= stop - start + slack

    def _holder(self, start: int, stop: int) -> int:
        return self.outline.common_ancestor(self.outline.owner_at(start), self.outline.owner_at(stop - 1))

    def _join_parts(self, number: _Number) -> None:
        """Take in thousands and cents that stand in elements of their own, `,-`, and the East Asian myriad."""
        text = self.text
        while len(number.written) < 12 and (match := _SPLIT_GROUP.match(text, number.stop)):
            if parse_number(number.written + ",000") is None and parse_number(number.written + " 000") is None:
                break
            if not self._is_one_unit(number.start, match.end(), slack=8):
                break
            number.written += " " + match[0].lstrip("\t.,")
            number.stop = match.end()
        if match := _MYRIADS.match(text, number.stop):
            number.scale = 10_000 if match[1] in "万萬만" else 100_000_000
            number.plus = int((match[2] or "0").replace(",", ""))
            number.stop = match.end()
        elif match := _NO_CENTS.match(text, number.stop):
            number.stop, number.has_dash = match.end(), True
        elif (match := _SPLIT_CENTS.match(text, number.stop)) and self._are_cents(number, match):
            number.written = "".join(filter(str.isdecimal, number.written)) + "." + match["cents"]
            number.stop = match.end()

    def _are_cents(self, number: _Number, match: re.Match[str]) -> bool:
        if not number.written.isdecimal() and not number.written[-3:].isdecimal():
            return False
        ends_piece = self.text[match.end()] in "\t\n*"
        has_sign_after = self.following.match(self.text, match.end())
        if match[0][1] == " ":  # "12, 99 €" in one piece of text is a list, unless the element holds no more.
            return bool(has_sign_after or ends_piece) and self._is_one_unit(number.start, match.end(), slack=5)
        if match["mark"]:
            return "\n" not in match[0] or self._is_one_unit(number.start, match.end(), slack=12)
        owner = self.outline.owner_at(match.start("cents"))
        if self.outline.tags[owner] == "sup" or _CENTS_LABEL.search(self.outline.label(owner)):
            return bool(ends_piece or has_sign_after) and self._is_one_unit(number.start, match.end(), slack=40)
        if number.before and has_sign_after and not ends_piece:
            return False
        return self._is_split_price(number, match, signed=bool(number.before or has_sign_after))

    def _is_split_price(self, number: _Number, cents: re.Match[str], *, signed: bool) -> bool:
        """Two numbers side by side are one price unless they look alike, as an old and a new price or sizes do."""
        outline = self.outline
        whole, part = outline.owner_at(number.start), outline.owner_at(cents.start("cents"))
        if {outline.tags[whole], outline.tags[part]} & {"del", "s", "strike", "li", "option", "td", "a"}:
            return False
        ends = self.text[cents.end()] in "\t\n*" or self.following.match(self.text, cents.end())
        return (
            bool(ends)
            and (signed or self._in_price_element(number.start))
            and self._is_one_unit(number.start, cents.end(), slack=8)
            and not (self.price_label.search(outline.label(part)) and self._is_old_price(whole, part))
        )

    def _is_old_price(self, *nodes: int) -> bool:
        return any(re.search("old|was|regular|compare|strike", self.outline.label(node)) for node in nodes)

    def _join_cents_after_sign(self, number: _Number, sign: _Sign) -> int:
        """Read `12€99`; returns where the scan goes on."""
        match = _CENTS_AFTER_SIGN.match(self.text, sign.edge)
        if not match or sign.text.isalpha() or self.following.match(self.text, match.end()):
            return number.stop
        touches = sign.gap != 1 and match[0][0] != " "
        if not (touches and match[0][0] != "\t") and not (
            self.text[match.end()] in "\t\n*" and self._is_one_unit(number.start, match.end(), slack=4)
        ):
            return number.stop
        number.written = number.written.replace(" ", "") + "." + match[1]
        sign.edge = match.end()
        return sign.edge

    @staticmethod
    def _award_shared_sign(left: _Number, right: _Number) -> None:
        """A sign between two numbers belongs to one: `Pack of 3 $12.99`, `10 € 20 €`."""
        assert left.after and right.before
        if bool(left.before) != bool(right.after):
            goes_left = bool(right.after)
        else:
            goes_left = (left.after.gap, left.written.isdecimal(), left.after.text in "$£¥₹") <= (
                right.before.gap,
                right.written.isdecimal(),
                False,
            )
        # "$10 USD $20" and "10 € 20 € 30 €": a sign that touches a number is its own.
        if right.before.gap == 0 and left.after.gap:
            goes_left = False
        elif left.after.gap < 2 <= right.before.gap:
            goes_left = True
        if goes_left:
            right.before = None
        else:
            left.after = None

    def _is_bare_price(self, number: _Number) -> bool:
        if number.has_dash:
            return True
        if not _STANDS_ALONE.match(self.text, number.stop):
            return False
        lead = self.text[max(number.start - 24, 0) : number.start]
        if lead[-1:] in "\t\n" and self._in_price_element(number.start):
            return True
        label = lead.rstrip(" :：\t")
        return label != lead.rstrip() and any(
            mention.stop == len(label) for mention in self.price_words.mentions(label)
        )

    def _in_price_element(self, at: int) -> bool:
        outline = self.outline
        for node in islice(outline.lineage(outline.owner_at(at)), 3):
            if outline.text_length(node) > _PRICE_ELEMENT_TEXT:
                break
            if _NOT_MONEY_LABEL.search(outline.label(node)):
                break
            if self.price_label.search(outline.label(node)):
                return True
        return False

    def _decimal_mark(self, numbers: list[_Number]) -> str | None:
        """The mark that the page's clear amounts and its locale both use, which settles `1.299`."""
        marks = Counter(n.written[-3] for n in numbers if self.text[n.stop - 3 : n.stop] == n.written[-3:] != n.written)
        mark = self.locale.decimal_mark
        return mark if marks[mark] > 2 * marks[",."[mark == ","]] + 1 else None

    def _amount(self, number: _Number, page_mark: str | None) -> Amount | None:
        printed = [sign.text for sign in (number.before, number.after) if sign]
        if len(printed) == 2 and not signs()[printed[0]] & signs()[printed[1]]:
            printed.pop()
            number.after = None
        # Of "$12 CAD", the code says more.
        sign = min(printed, key=lambda text: len(signs()[text]), default=None)
        digits = {MINOR_DIGITS.get(code, 0) for code in signs()[sign]} if sign else {2}
        marks = [char for char in number.written if char in ".,"]
        mark = page_mark if digits != {0} else None
        if (
            digits == {3}
            and marks
            and (marks[-1] == "." or self.locale.decimal_mark == "," or "TND" in signs()[sign or "$"])
        ):
            mark = marks[-1]
        value = parse_number(number.written, decimal_mark=mark)
        if value is None:
            return None
        if number.scale > 1:
            value = Decimal(int(value * number.scale) + number.plus)
        if sign in HUNDREDTH_SIGNS:
            if value >= 100:  # 1080p
                return None
            value = value.scaleb(-2)
        start = number.before.edge if number.before else number.start
        stop = number.after.edge if number.after else number.stop
        return Amount(start, stop, self._holder(number.start, number.stop), value, sign)


@cache
def _price_label() -> re.Pattern[str]:
    return re.compile("|".join(_PRICE_WORDS.lists["price"]["labels"]))


def is_price_label(label: str) -> bool:
    """Whether an element's label, from `Outline.label`, calls it a price."""
    return bool(_price_label().search(label))


def amounts_between(amounts: list[Amount], start: int, stop: int) -> list[Amount]:
    """Those of a page's amounts that begin in a span of its text."""
    first = bisect_left(amounts, start, key=lambda amount: amount.start)
    return amounts[first : bisect_left(amounts, stop, first, key=lambda amount: amount.start)]
