"""Whatever a page holds, it gives a sound answer or one of our own errors."""

import json
import pickle
from contextlib import suppress
from html import escape

import pytest

import dealsift
from dealsift.serialization import ON_REQUEST, to_json
from dealsift_core.numbers import MAX_DIGITS
from tests.conftest import ROOT
from tests.support.mutation import mutants, odd_values, shown
from tests.support.resaving import train_pages

URL = "https://shop.example/p/kettle?variant=11&attribute_size=l"
OWN_PAGES = [
    path.read_text("utf-8", errors="replace")
    for folder in ("examples", "tests/cases")
    for path in sorted((ROOT / folder).glob("*.html"))
]
BOX = "<title>Copper Kettle</title><h1>Copper Kettle</h1>{}<button>Add to cart</button>"
OFFER = {
    "@type": "Offer",
    "price": "49.00",
    "highPrice": 59,
    "priceCurrency": "USD",
    "sku": "K-1",
    "url": "?variant=11",
    "availability": "https://schema.org/InStock",
    "priceValidUntil": "2031-05-03",
    "inventoryLevel": {"value": 3},
    "priceSpecification": [{"priceType": "ListPrice", "price": 69.0, "validThrough": "2031-05-03T10:00:00Z"}],
}
PRODUCT = {
    "@type": "Product",
    "name": "Copper Kettle",
    "sku": "K-1",
    "gtin13": "4006381333931",
    "url": "/p/kettle",
    "brand": {"name": "Hob"},
    "image": [{"url": "/k.jpg"}],
    "offers": [OFFER],
    "color": "Copper",
    "isbn": "0306406152",
    "aggregateRating": {"ratingValue": 4.5, "bestRating": "5", "reviewCount": "12", "ratingCount": 14},
    "additionalProperty": [{"name": "Volume", "value": 1.7, "unitText": "l"}],
    "hasVariant": [{"name": "Large", "size": "L", "sku": "K-2", "offers": {**OFFER, "price": 59}}],
}
LISTING = {
    "@type": "ItemList",
    "itemListElement": [
        {"position": n, "item": {**PRODUCT, "name": f"Kettle {n}", "url": f"/p/{n}"}} for n in range(3)
    ],
}
VARIANT = {"id": 11, "title": "Large", "price": 4900, "compare_at_price": 5900, "available": True, "sku": "K-2"}
VARIATION = {"variation_id": 11, "attributes": {"attribute_size": "l"}, "display_price": 49.0, "is_in_stock": True}
AMOUNTS = [
    "$1,299.00 <s>1.399,- €</s> 12€<sup>99</sup> CHF 1’299.– 12 zł 99 gr save 10%",
    "<b>1</b><b>299</b> ₽ 1万2000円 3億5000万원 ١٬٢٩٩٫٥٠ د.إ ₹1,29,999 12⁹⁹ $ 99¢ KWD 1.250",
    "from $10 to $20, was $30, 3 for $5, 4 x $12.25, $2.50/kg, 20% off, $5 off, Rp 1,2 juta, ends 3 May 2031",
]
SHEETS = [
    "/* sale */ .box > .was, #old span:not(.a) { text-decoration: line-through } [data-x='1'] .was{display:none}",
    "@supports (a:b) { div:nth-child(2n+1 of .box) .was, :is(.box, p):has(> b) .was { visibility : hidden } }",
]
FORMS = [
    "<base href='/a/'><form action='/search?x=1#y' method=get accept-charset='latin1 utf-8' role=search id=f>"
    "<label for=q>Search</label><input id=q name=q maxlength=20 size=10 required><input type=hidden name=_charset_>"
    "<select name=c multiple size=2><optgroup label=A disabled><option value=1 selected>One</optgroup>"
    "<option>Two</select><textarea name=t>a</textarea>"
    "<input type=range name=r min=1 max=9 step=2 value=3><input type=number name=n min=0 max=5>"
    "<input type=radio name=s value=a checked><button name=go formaction=/find formmethod=post>Go</button></form>"
]
URLS = [
    URL,
    "http://user:pw@bücher.example.co.uk:8080/a/../page/2/?page=2&offset=24&q=%C3%A4#p=3",
    "https://[::1]/de-ch/",
]


def check(html, **arguments):
    with shown((arguments, html)), suppress(dealsift.InvalidInputError):
        page = dealsift.analyze(html, **{"url": URL, **arguments})
        assert json.loads(to_json(pickle.loads(pickle.dumps(page)), include=ON_REQUEST))["kind"] == page.kind
        assert 0 <= page.deal_probability <= 1
        for product in page.products:
            assert (product.price is not None) == (product.price_status == "found")
            for amount in filter(None, (product.price, product.regular_price, product.max_price)):
                assert 0 < amount < 10 ** (MAX_DIGITS + 8)
            assert product.regular_price is None or product.regular_price > product.price
            assert all(link.startswith(("http://", "https://")) for link in filter(None, (product.url, product.image)))


def test_pages_of_our_own():
    for html in mutants(OWN_PAGES, 100):
        check(html)


def test_real_pages(corpus):
    for html in mutants([html for _, html, _ in train_pages(corpus, 37) if len(html) < 150_000], 10):
        check(html)


def test_amounts():
    for text in mutants(AMOUNTS, 100):
        check(BOX.format(f"<p class=price>{text}</p>"), kind="product")


def test_amounts_in_cards():
    for text in mutants(AMOUNTS, 30):
        check("".join(f"<div><a href=/{name}>{name} kettle</a><p>{text}</p></div>" for name in ("Red", "Tall", "Old")))


def test_json_ld():
    documents = [json.dumps(PRODUCT), json.dumps(LISTING)]
    for text in (*mutants(documents, 40), *odd_values(documents[0], 80)):
        check(BOX.format(f"<p>$49.00</p><script type=application/ld+json>{text}</script>"), kind="product")
    for text in odd_values(documents[1], 30):
        check(f"<h1>Kettles</h1><script type=application/ld+json>{text}</script>", kind="listing")


def test_data_for_scripts():
    state = json.dumps({"title": "Copper Kettle", "price": 49.0, "currency": "USD", "variants": [VARIANT, VARIANT]})
    for text in (*mutants([state], 30), *odd_values(state, 30)):
        check(BOX.format(f"<script>product = {text}</script>"), kind="product")
    for text in odd_values(json.dumps([VARIATION]), 30):
        form = f'<p>$49.00</p><form data-product_variations="{escape(text)}"></form>'
        check(BOX.format(form), url="https://shop.example/p?attribute_size=l", kind="product")


def test_style_rules():
    for sheet in mutants(SHEETS, 60):
        check(BOX.format(f"<style>{sheet}</style><p class=box><b class=was id=old>$59.00</b> $49.00</p>"))


def test_addresses():
    pages = [(ROOT / "examples" / name).read_text("utf-8") for name in ("listing.html", "product.html")]
    for number, url in enumerate(mutants(URLS, 60)):
        link = escape(url)
        links = f"<link rel=canonical href='{link}'><a href='{link}'>Next</a><a href='{link}'>3</a><img src='{link}'>"
        check(pages[number % 2].replace('rel="next"', "") + links, url=url if number % 3 else None)


@pytest.mark.parametrize(
    "url", ["https:user:pw@shop.example/p", "https:\\\\user:pw@shop.example\\p", "HTTPS://shop.example/p"]
)
def test_an_address_that_only_a_browser_would_take_is_spelt_out(url):
    assert dealsift.analyze("<p>Hello", url=url).url == "https://shop.example/p"


def test_a_reference_of_thousands_of_digits_in_markup():
    product = json.dumps({**PRODUCT, "sku": f"&#{'9' * 5000};"})
    html = BOX.format(f"<p>$49.00</p><script type=application/ld+json>{product}</script>")
    assert dealsift.analyze(html).products[0].price == 49


def test_forms():
    for html in mutants(FORMS, 100):
        with shown(html), suppress(dealsift.InvalidInputError):
            forms = dealsift.find_forms(html, url=URL)
            assert len(json.loads(to_json(forms))) == len(forms) <= html.count("<form")
