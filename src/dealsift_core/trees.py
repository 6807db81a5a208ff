"""Small boosted trees, stored as JSON and served with NumPy: importing scikit-learn would cost seconds."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class Trees:
    """Each tree is complete and stored breadth first, so all trees descend one level in one array operation."""

    def __init__(self, names: Sequence[str], bias: float, features: Any, thresholds: Any, leaves: Any) -> None:
        self.names = tuple(names)
        """The features, in the order that a row gives them."""
        self._bias = bias
        self._features = np.array(features, dtype=np.intp)
        self._thresholds = np.array(thresholds, dtype=np.float64)
        self._leaves = np.array(leaves, dtype=np.float64)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        stored = {
            "names": self.names,
            "bias": self._bias,
            "features": self._features.tolist(),
            "thresholds": self._thresholds.tolist(),
            "leaves": self._leaves.tolist(),
        }
        path.write_text(json.dumps(stored, separators=(",", ":")) + "\n", "utf-8")

    def log_odds(self, rows: Sequence[Sequence[float]]) -> NDArray[np.float64]:
        matrix = np.array(rows, dtype=np.float64).reshape(len(rows), len(self.names))
        count, splits = self._features.shape
        row, tree = np.arange(len(rows))[:, None], np.arange(count)
        at = np.zeros((len(rows), count), dtype=np.intp)
        for _ in range(splits.bit_length()):
            at = 2 * at + 1 + (matrix[row, self._features[tree, at]] > self._thresholds[tree, at])
        odds: NDArray[np.float64] = self._bias + self._leaves[tree, at - splits].sum(axis=1)
        return odds

    def probabilities(self, rows: Sequence[Sequence[float]]) -> list[float]:
        probabilities: list[float] = (1 / (1 + np.exp(-self.log_odds(rows)))).tolist()
        return probabilities
