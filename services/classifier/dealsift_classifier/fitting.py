"""Fitting a calibrated model to examples, afresh or on top of an earlier one."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold

from dealsift_classifier.em import UNLABELLED, Array, Indices, count_tokens, log_odds
from dealsift_classifier.examples import Example, feature_matrix, shared_tokens
from dealsift_classifier.lexicon import Lexicon
from dealsift_classifier.tally import Tally

FOLDS = 5
MIN_SITES = 5
_CALIBRATION_SLACK = 2.0
# A user's own pages say more about the sites that they will read than a stranger's do.
_OWN_WEIGHT = 3.0
_OWN_MIN_USES = 2
_DIGITS = 3


@dataclass(frozen=True, slots=True)
class Fit:
    tally: Tally
    held_out: Array
    """Each example's class probabilities, from counts that its own site had no part in."""


def fit(examples: Sequence[Example], classes: int, lexicon: Lexicon) -> Fit:
    """Each class needs labelled examples from two sites at least."""
    vocabulary = {bag: shared_tokens(examples, bag, MIN_SITES) for bag in examples[0].bags}
    vocabulary |= {feature: set(tags.values()) for feature, tags in lexicon.items()}
    table = _Table(examples, vocabulary, lexicon)
    nothing = [np.zeros((classes, len(tokens))) for tokens in table.tokens.values()]

    # Raw posteriors are nearly all 0 or 1, and the features overlap. A logistic regression on held-out log-odds
    # sets how far each feature is believed.
    raw = np.zeros((len(examples), len(nothing), classes - 1))
    for known, unseen in site_folds(examples):
        counts = count_tokens([matrix[known] for matrix in table.matrices], table.labels[known], nothing)
        for position, (matrix, found) in enumerate(zip(table.matrices, counts, strict=True)):
            raw[unseen, position] = matrix[unseen] @ log_odds(found)
    labelled = table.labels != UNLABELLED
    scales, bias = _calibrate(raw[labelled], table.labels[labelled])

    tally = Tally(
        table.named(count_tokens(table.matrices, table.labels, nothing)),
        dict(zip(table.tokens, rounded(scales), strict=True)),
        rounded(bias),
    )
    calibrated = np.einsum("efi,fio->eo", raw, scales) + bias
    return Fit(tally, softmax(np.pad(calibrated, ((0, 0), (0, 1))), axis=1))


def extend(base: Tally, examples: Sequence[Example], lexicon: Lexicon) -> Tally:
    """Add examples to a model's counts. They may be too few to calibrate on, so its calibration stays."""
    if not examples:
        return base
    # With one class from a site, nothing parts the signs of that class from the site's template, which would then
    # pull all its other pages the same way. Such a site teaches no new tokens, and counts as one example in all.
    labelled = [example for example in examples if example.label is not None]
    classes = Counter(site for site, _ in {(example.site, example.label) for example in labelled})
    sizes = Counter(example.site for example in labelled)
    weights = np.array([_OWN_WEIGHT / (sizes[each.site] if classes[each.site] == 1 else 1) for each in examples])
    vocabulary = {feature: set(counts) for feature, counts in base.counts.items()}
    for bag in examples[0].bags:
        uses = Counter(token for each in labelled if classes[each.site] > 1 for token in each.bags[bag])
        vocabulary[bag] |= {token for token, count in uses.items() if count >= _OWN_MIN_USES}
    table = _Table(examples, vocabulary, lexicon)
    unseen = [0.0] * (len(base.bias) + 1)
    start = [
        np.array([base.counts[feature].get(token, unseen) for token in tokens]).reshape(-1, len(unseen)).T
        for feature, tokens in table.tokens.items()
    ]
    return replace(base, counts=table.named(count_tokens(table.matrices, table.labels, start, weights)))


def site_folds(examples: Sequence[Example]) -> list[tuple[Indices, Indices]]:
    """The rows to fit on and the rows to judge, for each fold. No site is on both sides."""
    labels, sites = _labels(examples), [example.site for example in examples]
    with warnings.catch_warnings(action="ignore"):  # That some label has fewer rows than there are folds.
        return list(StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels, sites))


class _Table:
    def __init__(self, examples: Sequence[Example], vocabulary: dict[str, set[str]], lexicon: Lexicon) -> None:
        self.tokens = {feature: sorted(tokens) for feature, tokens in vocabulary.items()}
        self.matrices = [feature_matrix(examples, feature, tokens, lexicon) for feature, tokens in self.tokens.items()]
        self.labels = _labels(examples)

    def named(self, counts: list[Array]) -> dict[str, dict[str, list[float]]]:
        return {
            feature: dict(zip(tokens, rounded(found.T), strict=True))
            for (feature, tokens), found in zip(self.tokens.items(), counts, strict=True)
        }


def _calibrate(raw: Array, labels: Indices) -> tuple[Array, Array]:
    """From log-odds (examples by features by classes), a matrix for each feature and a bias."""
    examples, features, columns = raw.shape
    # The plain sum is an input too, so with few labels the fit stays near Naive Bayes proper.
    inputs = np.concatenate([raw, raw.sum(axis=1, keepdims=True)], axis=1).reshape(examples, -1)
    spread = inputs[:, -columns:].std() or 1.0
    weights, bias = odds_against_last(inputs / spread, labels, _CALIBRATION_SLACK)
    scales = (weights / spread).reshape(features + 1, columns, columns)
    return scales[:-1] + scales[-1], bias


def odds_against_last(inputs: Array, labels: Indices, slack: float) -> tuple[Array, Array]:
    """A logistic regression's weights (inputs by classes) and bias, for each class but the last, against the last."""
    model = LogisticRegression(C=slack, solver="newton-cholesky", tol=1e-8).fit(inputs, labels)
    fitted = np.column_stack([model.coef_, model.intercept_])
    against_last = -fitted if len(fitted) == 1 else fitted[:-1] - fitted[-1]
    return against_last[:, :-1].T, against_last[:, -1]


def _labels(examples: Sequence[Example]) -> Indices:
    return np.array([UNLABELLED if example.label is None else example.label for example in examples])


def rounded(values: Array) -> Any:
    """Short to store, and the same whatever the last bits of a machine's arithmetic. Adding 0 drops a zero's sign."""
    return (values.round(_DIGITS) + 0.0).tolist()
