"""An inert copy of a page, with its segments marked."""

from pathlib import Path

from dealsift_core.page import Page
from dealsift_core.records import Analysis, Verdict

# The frame's sandbox and the report's security policy stop scripts and requests. Neither stops a `preconnect` or a
# name look-up, so whatever names a host goes too, with the elements that parse differently the second time.
_REMOVED = (
    "script, noscript, template, link, meta, base, iframe, frame, frameset, object, embed, applet, audio, video, "
    "source, math, xmp, noembed, noframes, plaintext, foreignObject, svg style, svg title, svg desc, animate, set"
)
_ADDRESSES = frozenset({"href", "xlink:href", "src", "srcset", "action", "formaction", "ping", "poster", "background"})
_MARK = "data-dealsift"
_BLANK_PICTURE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='120' height='90'/%3E"
_STYLE = Path(__file__).with_name("preview.css")


def product_numbers(analysis: Analysis) -> dict[str, int]:
    """Each product's number, by its path."""
    return {product.path: number for number, product in enumerate(analysis.products, 1) if product.path}


def marked_copy(page: Page, analysis: Analysis) -> str:
    """The page's HTML with each leaf's verdict as an attribute. This changes the page, so it must not be shared."""
    outline, numbers = page.outline, product_numbers(analysis)
    elements = {outline.path(node): element for node, element in enumerate(outline.elements)}
    for element in page.document.select("*"):
        for name in [name for name in element.attrs if name in _ADDRESSES or name.startswith(("on", _MARK))]:
            if name != "src" or not (element.attr(name) or "").startswith("data:image/"):
                del element.attrs[name]
        if element.tag == "img" and element.attr("src") is None:
            element.attrs["src"] = _BLANK_PICTURE
    for segment in (each for root in analysis.segments for each in root.walk()):
        if segment.verdict == Verdict.SPLIT:
            continue
        roots = [elements[path] for path in segment.path.split(", ")]
        for root in roots:
            root.attrs[_MARK] = str(segment.verdict)
        if segment.verdict != Verdict.NO_DEAL:
            is_listed = segment.verdict == Verdict.PRODUCT and segment.path in numbers
            label = str(numbers[segment.path]) if is_listed else segment.verdict.replace("_", " ")
            roots[0].attrs[f"{_MARK}-label"] = label
    page.document.remove(_REMOVED)
    return f"{page.document.html}<style>{_STYLE.read_text('utf-8')}</style>"
