"""Compiling the language features: each English word's usual entity type, part of speech and WordNet sense class.

spaCy takes a hundred times our whole budget for a page, so it reads the training text once and serving looks up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from dealsift_classifier.english import ENTITY_TYPES, INSTALL_EXTRA, english_pipeline
from dealsift_core.errors import MissingExtraError

Lexicon = dict[str, dict[str, str]]
"""By feature (`entity`, `part_of_speech`, `sense`), then by word."""

_MIN_SITES = 4
_BATCH = 32
# In a menu or a title, where every word has a capital, the tagger takes any word for a name.
_RUNNING_TEXT = 50


def compile_lexicon(texts: Iterable[tuple[str, str]]) -> Lexicon:
    """From English texts, each with its site. Only words that several sites use are kept."""
    pipeline = english_pipeline("tok2vec", "tagger", "attribute_ruler", "ner")
    try:
        from dealsift_classifier.wordnet import WordNet
    except ImportError:
        raise MissingExtraError(f"NLTK is not installed: {INSTALL_EXTRA}") from None
    wordnet = WordNet()

    sites: dict[str, set[str]] = defaultdict(set)
    parts: dict[str, Counter[str]] = defaultdict(Counter)
    entities: dict[str, Counter[str]] = defaultdict(Counter)
    for document, site in pipeline.pipe(texts, as_tuples=True, batch_size=_BATCH):
        for token in document:
            if token.is_alpha:
                sites[token.lower_].add(site)
                parts[token.lower_][token.pos_] += _RUNNING_TEXT if token.is_lower else 1
                entities[token.lower_][ENTITY_TYPES.get(token.ent_type_, "")] += 1

    usual_part = {word: _usual(parts[word]) for word in sorted(sites) if len(sites[word]) >= _MIN_SITES}
    return {
        "entity": {word: str(kind) for word in usual_part if (kind := _usual(entities[word]))},
        "part_of_speech": usual_part,
        "sense": {word: sense for word, part in usual_part.items() if (sense := wordnet.sense_class(word, part))},
    }


def _usual(tags: Counter[str]) -> str:
    return max(sorted(tags), key=tags.__getitem__)
