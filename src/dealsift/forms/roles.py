"""Which of a form's controls takes the search terms, and which button sends them."""

from collections.abc import Sequence

from dealsift.forms.wording import meanings_of, named, said
from dealsift_core.form_markup import Control

TEXT_BOXES = frozenset({"text", "search"})
SUBMITTERS = frozenset({"submit", "image"})


def query_box(controls: Sequence[Control]) -> Control | None:
    boxes = [box for box in controls if box.type in TEXT_BOXES and box.name and not (box.disabled or box.readonly)]
    best = max(boxes, key=_fitness, default=None)
    return best if best and _fitness(best) >= 0 else None


def _fitness(box: Control) -> int:
    name = named(box.name)
    if "measure" in name and box.type != "search":
        return -1
    signs = (box.type == "search", "query_name" in name, "search" in name, "search" in meanings_of(box))
    return sum(signs) + ("search" in said(box.value[:100])) - ("measure" in said(box.label) and not any(signs))


def pressed_button(controls: Sequence[Control]) -> Control | None:
    """The first that says it searches, or else the first of all, which is the one that the Enter key presses."""
    buttons = [button for button in controls if button.type in SUBMITTERS and not button.disabled]
    return max(buttons, key=lambda button: ("search" in said(button.label), _searches(button)), default=None)


def _searches(button: Control) -> bool:
    meanings = meanings_of(button)
    return bool(meanings & {"search", "filter"}) and "change" not in meanings
