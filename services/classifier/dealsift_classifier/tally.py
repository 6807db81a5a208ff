"""What training knows of a model: token counts and a calibration. More pages add to it; serving never reads it."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from dealsift_classifier.bayes import UNIT, Bayes
from dealsift_classifier.em import log_odds
from dealsift_classifier.lexicon import Lexicon
from dealsift_classifier.tokens import WORDS


@dataclass(frozen=True, slots=True)
class Tally:
    counts: dict[str, dict[str, list[float]]]
    """By feature and token: how much of it each class holds."""
    scales: dict[str, list[list[float]]]
    """By feature: the matrix that takes its raw log-odds to calibrated ones."""
    bias: list[float]

    def compile(self, lexicon: Lexicon) -> Bayes:
        """Every step is linear, so a word's tags and the calibration fold into one weight a token and class."""
        bags: dict[str, dict[str, np.ndarray]] = {}
        for feature, counts in self.counts.items():
            bag = bags.setdefault(WORDS if feature in lexicon else feature, defaultdict(self._no_evidence))
            if counts:
                evidence = log_odds(np.array(list(counts.values())).T) @ np.array(self.scales[feature])
                by_token = dict(zip(counts, evidence, strict=True))
                for token, counted_as in lexicon.get(feature, {token: token for token in counts}).items():
                    bag[token] += by_token[counted_as]
        return Bayes(self.bias, [_whole_weights(bags, column) for column in range(len(self.bias))])

    def _no_evidence(self) -> np.ndarray:
        return np.zeros(len(self.bias))


def _whole_weights(bags: dict[str, dict[str, np.ndarray]], column: int) -> dict[str, dict[str, int]]:
    return {
        name: {token: weight for token in sorted(bag) if (weight := round(UNIT * bag[token][column]))}
        for name, bag in bags.items()
    }
