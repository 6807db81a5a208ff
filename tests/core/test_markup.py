from decimal import Decimal
from random import Random

import pytest

from dealsift_core.json_ld import read_blocks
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
