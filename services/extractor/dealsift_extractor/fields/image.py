"""The product's main picture."""

import re
from collections.abc import Iterator

from dealsift_core.markup import text_at, values_at
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.declared import declared_items
from dealsift_extractor.images import image_url, is_ornament, picture_url, stated_width
from dealsift_extractor.likeness import covered, letter_pairs
from dealsift_extractor.subject import Subject

# Many sites share every page with their logo.
_SITE_PICTURE = re.compile(
    r"logo|favicon|(?:og|share|social|facebook)[-_]?(?:default|image|img|share)?\.\w+$", re.IGNORECASE
)
_MAIN_LABEL = re.compile(r"main|primary|hero|zoom|gallery|featured|(?:product|prod|goods)[-_]*(?:image|img|photo|pic)")
_LARGE = 250
_COMPARED = 10


def read_image(subject: Subject, box: BuyBox) -> str | None:
    urls = (picture_url(subject.page, written) for written in _declared(subject))
    declared = (url for url in urls if url and not _SITE_PICTURE.search(url.partition("?")[0].rpartition("/")[2]))
    return next(declared, None) or _shown(subject, box)


def _declared(subject: Subject) -> Iterator[str | None]:
    for item in declared_items(subject):
        for image in values_at(item, "image")[:3]:
            written = text_at(image, "contenturl") or text_at(image, "url") if isinstance(image, dict) else image
            # Microdata on the wrong element gives its text.
            if isinstance(written, str) and ("/" in written or " " not in written):
                yield written
    page = subject.page
    yield from (page.meta.get("og:image"), page.meta.get("twitter:image"), page.links.get("image_src"))


def _shown(subject: Subject, box: BuyBox) -> str | None:
    """Of the pictures around the name, the one that is most like a main picture."""
    page, anchor = subject.page, box.anchors[0]
    name = letter_pairs(subject.name or "")
    outline = page.outline

    def promise(node: int) -> float:
        labels = f"{outline.label(node)} {outline.label(outline.parents[node])}"
        width = stated_width(page, node)
        return (
            2 * covered(name, letter_pairs(outline.attr(node, "alt") or ""))
            + 2 * (outline.attr(node, "itemprop") == "image")
            + bool(_MAIN_LABEL.search(labels))
            + (1.5 if width >= _LARGE else -1 if width > 1 else 0)
            - ("thumb" in labels)
            - 2 * (".gif" in (outline.attr(node, "src") or "") and not outline.attr(node, "data-src"))
            - abs(node - anchor) / 200
        )

    near = sorted(outline.tagged("img"), key=lambda node: abs(node - anchor))[: 2 * _COMPARED]
    pictures = [node for node in near if not is_ornament(page, node)][:_COMPARED]
    for node in sorted(pictures, key=promise, reverse=True):
        if (
            not subject.is_foreign(node)
            and (url := image_url(page, node))
            and "logo" not in url.rpartition("/")[2].lower()
        ):
            return url
    return None
