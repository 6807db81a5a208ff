"""Which links lead to products, learnt from those that have been followed."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

Features = Sequence[str]
"""What a link shares with others, from the most general to the most particular."""

_FULL_PAGE = 20
_KEPT_EACH_VISIT = 0.9
_PRIOR_WEIGHT = 1.0
# An earlier crawl counts as this many visits, so a site that has changed is soon seen as it is now.
_LESSON_WEIGHT = 3
_MOST_LESSONS = 500
_LESSONS_VERSION = 1


def gain(new_products: int) -> float:
    """From 0 to 1, and steepest at the start: one product is far better than none."""
    return min(1.0, math.log1p(new_products) / math.log1p(_FULL_PAGE))


@dataclass(slots=True)
class _Record:
    recent_visits: float = 0.0
    recent_gain: float = 0.0
    visits: int = 0
    gain: float = 0.0


class Learner:
    def __init__(self, lessons: str | None = None) -> None:
        stored = json.loads(lessons) if lessons else {}
        self._lessons: dict[str, float] = stored["gains"] if stored.get("version") == _LESSONS_VERSION else {}
        self._records = {name: _Record(_LESSON_WEIGHT, _LESSON_WEIGHT * mean) for name, mean in self._lessons.items()}

    def expected_gain(self, features: Features, prior: float) -> float:
        """Each feature's own record corrects what the more general ones suggest."""
        for feature in features:
            if record := self._records.get(feature):
                prior = (record.recent_gain + _PRIOR_WEIGHT * prior) / (record.recent_visits + _PRIOR_WEIGHT)
        return min(prior, 1.0)

    def proven_gain(self, feature: str) -> float:
        """What such links have given lately, with no guess mixed in."""
        record = self._records.get(feature)
        return record.recent_gain / record.recent_visits if record else 0.0

    def visited(self, features: Features) -> None:
        """Counted when the request starts, so that several connections do not all try one untested kind of link."""
        for feature in features:
            record = self._records.setdefault(feature, _Record())
            record.recent_visits = record.recent_visits * _KEPT_EACH_VISIT + 1
            record.recent_gain *= _KEPT_EACH_VISIT
            record.visits += 1

    def reward(self, features: Features, amount: float) -> None:
        for feature in features:
            record = self._records[feature]
            record.recent_gain += amount
            record.gain += amount

    def lessons(self) -> str:
        """For the next crawl: averages over the whole of this one, since by its end every link has run dry."""
        tried = sorted(self._records.items(), key=lambda item: (-bool(item[1].gain), -item[1].visits))
        gains = {name: each.gain / each.visits if each.visits else self._lessons[name] for name, each in tried}
        kept = {name: round(mean, 3) for name, mean in list(gains.items())[:_MOST_LESSONS]}
        return json.dumps({"version": _LESSONS_VERSION, "gains": kept})
