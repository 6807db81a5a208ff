"""Whether the product can be bought now.

The page outranks its markup. But many pages hold a "sold out" that a linked style sheet hides, so a notice must be
the clearer the more speaks against it, and where the page says both things its markup decides.
"""

from dealsift_core.records import Availability
from dealsift_core.shop_words import SHOP_WORDS
from dealsift_extractor.buttons import control_around, is_disabled
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.stock_flags import availability_in_state, is_classed_sold_out
from dealsift_extractor.fields.stock_notices import Notices, read_notices
from dealsift_extractor.offers import declared_availability
from dealsift_extractor.subject import Subject

IN, OUT = Availability.IN_STOCK, Availability.OUT_OF_STOCK

# In characters of text.
_NEAR = 300
_FARTHEST_BUTTON = 6000


def read_availability(subject: Subject, box: BuyBox, *, has_variants: bool) -> Availability | None:
    declared = _declared(subject)
    shown = (node for node in subject.buy_buttons if box.reaches(node, _FARTHEST_BUTTON) and box.shows(node))
    button, is_off = None, False
    for node in shown:
        if _works(subject, node):
            button = node
            break
        is_off = True
    if button and declared is IN:
        return IN
    if is_classed_sold_out(subject.page, box):
        return OUT
    if button:
        return _with_button(subject, box, button, declared, has_variants=has_variants)
    notices = read_notices(subject, box, box.stop)
    if _is_sold_out(subject, box, notices, declared, is_off=is_off):
        return OUT
    if notices.in_stock:
        return declared or IN
    # A disabled button and an offer to write may both be waiting for a size to be picked.
    if not has_variants and (declared is None or is_off) and _offers_to_write(subject, box, notices):
        return OUT
    # With no price in its text, the page is drawn by scripts, and their state is all there is.
    return declared or (None if box.shows_price else availability_in_state(subject.page))


def _offers_to_write(subject: Subject, box: BuyBox, notices: Notices) -> bool:
    return any(box.distance(node) < _NEAR and control_around(subject.page.outline, node) for node in notices.notify)


def _works(subject: Subject, button: int) -> bool:
    """Themes often keep the button, and its class, and change its words."""
    outline = subject.page.outline
    wording = outline.text_of(button) or outline.attr(button, "value") or ""
    meanings = SHOP_WORDS.matcher(subject.page.locale.languages).meanings(wording)
    return not is_disabled(outline, button) and ("buy" in meanings or meanings.isdisjoint(("out_of_stock", "notify")))


def _with_button(
    subject: Subject, box: BuyBox, button: int, declared: Availability | None, *, has_variants: bool
) -> Availability:
    """A button that seems to work, where markup does not say that it does."""
    if declared is OUT:
        notices = read_notices(subject, box, box.stop)
        is_contradicted = notices.sold_out or notices.notify or not box.reaches(button)
        return OUT if is_contradicted and (notices.sold_out or not notices.in_stock) else IN
    if has_variants:
        return IN
    # What follows the button is mostly a message kept ready for when adding to the cart fails.
    notices = read_notices(subject, box, min(subject.page.outline.starts[button], box.stop))
    return OUT if not notices.in_stock and any(notice.is_plain for notice in notices.sold_out) else IN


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
        if (control and is_disabled(outline, control)) or (is_near and (is_off or not notices.in_stock)):
            return True
        if declared is not IN and (notice.is_plain or notice.names_product or is_off):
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
