import pytest

from dealsift_core.page import Page
from dealsift_extractor.buttons import buy_buttons


def button_tags(body, language="en"):
    page = Page(f'<html lang="{language}"><h1>Kettle</h1>{body}')
    return [page.outline.tags[node] for node in buy_buttons(page, 1)]


@pytest.mark.parametrize(
    ("language", "body", "tag"),
    [
        ("en", "<button><span>Add to cart</span> – $29</button>", "button"),
        ("en", '<a href="#"><b>Buy now!</b></a>', "a"),
        ("en", '<input type="image" alt="Add to basket">', "input"),
        ("en", '<a href="#"><img src="/btn_addToCart.gif"></a>', "img"),
        ("en", '<form action="/cart/add"><button type="submit">I want it</button></form>', "button"),
        ("ru", '<div class="btn"><span>В корзину</span></div>', "div"),
    ],
)
def test_finds_the_button(language, body, tag):
    assert button_tags(body, language) == [tag]


@pytest.mark.parametrize(
    "body",
    ['<a href="/help">How to buy</a>', "<h2>Buy</h2>", "<button>Add to wish list</button>", '<input value="Buy">'],
)
def test_other_controls_and_words_are_none(body):
    assert button_tags(body) == []
