"""Loading spaCy's English model, which is an optional extra."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from dealsift_core.errors import MissingExtraError
from dealsift_core.records import EntityType

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
INSTALL_EXTRA = "install the `language` extra (`pip install '.[language]'` in dealsift's folder)"
_INSTALL_MODEL = f"run `python -m spacy download {MODEL}`"
_COMPONENTS = {"tok2vec", "tagger", "attribute_ruler", "parser", "senter", "lemmatizer", "ner"}

ENTITY_TYPES = {
    "ORG": EntityType.ORGANISATION,
    "GPE": EntityType.PLACE,
    "LOC": EntityType.PLACE,
    "FAC": EntityType.PLACE,
    "DATE": EntityType.DATE,
    "TIME": EntityType.TIME,
    "MONEY": EntityType.MONEY,
    "PERCENT": EntityType.PERCENTAGE,
    "PERSON": EntityType.PERSON,
}
"""By spaCy's label."""


@cache
def english_pipeline(*components: str) -> Language:
    """The model with only these components, as each of the others costs time on every text."""
    try:
        import spacy
    except ImportError:
        raise MissingExtraError(f"spaCy is not installed: {INSTALL_EXTRA}, then {_INSTALL_MODEL}") from None
    try:
        return spacy.load(MODEL, exclude=sorted(_COMPONENTS - set(components)))
    except OSError:
        raise MissingExtraError(f"spaCy's English model is not installed: {_INSTALL_MODEL}") from None
