"""Results for programs: JSON, JSON lines and CSV. All are UTF-8, and all are written page by page."""

from collections.abc import Collection

from dealsift.inert import csv_rows, inert_json
from dealsift.serialization import camel_case, to_json
from dealsift_core.records import Analysis
from dealsift_gateway.cli.terminal import emit

_PRODUCT_COLUMNS = (
    "name",
    "price",
    "currency",
    "regular_price",
    "max_price",
    "discount_percent",
    "price_status",
    "confidence",
    "availability",
    "sku",
    "brand",
    "gtin",
    "url",
    "image",
)


class Writer:
    def write(self, source: str, analysis: Analysis) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Called after the last page."""


class JsonLinesWriter(Writer):
    def __init__(self, include: Collection[str]) -> None:
        self._include = include

    def write(self, source: str, analysis: Analysis) -> None:
        emit(_page_json(source, analysis, self._include) + b"\n")


class JsonWriter(Writer):
    """Always an array, so that a script need not care how many files its pattern matched."""

    def __init__(self, include: Collection[str]) -> None:
        self._include = include
        self._started = False

    def write(self, source: str, analysis: Analysis) -> None:
        page = _page_json(source, analysis, self._include, indent=2)
        emit((b",\n  " if self._started else b"[\n  ") + page.replace(b"\n", b"\n  "))
        self._started = True

    def close(self) -> None:
        emit(b"\n]\n" if self._started else b"[]\n")


class CsvWriter(Writer):
    """One row for each product."""

    def __init__(self) -> None:
        emit(csv_rows([["source", "kind", *map(camel_case, _PRODUCT_COLUMNS)]]))

    def write(self, source: str, analysis: Analysis) -> None:
        products = ([getattr(product, name) for name in _PRODUCT_COLUMNS] for product in analysis.products)
        emit(csv_rows([[source, analysis.kind, *values] for values in products]))


def _page_json(source: str, analysis: Analysis, include: Collection[str], indent: int | None = None) -> bytes:
    page = to_json(analysis, include=include, indent=indent)
    named = to_json({"source": source}, indent=indent).removesuffix(b"}").rstrip() + b"," + page.removeprefix(b"{")
    return inert_json(named)
