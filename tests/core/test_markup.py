import json
from decimal import Decimal
from random import Random

import pytest

from dealsift_core.markup.json_ld import read_blocks
from dealsift_core.page import Page

BLOCK = '{"@type":"Product","name":"Kettle","description":"Steel","offers":{"price":"8.60","priceCurrency":"GBP"}}'


def offer_in(block):
    return Page(f'<script type="application/ld+json">{block}</script>').markup.products[0].offers[0]


@pytest.mark.parametrize(
    "block",
    [
        f"/*<![CDATA[*/{BLOCK}/*]]>*/",
        '{"@type":"WebSite"}\n' + BLOCK,
        BLOCK.replace("Steel", '27" wide, "matte", {new}\n\tand tall'),
        BLOCK.replace("Steel", r"it\'s \x"),
        BLOCK.replace('"', "&quot;"),
        BLOCK.replace('"', "'"),
        BLOCK.replace('"GBP"', '"GBP",'),
        BLOCK.replace('"Kettle",', '"Kettle", // its "name"\n'),
        BLOCK.replace('"Steel",', '"Steel" '),
        BLOCK.replace('"Steel"', ""),
        BLOCK.replace('"8.60"', "8,60"),
        BLOCK[:-1],
    ],
)
def test_broken_json_ld_is_still_read(block):
    offer = offer_in(block)
    assert (offer.product["name"], offer.price, offer.currency) == ("Kettle", Decimal("8.60"), "GBP")


def test_json_ld_cut_anywhere_gives_no_key_that_was_not_written():
    random = Random(1)
    for _ in range(200):
        blocks = read_blocks(BLOCK[: random.randrange(1, len(BLOCK))])
        assert blocks[0].keys() <= {"@type", "name", "description", "offers"}


@pytest.mark.parametrize(("currency", "price"), [("CLP", "12000"), ("JPY", "12"), ("USD", "12"), ("KWD", "12")])
def test_a_point_before_three_digits_goes_by_the_currency(currency, price):
    assert offer_in(BLOCK.replace("8.60", "12.000").replace("GBP", currency)).price == Decimal(price)


def specified(*specifications):
    entries = [{"@type": "UnitPriceSpecification", "priceCurrency": "EUR", **each} for each in specifications]
    return offer_in(json.dumps({"@type": "Product", "offers": {"priceSpecification": entries}}))


@pytest.mark.parametrize(
    "other",
    [
        {"priceComponentType": "https://schema.org/Installment"},
        {"billingDuration": 6},
        {"@type": "DeliveryChargeSpecification"},
        {"priceType": "https://schema.org/MinimumAdvertisedPrice"},
        {"priceType": "https://schema.org/RegularPrice"},
        {"valueAddedTaxIncluded": False},
        {"eligibleQuantity": {"minValue": 10}},
    ],
)
def test_of_several_specifications_the_whole_price_of_one_is_taken(other):
    assert specified({"price": 5, **other}, {"price": 30}).price == 30


def test_a_lone_regular_price_is_what_is_paid():
    offer = specified({"price": 30, "priceType": "RegularPrice"})
    assert (offer.price, offer.list_price) == (30, None)


@pytest.mark.parametrize(
    "block",
    [
        '{"@type":"schema:Product","schema:offers":{"schema:price":"8.60"}}',
        '{"@type":"Product","offers":{"price":{"@value":"8.60"}}}',
        '{"@graph":[{"@type":"Product","offers":{"@id":"#o"}},{"@id":"#o","@type":"Offer","price":"8.60"}]}',
    ],
)
def test_json_lds_other_ways_of_saying_it(block):
    assert offer_in(block).price == Decimal("8.60")


def test_offers_that_name_one_another_do_not_multiply():
    node = {"@id": "#a", "@type": "Product", "name": "Kettle", "offers": [{"@id": "#a"}] * 300}
    page = Page(f'<script type="application/ld+json">{json.dumps(node)}</script>')
    assert len(page.markup.products[0].offers) <= 600
