"""The learned choice among the fragments that survive: a weight for each named feature, and a softmax."""

import json
from dataclasses import dataclass
from math import exp
from pathlib import Path
from typing import Self

from dealsift_extractor.price.features import Features

SHIPPED = Path(__file__).parent.parent / "data"
_FILE = "price_weights.json"


@dataclass(frozen=True, slots=True)
class Ranker:
    bias: float
    weights: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps({"bias": self.bias, "weights": self.weights}, indent=1) + "\n", "utf-8")

    def chances(self, described: list[Features]) -> list[float]:
        """For each fragment, the probability that it is the price. What is left of 1 goes to "none of them"."""
        weights = self.weights
        odds = [
            exp(self.bias + sum(weights.get(name, 0.0) * value for name, value in features.items() if value))
            for features in described
        ]
        total = 1 + sum(odds)
        return [each / total for each in odds]
