"""The learned choice among the fragments that survive, and how far to trust it."""

import json
from dataclasses import asdict, dataclass
from decimal import Decimal
from math import exp
from pathlib import Path
from typing import Self

from dealsift_core.trees import Trees
from dealsift_extractor.price.features import Features

SHIPPED = Path(__file__).parent.parent / "data"
_TREES, _CALIBRATION = "price_trees.json", "price_calibration.json"


@dataclass(frozen=True, slots=True)
class Calibration:
    """A softmax over a page's distinct values and "none of them", fitted on sites that the trees had not seen."""

    sharpness: float
    none_odds: float

    def probabilities(self, odds: dict[Decimal, float]) -> dict[Decimal, float]:
        weights = {value: exp(self.sharpness * score) for value, score in odds.items()}
        total = sum(weights.values()) + exp(self.none_odds)
        return {value: weight / total for value, weight in weights.items()}


@dataclass(frozen=True, slots=True)
class Ranker:
    trees: Trees
    calibration: Calibration

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Trees.load(folder / _TREES), Calibration(**json.loads((folder / _CALIBRATION).read_bytes())))

    def save(self, folder: Path) -> None:
        self.trees.save(folder / _TREES)
        (folder / _CALIBRATION).write_text(json.dumps(asdict(self.calibration)) + "\n", "utf-8")


def log_odds(trees: Trees, described: list[Features]) -> list[float]:
    odds: list[float] = trees.log_odds(as_rows(trees.names, described)).tolist()
    return odds


def as_rows(names: tuple[str, ...], described: list[Features]) -> list[list[float]]:
    return [[features.get(name, 0) for name in names] for features in described]


def best_by_value(values: list[Decimal], odds: list[float]) -> dict[Decimal, float]:
    """A value is as good as its best showing."""
    best: dict[Decimal, float] = {}
    for value, score in zip(values, odds, strict=True):
        best[value] = max(score, best.get(value, score))
    return best
