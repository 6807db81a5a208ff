"""Whether the product can be bought now.

The page outranks its markup. But many pages hold a "sold out" that a linked style sheet hides, so a notice must be
the clearer the more speaks against it, and where the page says both things its markup decides. A page with no
script and no linked style sheet hides nothing and enables nothing, and is taken at its word.
"""

import re
from itertools import islice

from dealsift_core.records import Availability, Variant
from dealsift_core.shop_words import SHOP_WORDS
from dealsift_extractor.buttons import control_around, is_disabled
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.stock_flags import availability_in_state, is_classed_sold_out
from dealsift_extractor.fields.stock_notices import STOCK_WORDS, Notices, read_notices
from dealsift_extractor.offers import declared_availability
from dealsift_extractor.subject import Subject

IN, OUT = Availability.IN_STOCK, Availability.OUT_OF_STOCK

# In characters of text.
_LINE = 30
_NEAR = 300
_FARTHEST_BUTTON = 6000
_SHORTEST_WORDING = 4
_CHOICES = "select:not([name*=qty i], [name*=quant i]), [type=radio], [role=radio], [class*=size], [class*=swatch]"
_UNSEEN_LABEL = re.compile("sr-only|visually-?hidden|screen-reader")


def read_availability(subject: Subject, box: BuyBox, variants: tuple[Variant, ...]) -> Availability | None:
    declared, is_final = _declared(subject), subject.appearance.is_final
    buttons = subject.buy_buttons or _unworded_buttons(subject, box)
    shown = [node for node in buttons if box.reaches(node, _FARTHEST_BUTTON) and box.shows(node)]
    button = next((node for node in shown if _works(subject, node)), None)
    if button and declared is IN and not is_final:
        return IN
    # The button that was sent is often the default variant's, whatever the address asks for.
    if declared is OUT and _asks_for_a_variant(subject):
        return OUT
    if is_classed_sold_out(subject.page, box):
        return OUT
    if button:
        return _with_button(subject, box, button, declared, has_variants=bool(variants))
    notices, is_off = read_notices(subject, box, box.stop), bool(shown)
    if _is_sold_out(subject, box, notices, declared, is_off=is_off):
        return OUT
    if notices.in_stock:
        return declared or IN
    # A disabled button and an offer to write may both be waiting for a size to be picked.
    if variants:
        on_show = [variant for variant in variants if variant.selected] or variants
        if is_off and all(variant.availability is OUT for variant in on_show):
            return OUT
    else:
        if any(box.distance(node) < _NEAR for node in notices.notify) and (declared is None or is_off or is_final):
            return OUT
        if is_final and (is_off or _takes_an_address(subject, box)) and not _awaits_a_choice(subject, box):
            return OUT
    # With no price in its text, the page is drawn by scripts, and their state is all there is.
    return declared or (None if box.shows_price else availability_in_state(subject.page))


def _asks_for_a_variant(subject: Subject) -> bool:
    is_asked = subject.addressed_offer is not None and any(mark in (subject.page.url or "") for mark in "?#")
    return is_asked and any(declared_availability(offer) is IN for offer in subject.offers)


def _unworded_buttons(subject: Subject, box: BuyBox) -> list[int]:
    """In whatever words, a button that bears the price buys, and so would a dead one that stands below it."""
    outline, price = subject.page.outline, box.anchors[-1]
    if not box.shows_price:
        return []
    for node in islice(outline.lineage(price), 3):
        if outline.tags[node] == "button" or outline.attr(node, "role") == "button" or "btn" in outline.label(node):
            return [node]
    below = [node for node in box.tagged("button") if node > price and outline.text_length(node) > _SHORTEST_WORDING]
    return [node for node in below[:1] if subject.appearance.is_final and is_disabled(outline, node)]


def _takes_an_address(subject: Subject, box: BuyBox) -> bool:
    """A lone e-mail field, where the button would be, is an offer to write in whatever words."""
    outline = subject.page.outline
    fields = [node for node in box.tagged("input") if box.distance(node) < _NEAR and box.shows(node)]
    kinds = [kind for node in fields if (kind := outline.attr(node, "type")) not in ("hidden", "submit")]
    return box.shows_price and kinds == ["email"]


def _awaits_a_choice(subject: Subject, box: BuyBox) -> bool:
    page = subject.page
    sizes = [node for node in box.tagged("li") if 0 < page.outline.text_length(node) <= _SHORTEST_WORDING]
    choices = page.outline.select(_CHOICES, box.root) + sizes
    if any(node > box.anchors[0] and box.distance(node) < _NEAR for node in choices):
        return True
    return "choose" in STOCK_WORDS.matcher(page.locale.languages).meanings(page.outline.text[box.origin : box.stop])


def _works(subject: Subject, button: int) -> bool:
    """Themes often keep the button, and its class, and change its words."""
    outline = subject.page.outline
    wording = outline.text_of(button) or outline.attr(button, "value") or ""
    meanings = SHOP_WORDS.matcher(subject.page.locale.languages).meanings(wording)
    return not is_disabled(outline, button) and ("buy" in meanings or meanings.isdisjoint(("out_of_stock", "notify")))


def _with_button(
    subject: Subject, box: BuyBox, button: int, declared: Availability | None, *, has_variants: bool
) -> Availability:
    """A button that seems to work, on a page that may yet say that it does not."""
    if declared is OUT:
        notices = read_notices(subject, box, box.stop)
        is_contradicted = notices.sold_out or notices.notify or not box.reaches(button)
        return OUT if is_contradicted and (notices.sold_out or not notices.in_stock) else IN
    if has_variants:
        return IN
    # What follows the button is mostly a message kept ready for when adding to the cart fails.
    outline = subject.page.outline
    reach = outline.stops[button] + _LINE if subject.appearance.is_final else outline.starts[button]
    notices = read_notices(subject, box, min(reach, box.stop))
    plain = (notice.node for notice in notices.sold_out if notice.is_plain)
    is_said = any(
        (node < button or outline.tags[node] != "button") and not _UNSEEN_LABEL.search(outline.label(node))
        for node in plain
    )
    return OUT if is_said and not notices.in_stock else IN


def _is_sold_out(
    subject: Subject, box: BuyBox, notices: Notices, declared: Availability | None, *, is_off: bool
) -> bool:
    """Whether a page with no working button says so."""
    outline = subject.page.outline
    for notice in notices.sold_out:
        if declared is not OUT and any(node < notice.node for node in notices.in_stock):
            break
        control = control_around(outline, notice.node)
        is_near = box.distance(notice.node) < _NEAR
        if control and is_disabled(outline, control):
            return True
        if notice.is_vague and declared is IN and not is_off and not subject.appearance.is_final:
            continue
        if is_near and (is_off or not notices.in_stock):
            return True
        if declared is not IN and (notice.is_plain or notice.names_product or is_off):
            return True
        # Stale markup, and a notice in the button's place.
        if notice.is_plain and not subject.buy_buttons and not notices.in_stock:
            return True
    return False


def _declared(subject: Subject) -> Availability | None:
    """The selected variant's availability; failing that, the product is in stock if any of its variants is."""
    if subject.selected_offer and (selected := declared_availability(subject.selected_offer)):
        return selected
    stated = set()
    for offer in subject.offers:
        stated.add(declared_availability(offer))
        if IN in stated:
            return IN
    return OUT if OUT in stated else None
