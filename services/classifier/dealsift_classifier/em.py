"""Multinomial Naive Bayes with expectation maximisation: fit, soft-label the unlabelled rows, fit again."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logsumexp, softmax
from sklearn.naive_bayes import MultinomialNB

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
UNLABELLED = -1

_SMOOTHING = 0.1
_MAX_ROUNDS = 30
_SETTLED = 1e-4
# Labels are the surer evidence: an unlabelled row counts for less, and any number of them cannot drown the labels.
_UNLABELLED_WEIGHT = 0.3
_UNLABELLED_SHARE = 5.0


def log_likelihoods(counts: Array) -> Array:
    """Each token's log-probability in each class, from its counts (classes by tokens)."""
    if not counts.any():
        return np.zeros_like(counts)
    # Brought to one total first, or smoothing would hand every rare token to the smallest class.
    totals = counts.sum(axis=1)
    evening = totals.mean() / np.maximum(totals, 1e-9)
    model = MultinomialNB(alpha=_SMOOTHING, fit_prior=False).fit(counts, range(len(counts)), sample_weight=evening)
    return model.feature_log_prob_  # type: ignore[no-any-return]


def log_odds(counts: Array) -> Array:
    """Each token's evidence for each class but the last, against the last (tokens by classes)."""
    likelihoods = log_likelihoods(counts)
    return np.transpose(likelihoods[:-1] - likelihoods[-1])


def count_tokens(
    matrices: list[csr_array], labels: Indices, start: list[Array], weights: Array | float = 1.0
) -> list[Array]:
    """For each feature, its tokens' expected counts in each class, added to those of `start`."""
    unlabelled = labels == UNLABELLED
    shares = np.reshape(weights, (-1, 1)) * (labels[:, None] == np.arange(len(start[0])))

    def maximise() -> list[Array]:
        return [known + (matrix.T @ shares).T for matrix, known in zip(matrices, start, strict=True)]

    counts = maximise()
    if not unlabelled.any():
        return counts
    weight = min(_UNLABELLED_WEIGHT, _UNLABELLED_SHARE * shares.sum() / unlabelled.sum())
    unknown = [matrix[np.flatnonzero(unlabelled)] for matrix in matrices]
    previous = -np.inf
    for _ in range(_MAX_ROUNDS):
        joint = sum(matrix @ log_likelihoods(found).T for matrix, found in zip(unknown, counts, strict=True))
        likelihood = logsumexp(joint, axis=1).mean()
        if abs(likelihood - previous) <= _SETTLED * abs(likelihood):
            break
        previous = likelihood
        shares[unlabelled] = weight * softmax(joint, axis=1)
        counts = maximise()
    return counts
