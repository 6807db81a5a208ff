"""Fitting `Trees` with scikit-learn, which only the training extra installs."""

from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier

from dealsift_core.trees import Trees

# Rounded, so that the last bits of another machine's arithmetic do not show in the weights.
_PLACES = 5


def fit_trees(
    names: Sequence[str],
    rows: Sequence[Sequence[float]],
    labels: Sequence[bool],
    *,
    weights: Sequence[float] | None = None,
    directions: Mapping[str, int] | None = None,
    depth: int = 4,
    count: int = 200,
    rate: float = 0.05,
) -> Trees:
    """`directions` marks features that may only raise (1) or only lower (-1) the odds: a guard on little data."""
    model = HistGradientBoostingClassifier(
        max_depth=depth,
        max_iter=count,
        learning_rate=rate,
        max_features=0.3,
        min_samples_leaf=10,
        l2_regularization=1.0,
        monotonic_cst=[(directions or {}).get(name, 0) for name in names],
        early_stopping=False,
        random_state=0,
    ).fit(rows, labels, sample_weight=weights)
    # scikit-learn has no public view of these trees; a test holds our copy to its predictions.
    trees = [_complete(predictor.nodes, depth) for (predictor,) in model._predictors]
    features, thresholds, leaves = zip(*trees, strict=True)
    return Trees(names, round(float(model._baseline_prediction.item()), _PLACES), features, thresholds, leaves)


def _complete(nodes: Any, depth: int) -> tuple[list[int], list[float], list[float]]:
    """The tree breadth first, with each early leaf repeated down to the full depth."""
    features, thresholds, level = [], [], [nodes[0]]
    for _ in range(depth):
        features += [int(node["feature_idx"]) for node in level]
        thresholds += [round(float(node["num_threshold"]), _PLACES) for node in level]
        level = [node if node["is_leaf"] else nodes[node[side]] for node in level for side in ("left", "right")]
    return features, thresholds, [round(float(node["value"]), _PLACES) for node in level]
