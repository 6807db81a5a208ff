"""What ten times the input costs, in CPU time and in memory, for pages that grow in one way each.

python -m benchmarks.scaling [--bytes 20000000] [part of a shape's name ...]
"""

import argparse
from functools import partial

import dealsift
from benchmarks.capped import Cost, capped
from benchmarks.scaling_pages import SHAPES, Shape
from dealsift.serialization import to_json

WORST_RATIO = 20
"""Twice the linear ratio, since a large page also leaves the processor's caches."""
# Costs below these are noise, and are rounded up before they are compared.
LEAST_SECONDS, LEAST_MEGABYTES = 0.01, 3


def read(shape: Shape, html: bytes, units: int) -> str:
    if shape.has_forms:
        return f"{len(dealsift.find_forms(html, url='https://shop.example/'))} forms"
    analysis = dealsift.analyze(html, url="https://shop.example/kettles", kind=shape.kind)
    to_json(analysis)
    found = len(analysis.products)
    return f"MISSED {units - found}" if shape.kind and found != units else f"{analysis.kind}, {found}"


def cost(shape: Shape, size: int, cpu: int) -> Cost:
    return capped(partial(read, shape, *shape.page(size)), cpu=cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--bytes", type=int, default=1_000_000, help="the size of the larger page")
    parser.add_argument("--cpu", type=int, default=60, help="the cap on a page's CPU seconds")
    arguments = parser.parse_args()
    for shape in (
        SHAPES[name] for name in ("grid", "options", "former prices", "labelled codes", "forms")
    ):  # Loads the word lists and the weights.
        read(shape, *shape.page(5000))
    print(f"{'shape':30}{'seconds':>8}{'ratio':>7}{'MB':>7}{'ratio':>7}  outcome")
    failed = []
    for name, shape in SHAPES.items():
        if any(part in name for part in arguments.names):
            small, large = (cost(shape, size, arguments.cpu) for size in (arguments.bytes // 10, arguments.bytes))
            time = large.seconds / max(small.seconds, LEAST_SECONDS)
            memory = large.megabytes / max(small.megabytes, LEAST_MEGABYTES)
            print(f"{name:30}{large.seconds:8.2f}{time:7.1f}{large.megabytes:7.0f}{memory:7.1f}  {large.outcome}")
            if not (time <= WORST_RATIO and memory <= WORST_RATIO) or "MISSED" in large.outcome:
                failed.append(name)
    if failed:
        raise SystemExit(f"Worse than linear, or wrong: {', '.join(failed)}")


if __name__ == "__main__":
    main()
