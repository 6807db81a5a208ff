"""Finding a stretch's next deals without reading all that match.

There are two ways. A walk follows the order's index and tests each deal, which is quick when many match. A gathering
takes every deal that the full-text index or a range's index gives, and sorts them, which is quick when few do. They
take turns with a growing budget of rows, so a page costs a small multiple of the cheaper way.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isqrt
from typing import Any

from sqlalchemy import Connection, text

from dealsift.store.deals.dialects import dialect_of
from dealsift.store.deals.query import DealQuery
from dealsift.store.deals.stretches import Clauses, Stretch
from dealsift.store.deals.tables import order_index
from dealsift.store.deals.terms import facet_terms

Hit = Sequence[Any]
"""A deal's id, then its place in the order."""

_GROWTH = 4
_LEAST_BUDGET = 100
_TESTED = (
    "id, account_id, arrival, price_order, discount_order, name_order, site, currency, availability, "
    "deals.terms AS terms"
)


class Finder:
    def __init__(
        self, connection: Connection, account_id: int, query: DealQuery, stretch: Stretch, after: Sequence[float]
    ) -> None:
        self._connection = connection
        self._dialect = dialect_of(connection)
        self._account_id = account_id
        self._query = query
        self._stretch = stretch
        self._values: dict[str, object] = {}
        self._scope = ["site"] if query.site else ["currency"] if query.currency else []
        self._tests = self._column_tests()
        self._after = self._beyond(after)

    def find(self, count: int, stored: int) -> Sequence[Hit]:
        """The next `count` deals, or all that are left. The account has `stored` deals."""
        # The two ways cost the same at about sqrt(stored * count) rows.
        budget = max(isqrt(stored * count) // _GROWTH, _LEAST_BUDGET, count)
        is_first = True
        if self._dialect.counts_matches_cheaply and (hits := self._gather(count, budget * 2, is_first)) is not None:
            return hits
        while True:
            walked, is_done = self._walk(count, budget)
            if is_done:
                return walked
            budget *= _GROWTH
            if len(walked) * _GROWTH < count and (hits := self._gather(count, budget, is_first)) is not None:
                return hits
            is_first = False

    def _walk(self, count: int, budget: int) -> tuple[Sequence[Hit], bool]:
        """The matches among the next `budget` deals, and whether they are the answer."""
        ordered = f"{self._along(self._stretch.walked, *self._after)} ORDER BY {self._ordering}"
        window = f"SELECT {_TESTED} FROM {ordered} LIMIT {budget}"
        # Both databases keep a subquery's order, and asking again would make them read all of it first.
        hits = self._run(f"SELECT {self._place} FROM ({window}) AS deals WHERE {self._filter} LIMIT {count}")
        return hits, len(hits) == count or not self._run(f"SELECT 1 FROM {ordered} LIMIT 1 OFFSET {budget}")

    def _gather(self, count: int, budget: int, is_first: bool) -> Sequence[Hit] | None:
        """The answer, if some index narrows the search to `budget` deals."""
        for counted, source in self._sources(is_first):
            if counted and self._run(f"SELECT 1 FROM {counted} LIMIT 1 OFFSET {budget}"):
                continue
            best = f"SELECT {self._place} FROM found WHERE {self._filter} ORDER BY {self._ordering} LIMIT {count}"
            if counted:
                # The limit keeps the outer tests from changing which index is used.
                return self._run(f"WITH found AS (SELECT {_TESTED} FROM {source} LIMIT {budget}) {best}")
            rows = self._run(
                f"WITH found AS (SELECT {_TESTED} FROM {source} LIMIT {budget + 1}) "
                f"SELECT size, best.* FROM (SELECT count(*) AS size FROM found) AS sized "
                f"LEFT JOIN ({best}) AS best ON true ORDER BY {self._ordering}"
            )
            if rows[0][0] <= budget:
                return [row[1:] for row in rows if row[1] is not None]
        return None

    def _sources(self, is_first: bool) -> Iterator[tuple[str | None, str]]:
        """Each index that narrows the search: how to count its deals cheaply, if at all, and how to read them."""
        for key in dict.fromkeys(key for key, _ in self._tests if key.endswith("_order")):
            if key != self._stretch.walked:
                yield self._along(key), self._along(key)
        if clauses := self._clauses(is_first):
            self._values["match"] = self._dialect.match(clauses)
            yield self._dialect.matches if self._dialect.counts_matches_cheaply else None, self._dialect.matching_deals

    def _clauses(self, is_first: bool) -> Clauses:
        """A term that most deals have is slow to intersect, so those come in only when the words leave too many."""
        query, words = self._query, self._stretch.clauses
        if not (words or query.availability or (query.site and query.currency)):
            return ()
        broad = () if is_first and words else (query.currency, query.availability)
        facets = facet_terms(query.site, *broad, None if is_first else str(self._account_id))
        return words + tuple((term,) for term in facets)

    def _along(self, key: str | None, *after: str) -> str:
        """The deals of one index, within the bounds on its columns."""
        columns = [*self._scope, *([key] if key else [])]
        tests = [f"{column} {test}" for column, test in self._tests if column in ("account_id", *columns)]
        if after:
            # The cursor is within the bound on its side, and SQLite might seek to that one instead.
            passed = f"{self._stretch.key} {'<' if self._stretch.is_descending else '>'}"
            tests = [*(test for test in tests if not test.startswith(passed)), *after]
        table = self._dialect.deals_by_index.format(order_index(*columns, "arrival"))
        return f"{table} WHERE {' AND '.join(tests)}"

    def _column_tests(self) -> list[tuple[str, str]]:
        query = self._query
        given = (
            ("account_id", "=", self._account_id),
            ("site", "=", query.site),
            ("currency", "=", query.currency),
            ("availability", "=", query.availability and str(query.availability)),
            ("price_order", ">=", None if query.min_price is None else float(query.min_price)),
            ("price_order", "<=", None if query.max_price is None else float(query.max_price)),
            ("discount_order", ">=", float(query.min_discount) if query.min_discount else None),
        )
        tests = [(column, f"{sign} {self._bind(value)}") for column, sign, value in given if value is not None]
        return [*tests, *self._stretch.bounds]

    def _beyond(self, place: Sequence[float]) -> list[str]:
        if not place:
            return []
        sign = "<" if self._stretch.is_descending else ">"
        return [f"({', '.join(self._stretch.order)}) {sign} ({', '.join(map(self._bind, place))})"]

    @cached_property
    def _filter(self) -> str:
        words = (
            " OR ".join(self._dialect.has_term.format(self._bind(f" {term} ")) for term in clause)
            for clause in self._stretch.clauses
        )
        tests = [f"{column} {test}" for column, test in self._tests]
        return " AND ".join([*tests, *self._after, *(f"({clause})" for clause in words)])

    @property
    def _place(self) -> str:
        return ", ".join(["id", *self._stretch.order])

    @property
    def _ordering(self) -> str:
        return ", ".join(f"{column} DESC" if self._stretch.is_descending else column for column in self._stretch.order)

    def _bind(self, value: object) -> str:
        name = f"v{len(self._values)}"
        self._values[name] = value
        return f":{name}"

    def _run(self, statement: str) -> Sequence[Hit]:
        return self._connection.execute(text(statement), self._values).all()
