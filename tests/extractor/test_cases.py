"""Faults that users of other price trackers reported, each on a small page written for this project."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

import dealsift

FOLDER = Path(__file__).parent.parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
@pytest.mark.parametrize("kind", ["product", None])
def test_reported_fault(case, kind):
    page = dealsift.analyze((FOLDER / case["file"]).read_bytes(), url=case["url"], kind=kind)
    product = page.products[0] if page.kind == "product" and page.products else dealsift.Product()
    expected = {"availability": None, **case["expect"]}
    for field, value in expected.items():
        assert getattr(product, field) == (Decimal(value) if value and field.endswith("price") else value), field
