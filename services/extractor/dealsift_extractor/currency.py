"""From a printed sign to an ISO 4217 code. `$` alone is 27 currencies."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from dealsift_core.currencies import CLDR, CURRENCIES, signs
from dealsift_core.page import Page
from dealsift_core.vocabulary import Vocabulary

# What a shared sign means where nothing on the page says otherwise.
_USUAL = ("USD", "GBP", "JPY", "INR", "RUB", "RON", "CAD", "AED", "SAR", "CNY")
_CODE = re.compile(r"[A-Z]{3}(?![A-Za-z])(?<![A-Za-z].{3})")
_SCRIPT_CODE = re.compile(r"""urrency(?:_?[cC]ode)?\\?["']?\s?[:=]\s?(?:\{"active":)?\\?["']([A-Z]{3})\\?["']""")
_ADDRESS_LOCALE = re.compile(
    r"https?://(?:(?P<host>[a-z]{2})\.)?[^/]*(?:/(?:[a-z]{2}[-_](?P<regional>[a-z]{2})|(?P<path>[a-z]{2}))(?:/|$))?",
    re.IGNORECASE,
)
_DOLLARS = re.compile("ollars")
_CLUES = Vocabulary(Path(__file__).parent / "data/currency_clues.ini")
_MAX_MENTIONS = 200
_MENTIONS_LIKE_A_MENU = 3


class CurrencyReader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._codes: dict[tuple[str | None, str | None], str | None] = {}

    def code(self, sign: str | None, *, stated: str | None = None) -> str | None:
        """The currency of an amount with this sign, or with none. `stated` is what its own markup says."""
        if (sign, stated) not in self._codes:
            self._codes[sign, stated] = self._resolve(sign or self._commonest_sign, stated, signed=bool(sign))
        return self._codes[sign, stated]

    def _resolve(self, sign: str | None, stated: str | None, *, signed: bool) -> str | None:
        if not signed and (known := stated or self._page.hints.currency):
            return known
        options = signs()[sign] if sign else CURRENCIES
        if len(options) == 1:
            return next(iter(options))
        found = next((code for code in self._evidence(options, stated) if code in options), None)
        return found or next((code for code in _USUAL if code in options and sign), None)

    def _evidence(self, options: frozenset[str], stated: str | None) -> Iterator[str | None]:
        """Currencies that the page points to, the strongest evidence first."""
        page = self._page
        yield page.hints.currency
        yield stated
        if page.hints.locale:
            yield from _currencies_of(page.locale.territories[0] if page.locale.territories else "")
        yield from self._printed_codes(options)
        yield from self._named_dollars()
        # Markup that states another amount may be in the shop's currency, while the page is in the visitor's.
        yield from sorted(page.markup.currencies)
        yield page.meta.get("product:price:currency") or page.meta.get("og:price:currency")
        yield from self._script_codes(options)
        yield from _currencies_of(self._territory_in_address())
        yield from page.locale.currencies
        named = Counter(code for clue in _CLUES.matcher().mentions(page.outline.text) for code in clue.meanings)
        yield from (code for code, _ in named.most_common())

    def _territory_in_address(self) -> str:
        """`/en-au/`, `/ca/` and `au.shop.example` name a country, but `/es/` may well be a language."""
        match = _ADDRESS_LOCALE.match(self._page.address or "")
        name = match and (match["regional"] or match["path"] or match["host"])
        if not match or not name or (name.lower() == self._page.locale.language and not match["regional"]):
            return ""
        return name.upper().replace("UK", "GB")

    def _printed_codes(self, options: frozenset[str]) -> Iterator[str]:
        """The selected entry of a currency menu, or the one code that the text names, as in "Prices are in NZD"."""
        outline = self._page.outline
        mentions = [match for match in _CODE.finditer(outline.text) if match[0] in options][:_MAX_MENTIONS]
        named = Counter(match[0] for match in mentions)
        if len(named) > 1:
            for option in outline.select("option[selected]"):
                yield from _CODE.findall(outline.text_of(option))
        (first, count), (_, second), *_ = [*named.most_common(2), ("", 0), ("", 0)]
        if not second or count >= second + _MENTIONS_LIKE_A_MENU:
            # CAD is also software, and a lone code in a link offers another currency.
            for match in mentions:
                line = outline.text[max(match.start() - 40, 0) : match.start()].rpartition("\n")[2]
                line += outline.text[match.end() : match.end() + 20].partition("\n")[0]
                is_offer = outline.tags[outline.owner_at(match.start())] in ("a", "option")
                if match[0] == first and not is_offer and "wording" in _CLUES.matcher().meanings(line):
                    yield first

    def _named_dollars(self) -> Iterator[str]:
        """As in "All prices are in Canadian dollars". A menu names several."""
        text = self._page.outline.text
        leads = (text[max(match.start() - 40, 0) : match.start()] for match in islice(_DOLLARS.finditer(text), 20))
        said = [_CLUES.matcher().meanings(lead.rpartition("\n")[2]) for lead in leads]
        named = {code for meanings in said if "wording" in meanings for code in meanings - {"wording"}}
        if len(named) == 1:
            yield from named

    def _script_codes(self, options: frozenset[str]) -> Iterator[str]:
        named = Counter(
            code for _, text in self._page.scripts for code in _SCRIPT_CODE.findall(text) if code in options
        )
        if len(named) == 1:
            yield from named

    @cached_property
    def _commonest_sign(self) -> str | None:
        printed = Counter(amount.sign for amount in self._page.amounts if amount.sign)
        return next((sign for sign, _ in printed.most_common(1)), None)


def _currencies_of(territory: str) -> list[str]:
    codes: list[str] = CLDR["territory_currencies"].get(territory, [])
    return codes
