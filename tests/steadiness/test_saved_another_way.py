"""A page gives the same products however it was saved."""

import json

import pytest

from tests.conftest import ROOT
from tests.support.resaving import WAYS, as_text, differences, train_pages

CASES = ROOT / "tests" / "cases"
PAGES = {
    CASES / case["file"]: case["url"] for case in map(json.loads, (CASES / "cases.jsonl").read_bytes().splitlines())
}
PAGES |= dict.fromkeys(
    (ROOT / "examples" / name for name in ("listing.html", "product.html")), "https://shop.example/a"
)


@pytest.mark.parametrize("way", WAYS)
def test_each_way_changes_the_page(way):
    html = "<!doctype html><meta charset=utf-8>\n<title>Té</title>  <!-- a --><p class='a'>Un bon thé: 4 €</p>"
    assert WAYS[way](html) not in (html, html.encode())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_page_of_our_own(path):
    assert differences(as_text(path.read_bytes()), PAGES[path]) == {}


def test_real_pages(corpus):
    found = {name: differences(html, url) for name, html, url in train_pages(corpus, 70)}
    assert len(found) > 5
    assert not any(found.values()), found
