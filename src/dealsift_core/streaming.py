"""React's streamed rendering sends late parts of a page at its end, hidden, for a script to move into place."""

from turbohtml import Document, Element


def settle_streamed_parts(document: Document, templates: list[Element]) -> None:
    """Move each part to its placeholder, as that script would."""
    placeholders = {
        name[2:]: template for template in templates if (name := template.attr("id") or "").startswith(("B:", "P:"))
    }
    if not placeholders:
        return
    for part in document.select('div[hidden][id^="S:"]'):
        placeholder = placeholders.pop((part.attr("id") or "")[2:], None)
        if placeholder and _can_take(placeholder, part):
            placeholder.replace_with(*part.children)


def _can_take(placeholder: Element, part: Element) -> bool:
    """Moving must make no cycle, and must not nest deeper than the parser itself allows."""
    ancestors = list(placeholder.ancestors)
    return part not in ancestors and len(ancestors) < 100
