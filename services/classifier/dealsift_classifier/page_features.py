"""What the page model sees. The work is bounded: a long page is sampled, never read whole."""

from urllib.parse import urlsplit

from dealsift_classifier.tokens import Bags, band, words_of
from dealsift_core.page import Page

_TEXT_READ = 3000
_NODES_READ = 40


def page_bags(page: Page) -> Bags:
    outline = page.outline
    heading = outline.tags.index("h1") if "h1" in outline.tag_counts else 0
    start = max(outline.starts[heading] - 200, 0)
    step = len(outline.tags) // _NODES_READ + 1
    nodes = [*range(0, len(outline.tags), step), *outline.lineage(heading)]
    amounts, counts = page.amounts, outline.tag_counts
    return {
        "words": words_of(outline.text[start : start + _TEXT_READ]),
        "labels": words_of(" ".join(map(outline.label, nodes))),
        "address": words_of(urlsplit(page.address or "").path),
        "markup": {*page.markup.types, f"products={band(len(page.markup.products))}"},
        "shape": {
            f"amounts={band(len(amounts))}",
            f"values={band(len({amount.value for amount in amounts}))}",
            f"density={band(10_000 * len(amounts) / (len(outline.text) + 1))}",
            *(f"{tag}={band(counts[tag])}" for tag in ("img", "select", "p", "input")),
        },
    }
