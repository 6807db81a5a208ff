"""Training examples, and turning them into matrices."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from scipy.sparse import csr_array

from dealsift_classifier.lexicon import Lexicon
from dealsift_classifier.tokens import WORDS, Bags


@dataclass(frozen=True, slots=True)
class Example:
    bags: Bags
    label: int | None
    """The position of its class; None where EM is to find it."""
    site: str


def shared_tokens(examples: Iterable[Example], bag: str, min_sites: int) -> set[str]:
    """What several sites use. The rest names a shop or a product, and would carry a page's text into the model."""
    uses = {(token, example.site) for example in examples for token in example.bags[bag]}
    return {token for token, sites in Counter(token for token, _ in uses).items() if sites >= min_sites}


def feature_matrix(examples: Sequence[Example], feature: str, tokens: Sequence[str], lexicon: Lexicon) -> csr_array:
    """A row for each example: the tokens of one bag, or the tags that the lexicon gives to its words."""
    if feature not in lexicon:
        return _bag_matrix(examples, feature, tokens)
    tags, columns = lexicon[feature], {tag: column for column, tag in enumerate(tokens)}
    places = (range(len(tags)), [columns[tag] for tag in tags.values()])
    return _bag_matrix(examples, WORDS, list(tags)) @ csr_array(([1.0] * len(tags), places), (len(tags), len(tokens)))


def _bag_matrix(examples: Sequence[Example], bag: str, tokens: Sequence[str]) -> csr_array:
    """Scaled as in serving, so that a long page is little surer than a short one."""
    columns = {token: column for column, token in enumerate(tokens)}
    values: list[float] = []
    indices: list[int] = []
    stops = [0]
    for example in examples:
        held = example.bags[bag]
        known = sorted(columns[token] for token in held if token in columns)
        indices += known
        values += [1 / sqrt(len(held) or 1)] * len(known)
        stops.append(len(indices))
    return csr_array((values, indices, stops), shape=(len(examples), len(tokens)), dtype=float)
