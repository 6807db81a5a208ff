import sys

import pytest

import dealsift
from dealsift_classifier import english
from dealsift_core.errors import MissingExtraError
from tests.support.shops import listing, needs_spacy

OFFERS = [
    ("Dinner with John Smith in Toronto on March 3 at 7 pm, 20% off, by Microsoft", "$59.00"),
    ("Weekend for two in Paris", "1 299,00 zł"),
    ("Harbour cruise with lunch", "$35.00"),
]


@pytest.fixture
def unloaded():
    english.english_pipeline.cache_clear()


def entities_by_card():
    (root,) = dealsift.analyze(listing(OFFERS), kind="listing", include=["entities"]).segments
    return [{(e.type, e.text) for e in card.entities} for card in root.walk() if card.verdict == "product"]


@needs_spacy
def test_each_card_gets_its_own_entities():
    dinner, weekend, _ = entities_by_card()
    assert dinner == {
        ("person", "John Smith"),
        ("place", "Toronto"),
        ("date", "March 3"),
        ("time", "7 pm"),
        ("percentage", "20%"),
        ("organisation", "Microsoft"),
        ("money", "$59.00"),
    }
    assert {("place", "Paris"), ("money", "1 299,00 zł")} <= weekend


def test_without_spacy_the_error_names_the_extra(unloaded, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match=r"\[language\]"):
        entities_by_card()


@needs_spacy
def test_without_the_model_the_error_says_how_to_get_it(unloaded, monkeypatch):
    monkeypatch.setattr(english, "MODEL", "en_absent_model")
    with pytest.raises(MissingExtraError, match="spacy download en_core_web_sm"):
        entities_by_card()
