"""Pages that are small enough, but hold too much."""

import gc
import tracemalloc

import pytest

import dealsift
from dealsift_core import crowding, outline
from dealsift_core.amounts import scan
from dealsift_core.page import Page
from tests.support.api import LISTING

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


def test_links_do_not_each_copy_a_huge_address():
    long = "a" * crowding.MAX_BASE_LENGTH
    assert Page(BOX, url=f"https://shop.example/c/?{long}").absolute("p/1") == "https://shop.example/c/p/1"
    assert Page(BOX, url=f"https://shop.example/{long}/").absolute("p/1") is None


@pytest.mark.parametrize(
    ("rule", "strikes"),
    [("html h1 ~ p .was", True), ("p:has(b) .was", True), ("h2 ~ p .was", False), ("p:nth-child(a) .was", False)],
)
def test_a_style_rule_that_searches_is_run_on_the_whole_page(rule, strikes):
    html = f"<style>{rule} {{ text-decoration: line-through }}</style>" + BOX.replace("$", "<b class=was>$59</b> $")
    [product] = dealsift.analyze(html, kind="product").products
    assert any("struck" in each.discarded_by for each in product.candidates) == strikes


def test_nothing_of_a_page_outlives_its_analysis():
    """Not even until the next collection, which does not weigh the parser's tree."""

    def read(letter):
        long = letter * 100_000
        form = f"<form action=/search><input name={long}><button>Search</button></form>"
        for html in (BOX + LISTING, LISTING):
            html = html.replace('href="/', f'href="/{long}').replace('class="', f'class="{long} ') + form
            assert dealsift.analyze(html, url="https://shop.example/").products
            assert dealsift.find_forms(html)

    read("a")
    gc.disable()
    tracemalloc.start()
    try:
        read("b")
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()
        gc.enable()
