"""Made-up detail pages in every CLDR locale, for training and for tests. Needs the training extra, for Babel."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from random import Random

from babel import Locale, localedata
from babel.numbers import format_currency

from dealsift_core.currencies import CLDR, MINOR_DIGITS
from dealsift_core.shop_words import SHOP_WORDS
from dealsift_core.vocabulary import Vocabulary
from dealsift_extractor.cues import CUES

_SYLLABLES = ("vel", "tor", "mi", "ska", "dun", "ori", "bel", "quo", "zen", "pra", "lum", "kes")
_CENTS = re.compile(r"[.,](\d\d)(?!\d)")
# Each aside's cue, and its size as a share of the price.
_ASIDES = (
    ("saving.before", "0.2"),
    ("delivery.before", "0.1"),
    ("instalment.after", "0.08"),
    ("unit.after", "2.5"),
    ("deposit.before", "0.03"),
    ("before_tax.after", "0.84"),
    ("member.before", "0.9"),
    ("used.before", "0.7"),
    ("add_on.before", "0.15"),
)


@dataclass(frozen=True, slots=True)
class GeneratedPage:
    locale: str
    url: str
    html: str
    name: str
    price: Decimal | None
    regular_price: Decimal | None
    currency: str


def shop_locales() -> list[Locale]:
    """Every locale that names a country with a currency."""
    locales = map(Locale.parse, sorted(localedata.locale_identifiers()))
    return [locale for locale in locales if locale.territory in CLDR["territory_currencies"]]


def generated_pages(count: int, *, seed: int) -> Iterator[GeneratedPage]:
    random, locales = Random(seed), shop_locales()
    random.shuffle(locales)
    for index in range(count):
        yield _Shop(random, locales[index % len(locales)]).page()


class _Shop:
    def __init__(self, random: Random, locale: Locale) -> None:
        self._random = random
        self._locale = locale
        self._currency: str = CLDR["territory_currencies"][locale.territory][0]
        self._step = Decimal(1).scaleb(-MINOR_DIGITS[self._currency])
        self._raises_cents = random.random() < 0.2 and MINOR_DIGITS[self._currency] == 2
        self._names_classes = random.random() < 0.5

    def page(self) -> GeneratedPage:
        random = self._random
        name = self._name()
        price = self._value() if random.random() < 0.85 else None
        regular = self._share(price, "1.3") if price and random.random() < 0.3 else None
        tag = f"{self._locale.language}-{self._locale.territory}"
        cards = "".join(self._card(index) for index in range(random.choice((0, 2, 3, 6))))
        parts = [f"<h1>{name}</h1>", self._buy_box(price, regular) if price else ""]
        if random.random() < 0.15:
            parts.reverse()
        stated = price and random.choice((None, None, None, None, price, price, self._share(price, "1.13")))
        markup = self._markup(name, stated) if stated else ""
        html = f"""<!doctype html><html lang="{tag}"><meta charset="utf-8"><title>{name} | Shop</title>
            {markup}
            <div>{self._aside("threshold.before", self._value()) if random.random() < 0.6 else ""}</div>
            <header><a href="/">Shop</a> <a href="/cart">{self._money(Decimal(0))}</a></header>
            <main><div><img src="/main.jpg" alt="">{"".join(parts)}<p>{self._prose()}</p></div>
            <ul>{cards}</ul></main>"""
        return GeneratedPage(tag, "https://shop.example/p/1", html, name, price, regular, self._currency)

    def _buy_box(self, price: Decimal, regular: Decimal | None) -> str:
        random = self._random
        prices = [f'<span class="{"price" if self._names_classes else "a1"}">{self._money(price)}</span>']
        if regular:
            prices.insert(random.randrange(2), f"<del>{self._money(regular)}</del>")
        lines = [f"<div>{' '.join(prices)}</div>"]
        for cue, share in random.sample(_ASIDES, random.randrange(4)):
            lines.insert(random.choice((0, len(lines), len(lines))), self._aside(cue, self._share(price, share)))
        return f"<div>{''.join(lines)}<form><button>{self._phrase(SHOP_WORDS, 'buy')}</button></form></div>"

    def _aside(self, cue: str, value: Decimal) -> str:
        words, money = self._phrase(CUES, cue), self._money(value)
        return f"<p>{words} {money}</p>" if cue.endswith("before") else f"<p>{money} {words}</p>"

    def _card(self, index: int) -> str:
        link = f'<a href="/p/other-{index}"><img src="/{index}.jpg" alt="">{self._name()}</a>'
        return f'<li>{link}<div class="price">{self._money(self._value())}</div></li>'

    def _markup(self, name: str, price: Decimal) -> str:
        offer = {"@type": "Offer", "price": str(price), "priceCurrency": self._currency}
        product = json.dumps({"@type": "Product", "name": name, "offers": offer})
        return f'<script type="application/ld+json">{product}</script>'

    def _money(self, value: Decimal) -> str:
        written = escape(format_currency(value, self._currency, locale=self._locale))
        written = written.replace("\u200b", self._currency)  # CLDR gives Cape Verde an invisible sign.
        return _CENTS.sub(r"<sup>\1</sup>", written) if self._raises_cents else written

    def _phrase(self, vocabulary: Vocabulary, meaning: str) -> str:
        by_language = vocabulary.lists[meaning]
        return escape(self._random.choice(by_language.get(self._locale.language, by_language["en"])[:4]).rstrip("*"))

    def _value(self) -> Decimal:
        return self._random.randrange(200, 10 ** self._random.randint(3, 7)) * self._step

    def _share(self, price: Decimal, share: str) -> Decimal:
        return (price * Decimal(share)).quantize(self._step)

    def _name(self) -> str:
        return " ".join("".join(self._random.sample(_SYLLABLES, 3)).title() for _ in range(2))

    def _prose(self) -> str:
        return " ".join(self._name().lower() for _ in range(self._random.randrange(40)))
