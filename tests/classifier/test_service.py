from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealsift_classifier.page_features import CONCEPTS, page_bags
from dealsift_classifier.service import BayesClassifier
from dealsift_core.page import Page
from tests.support.shops import PROSE, article, detail, listing

classifier = BayesClassifier()


def odds_of_block(page, selector):
    (odds,) = classifier.classify_blocks(page, [page.outline.block(page.outline.select(selector)[0])])
    return odds


def test_a_card_is_a_deal_and_a_banner_is_not():
    page = Page(listing())
    assert odds_of_block(page, ".card") > 0.5 > odds_of_block(page, ".banner")


def test_a_sum_in_prose_is_no_deal():
    assert odds_of_block(Page(article()), "article p") < 0.1


def test_a_block_with_no_amount_is_no_deal():
    assert odds_of_block(Page(listing()), "header") == 0


def test_the_work_is_bounded_on_a_long_page():
    numbered = " ".join(f"{PROSE} word{'x' * (n % 50)}{'y' * (n // 50)}" for n in range(2000))
    assert max(map(len, page_bags(Page(article(numbered))).values())) < 300


def test_other_languages_are_read_through_concepts_and_not_words():
    bags = page_bags(Page(detail("Vedenkeitin", "49,00 €", buy="Lisää ostoskoriin", language="fi")))
    assert not bags["words"]
    assert "buy" in bags["concepts"]


def test_each_concept_has_words_in_thirty_languages():
    assert min(map(len, CONCEPTS.lists.values())) >= 30


@given(
    st.lists(st.sampled_from(["<h1>", "</h1>", "<li>", "<p class=price>", "$5", "9,99 €", "<a>"]) | st.text()),
    st.none() | st.text().map("https://shop.example/".__add__) | st.just("http://[broken"),
)
def test_any_page_gets_probabilities(parts, url):
    page = Page(f"{'<div>':2000}{''.join(parts)}", url=url)
    assert sum(astuple(classifier.classify_page(page))) == pytest.approx(1)
    blocks = [page.outline.block(node) for node in range(len(page.outline.tags))]
    assert all(0 <= odds <= 1 for odds in classifier.classify_blocks(page, blocks))
