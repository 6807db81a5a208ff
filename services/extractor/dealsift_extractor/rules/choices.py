"""Rules on amounts that belong to a choice which is not made: another variant, an extra, a larger quantity."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import islice

from dealsift_core.outline import Outline
from dealsift_extractor.fragments import Fragment
from dealsift_extractor.rules.semantic import PRICE_CUES
from dealsift_extractor.selection import named_in_address
from dealsift_extractor.subject import Subject

_QUANTITY = re.compile(r"\D{0,10}(\d{1,6})(?:\s?[-–]\s?\d{1,6})?\D{0,14}")


def discard_other_variants(fragments: list[Fragment], subject: Subject) -> None:
    """Amounts of the variants that are not selected.

    Many shops send the default variant's price whatever the address asks for, and leave the change to a script.
    """
    asked = subject.addressed_offer
    others: set[Decimal | None] = set()
    if asked and asked.price and not any(fragment.value == asked.price and fragment.struck for fragment in fragments):
        others = {offer.price for offer in subject.offers if offer.item.keys() & {"url", "sku", "name"}} - {asked.price}
    unpicked = _unpicked(fragments, subject)
    for fragment in fragments:
        if fragment in unpicked or (fragment.value in others and not fragment.struck):
            fragment.discarded_by.append("other_variant")


def _unpicked(fragments: list[Fragment], subject: Subject) -> set[Fragment]:
    """Amounts in the other choices of a list or of a row of radio buttons, where the address or the page picks one."""
    outline = subject.page.outline
    pickers: dict[object, dict[Fragment, int]] = defaultdict(dict)
    for fragment in fragments:
        control = None if fragment.discarded_by else _control(outline, fragment.node or 0)
        if control and outline.attr(control, "type") != "checkbox":
            pickers[outline.attr(control, "name") or outline.parents[control]][fragment] = control
    asked, unpicked = named_in_address(subject.page) if pickers else set(), set[Fragment]()
    for choices in pickers.values():
        # A subscription is often ticked for the shopper, and is still not the price.
        plain = [control for fragment, control in choices.items() if fragment.cues <= PRICE_CUES]
        named = [
            control for control in plain if len(value := outline.attr(control, "value") or "") > 2 and value in asked
        ]
        picked = named or [
            c for c in plain if outline.attr(c, "selected") is not None or outline.attr(c, "checked") is not None
        ]
        unpicked.update(fragment for fragment, control in choices.items() if picked and control != picked[0])
    return unpicked


def _control(outline: Outline, node: int) -> int | None:
    """The option that the node is, or the radio button or check box whose label it is in."""
    for holder in islice(outline.lineage(node), 4):
        if outline.tags[holder] == "option":
            return holder
        if outline.tags[holder] == "label":
            controls = [*outline.tagged("input", holder)[:1], holder - 1]
            return next(
                (control for control in controls if outline.attr(control, "type") in ("radio", "checkbox")), None
            )
    return None


def discard_extras(fragments: list[Fragment], outline: Outline) -> None:
    """What a check box adds to the order is not the product."""
    for fragment in fragments:
        control = None if fragment.discarded_by else _control(outline, fragment.node or 0)
        if control and outline.attr(control, "type") == "checkbox" and outline.attr(control, "checked") is None:
            fragment.discarded_by.append("add_on")


def discard_bulk(fragments: list[Fragment], outline: Outline) -> None:
    """In a table of quantity breaks, each row after the first asks for more pieces and less money."""
    last_row, last_quantity, last_value, is_bulk = 0, 0, Decimal(0), False
    for fragment in fragments:
        row = next((n for n in islice(outline.lineage(fragment.node or 0), 4) if outline.tags[n] in ("tr", "li")), None)
        if row is None or fragment.discarded_by:
            continue
        if row != last_row:
            match = _QUANTITY.fullmatch(outline.text, outline.starts[row], fragment.start)
            quantity = int(match[1]) if match else 0
            is_bulk = row == outline.ends[last_row] and 0 < last_quantity < quantity and fragment.value < last_value
            last_row, last_quantity, last_value = row, quantity, fragment.value
        if is_bulk:
            fragment.discarded_by.append("bulk")
