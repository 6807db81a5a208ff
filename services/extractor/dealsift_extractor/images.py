"""The address of the picture that an element shows, however the page puts off loading it."""

import re
from collections.abc import Iterator

from dealsift_core.outline import Block
from dealsift_core.page import Page
from dealsift_core.plain_text import unescape

# Deferred addresses come first: where there is one, `src` holds a stand-in or a blurred preview.
_ADDRESSES = (
    "data-src", "data-original", "data-lazy-src", "data-lazy", "data-lazyload", "data-original-src", "data-echo",
    "data-img", "data-image", "data-image-src", "data-flickity-lazyload", "data-ks-lazyload", "src",
)  # fmt: skip
_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_BACKGROUNDS = ("data-bg", "data-background", "data-background-image", "data-bg-src")
_SHOWS_A_PICTURE = ", ".join(
    ["img", "amp-img", "[style*='url(']", "[data-bgset]", *(f"[{name}]" for name in _BACKGROUNDS)]
)
_PLACEHOLDER_FILE = re.compile(
    r"""no[-_]?(?:image|img|photo|picture) | image[-_]?not[-_]?(?:found|available)
      | (?:(?:ajax|img|image|lazy|pre)[-_]?)?
         (?:blank|spacer|pixel|px|1px|1x1|transparent|trans|clear|empty|gr[ae]y|dummy|lazy|load|loader|loading|spinner)
         (?:[-_]?(?:img|image|pixel|\d+(?:x\d+)?))?\.(?:gif|png|svg|jpg|webp)$""",
    re.VERBOSE,
)
# An address may hold commas, so an entry ends only at a comma that follows white space or a size.
_SET_ENTRY = re.compile(r"[\s,]*+(\S++)(?:(?<=,)|\s*+(\d{1,5}(?:\.\d{1,5})?)?[^,]*+)")
_CSS_URL = re.compile(r"""url\(\s*+(?:"([^"]{1,2000})"|'([^']{1,2000})'|([^\s()]{1,2000}))""")
_WRITTEN_SRC = re.compile(r"""\ssrc=["']([^"']+)""")
_ASKED_WIDTH = "800"
_ICON_PIXELS = 40
_ORNAMENTS = frozenset(
    f"{word}{plural}"
    for word in ("logo", "icon", "badge", "sprite", "flag", "star", "rating", "swatch", "avatar", "sticker")
    for plural in ("", "s")
)
_WORD = re.compile("[a-z]+")


def image_url(page: Page, node: int) -> str | None:
    """The absolute address of the node's own picture, or None if it shows none or only a placeholder."""
    for written in _written_addresses(page, node):
        if url := picture_url(page, written):
            return url
    return None


def picture_url(page: Page, written: str | None) -> str | None:
    """An address as the page wrote it, made absolute, unless it is a placeholder's or an unfilled template's."""
    if not written or written.startswith(("data:", "#")) or "{{" in written or "${" in written:
        return None
    path = written.partition("?")[0].lower()
    if "placeholder" in path or _PLACEHOLDER_FILE.match(path.rpartition("/")[2]):
        return None
    return page.absolute(written.replace("{width}", _ASKED_WIDTH).replace("%7Bwidth%7D", _ASKED_WIDTH))


def first_image(page: Page, block: Block) -> str | None:
    """The block's first picture that is not an icon, a logo or a badge."""
    elements = page.outline.elements
    for node in range(*block):
        if elements[node].matches(_SHOWS_A_PICTURE) and not is_ornament(page, node) and (url := image_url(page, node)):
            return url
    return _unscripted_image(page, block.start, anywhere=True)


def is_ornament(page: Page, node: int) -> bool:
    """Whether the node's name, file or size marks it as an icon, a logo or the like."""
    outline = page.outline
    if not _ORNAMENTS.isdisjoint(_WORD.findall(outline.label(node))) or (outline.attr(node, "src") or "").endswith(
        ".svg"
    ):
        return not outline.attr(node, "data-src")
    # A lazy image's stand-in is often one pixel wide, which says nothing of the picture.
    return 1 < stated_width(page, node) < _ICON_PIXELS


def stated_width(page: Page, node: int) -> int:
    """The `width` attribute in pixels, or 0."""
    width = (page.outline.attr(node, "width") or "").removesuffix("px")
    return int(width) if width.isdecimal() and len(width) < 6 else 0


def _written_addresses(page: Page, node: int) -> Iterator[str | None]:
    outline = page.outline
    attr = outline.elements[node].attr
    if outline.tags[node] not in ("img", "amp-img", "source"):
        yield from map(attr, _BACKGROUNDS)
        yield _largest(attr("data-bgset"))
    else:
        yield from filter(None, map(attr, _ADDRESSES))
        yield from map(_largest, map(attr, _SETS))
        parent = outline.parents[node]
        if outline.tags[parent] == "picture":
            for source in outline.children(parent):
                yield from (_largest(outline.attr(source, name)) for name in _SETS)
        yield _unscripted_image(page, node, anywhere=False)
    if background := _CSS_URL.search(attr("style") or ""):
        yield background[1] or background[2] or background[3]


def _largest(srcset: str | None) -> str | None:
    entries = _SET_ENTRY.findall((srcset or "").strip(", \t\r\n"))
    return max(entries, key=lambda entry: float(entry[1] or 1))[0].rstrip(",") if entries else None


def _unscripted_image(page: Page, node: int, *, anywhere: bool) -> str | None:
    """The picture kept for browsers without scripts: anywhere inside the node, or else right beside it."""
    outline = page.outline
    selector = "noscript" if anywhere else ":scope > noscript"
    fallback = outline.elements[node if anywhere else outline.parents[node]].select_one(selector)
    source = _WRITTEN_SRC.search(fallback.html) if fallback is not None else None
    return picture_url(page, unescape(source[1])) if source else None
