"""Finding a stretch's next deals without reading all that match.

There are two ways. A walk follows the order and tests each deal, which is quick when many match. A gathering takes
every deal that the full-text index or a range's index gives, and sorts them, which is quick when few do. They take
turns with a growing budget of rows, so a page costs a small multiple of the cheaper way.
"""

from collections.abc import Sequence
from math import isqrt

from sqlalchemy import Connection, text

from dealsift.store.deals.statements import Hit, Statements

_GROWTH = 4
_LEAST_BUDGET = 100
_LARGEST_GATHERING = 32
"""In budgets. It is tried when a walk finds next to nothing, as where a word's deals are all dear or all old."""


class Finder:
    def __init__(self, connection: Connection, statements: Statements) -> None:
        self._connection = connection
        self._sql = statements

    def find(self, count: int, stored: int) -> list[Hit]:
        """The next `count` deals, or all that are left. The account has `stored` deals."""
        # The two ways cost the same at about sqrt(stored * count) rows.
        budget = max(isqrt(stored * count) // _GROWTH, _LEAST_BUDGET, count)
        hits: list[Hit] = []
        while True:
            hits += (walked := self._run(self._sql.walk(budget, count - len(hits))))
            if len(hits) == count or not (end := self._run(self._sql.end_of_walk(budget))):
                return hits
            self._sql.go_past(end[0])
            wanted = count - len(hits)
            still_to_walk = budget * wanted // len(walked) if walked else budget * _LARGEST_GATHERING
            budget *= _GROWTH
            if still_to_walk > budget * 3 // 4:
                has_choice = len(self._sql.ranges) + self._sql.can_gather_matches > 1
                if (gathered := self._gather(budget if has_choice else max(budget, still_to_walk), wanted)) is not None:
                    return [*hits, *gathered]
            self._sql.match(is_thorough=True)

    def _gather(self, rows: int, count: int) -> Sequence[Hit] | None:
        """The answer, if some index narrows the search to `rows` deals."""
        for key in self._sql.ranges:
            if not self._run(self._sql.range_exceeds(key, rows)):
                return self._run(self._sql.gather_range(key, rows, count))
        if self._sql.can_gather_matches:
            found = self._run(self._sql.gather_matches(rows, count))
            if found[0][0] <= rows:
                return [row[1:] for row in found if row[1] is not None]
        return None

    def _run(self, statement: str) -> Sequence[Hit]:
        return self._connection.execute(text(statement), self._sql.values).all()
