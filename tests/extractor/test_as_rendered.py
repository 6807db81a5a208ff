"""What a browser shows counts, wherever the HTML standard puts it."""

import pytest

import dealsift

BUY = "<button>Add to cart</button>"


def read(body):
    return dealsift.analyze(f"<title>Blue kettle</title><h1>Blue kettle</h1>{body}", kind="product").products[0]


def test_a_declared_shadow_root_is_shown():
    inner = "<x-amount><template shadowrootmode=closed><b>$30.00</b></template></x-amount>"
    assert read(f"<x-price><template shadowrootmode=open>{inner}</template></x-price>{BUY}").price == 30


@pytest.mark.parametrize("tag", ["dialog", "datalist", "noembed", "template"])
def test_what_is_not_shown_does_not_compete(tag):
    product = read(f"<{tag}><p class=price>$5.00</p></{tag}><p>$30.00</p>{BUY}")
    assert [each.value for each in product.candidates if not each.discarded_by] == [product.price] == [30]


def test_a_disabled_fieldset_disables_its_button():
    assert read(f"<p>$30.00</p><fieldset disabled>{BUY}</fieldset>").availability == "OutOfStock"
