"""Pages that are small enough, but hold too much."""

import pytest

import dealsift
from dealsift_core import crowding, outline
from dealsift_core.amounts import scan

BOX = "<title>Kettle</title><h1>Kettle</h1><p class=price>$49.00</p><button>Add to cart</button>"


@pytest.mark.parametrize("read", [dealsift.analyze, dealsift.find_forms])
@pytest.mark.parametrize("form", [str, str.encode])
def test_too_many_tags_are_refused(read, form):
    with pytest.raises(dealsift.PageTooLargeError, match="more than 1,000,000 elements"):
        read(form("<p>" * (crowding.MAX_ELEMENTS + 1)))


def test_end_tags_do_not_count():
    crowding.check_start_tags("<p></p>" * crowding.MAX_ELEMENTS)


def test_elements_that_the_parser_opens_again_count(monkeypatch):
    monkeypatch.setattr(outline, "MAX_ELEMENTS", 500)
    assert dealsift.analyze(BOX + "<p>a" * 200).products
    with pytest.raises(dealsift.PageTooLargeError, match="elements"):
        dealsift.analyze(BOX + "<p><b><i><u>" + "<p>a" * 200)


def test_the_limit_on_amounts_is_exact(monkeypatch):
    monkeypatch.setattr(scan, "MAX_AMOUNTS", 10)
    dealsift.analyze(BOX + "$1 " * 9)
    with pytest.raises(dealsift.PageTooLargeError, match="amounts"):
        dealsift.analyze(BOX + "$1 " * 10)


@pytest.mark.parametrize("tag", ["<div>", "<span>", "<table><tr><td>", "<b>"])
def test_nesting_has_no_limit(tag):
    assert dealsift.analyze(tag * 3000 + BOX, kind="product").products[0].price == 49
