"""Named entities in a segment's text, from spaCy. Nothing else in an analysis depends on it."""

from dealsift_classifier.english import ENTITY_TYPES, english_pipeline
from dealsift_core.records import Entity

# A card or a product's summary is far shorter; spaCy needs about a gigabyte for 100,000 characters.
MAX_TEXT = 10_000
_BATCH = 16


def find_entities(texts: list[str]) -> list[tuple[Entity, ...]]:
    """The distinct entities of each text, in the order in which they appear."""
    documents = english_pipeline("ner").pipe((text[:MAX_TEXT] for text in texts), batch_size=_BATCH)
    return [
        tuple(
            dict.fromkeys(
                Entity(ENTITY_TYPES[span.label_], span.text) for span in document.ents if span.label_ in ENTITY_TYPES
            )
        )
        for document in documents
    ]
