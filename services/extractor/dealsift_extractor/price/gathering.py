"""Every amount that could be the main price, with the rules that discard it."""

from decimal import Decimal
from itertools import groupby, islice

from dealsift_core.amounts import in_price_element, is_price_label
from dealsift_extractor.cues import CUES
from dealsift_extractor.former_prices import mark_former_prices
from dealsift_extractor.fragments import Fragment, plain_fragment, read_fragments
from dealsift_extractor.price.labels import own_label_meanings
from dealsift_extractor.price.unprinted import attribute_fragments, markup_fragment, script_fragments
from dealsift_extractor.rules import choices, ownership, semantic, syntactic, threshold
from dealsift_extractor.subject import Subject

# Where the page shows markup's price only as one of these, the markup is what is wrong.
_OVERRULING = frozenset({"struck", "regular", "before_tax", "member", "used", "unit"})
_NEAR_HEADING = 1500
_FEW_WORDS = 30
_MAX_OTHER_OFFERS = 20


def gather(subject: Subject) -> list[Fragment]:
    page = subject.page
    fragments = _printed_fragments(subject)
    _apply_rules(fragments, subject)
    if free := _free_fragment(subject):
        for fragment in fragments:
            fragment.discarded_by.append("add_on")
        threshold.discard_out_of_bounds([free], page.hints)
        return [*fragments, free]
    unprinted = []
    if offer := subject.lead_offer:
        unprinted.append(_checked_against_page(markup_fragment(offer), fragments))
    # Searching scripts is slow and their numbers are the weakest evidence, so they are the last resort.
    if not (offer and offer.price) and not any(_is_likely(fragment, subject) for fragment in fragments):
        _readmit(fragments, subject)
        unprinted += attribute_fragments(subject) + script_fragments(subject)
    if unprinted and not any(_is_likely(fragment, subject) for fragment in fragments) and _is_withheld(subject):
        for fragment in unprinted:
            fragment.discarded_by.append("on_request")
    threshold.discard_zero(unprinted)
    threshold.discard_out_of_bounds(unprinted, page.hints)
    return fragments + unprinted + _other_offers(subject)


def _apply_rules(fragments: list[Fragment], subject: Subject) -> None:
    page, outline = subject.page, subject.page.outline
    for fragment in fragments:
        if not fragment.discarded_by and "before_tax" in own_label_meanings(outline, fragment):
            fragment.cues |= {"before_tax"}
    ownership.discard_masthead(fragments, subject)
    choices.discard_extras(fragments, outline)
    choices.discard_other_variants(fragments, subject)
    syntactic.discard_struck(fragments)
    syntactic.discard_hidden(fragments, outline, subject.heading)
    semantic.discard_other_sums(fragments)
    threshold.discard_zero(fragments)
    mark_former_prices(page, fragments, {offer.price for offer in subject.offers})
    semantic.discard_other_terms(fragments)
    # Only now: a bound that removes the price must not promote the net or the member's price in its place.
    threshold.discard_out_of_bounds(fragments, page.hints)
    choices.discard_bulk(fragments, outline)
    ownership.discard_repeated(fragments, subject)


def _other_offers(subject: Subject) -> list[Fragment]:
    """Markup's other prices do not compete, but whoever reads the candidates should see them."""
    lead = subject.lead_offer
    by_price = {offer.price: offer for offer in subject.offers if lead and offer.price and offer.price != lead.price}
    fragments = [markup_fragment(offer) for offer in islice(by_price.values(), _MAX_OTHER_OFFERS)]
    for fragment in fragments:
        fragment.discarded_by.append("other_variant")
    return fragments


def _printed_fragments(subject: Subject) -> list[Fragment]:
    """Most of a page's amounts are other products', and the words and styles around those are not worth reading."""
    page, fragments = subject.page, []
    for is_foreign, amounts in groupby(page.amounts, key=lambda amount: subject.is_foreign(amount.node)):
        if is_foreign:
            fragments += [plain_fragment(page, amount, "other_product") for amount in amounts]
        else:
            fragments += read_fragments(page, list(amounts), subject.appearance)
    return fragments


def _readmit(fragments: list[Fragment], subject: Subject) -> None:
    """With no other price on show, a hidden one may be revealed by a script, and a monthly one be a subscription's."""
    outline = subject.page.outline
    for fragment in fragments:
        is_hidden = fragment.discarded_by == ["hidden"] and fragment.sign
        is_periodic = fragment.discarded_by == ["instalment"] and outline.text[fragment.start - 1] in "\t\n"
        if is_hidden or (is_periodic and in_price_element(outline, fragment.start)):
            fragment.discarded_by.clear()


def _is_withheld(subject: Subject) -> bool:
    """Shop software wants a number for every product, so markup holds one even where the page says to ask."""
    outline = subject.page.outline
    start = outline.stops[subject.heading] if subject.heading is not None else 0
    found = CUES.matcher(subject.page.locale.languages, ".alone").mentions(outline.text[start : start + _NEAR_HEADING])
    nodes = (outline.owner_at(start + mention.start) for mention in found if "on_request" in mention.meanings)
    return any(not subject.is_hidden(node) and not subject.is_foreign(node) for node in nodes)


def _free_fragment(subject: Subject) -> Fragment | None:
    """Zero in markup mostly means "not known". It is the price only where the first price element says "free"."""
    if not subject.lead_offer or subject.lead_offer.price:
        return None
    outline, free = subject.page.outline, CUES.matcher(subject.page.locale.languages, ".alone")
    for node in range(subject.heading or 0, len(outline.tags)):
        if 0 < outline.text_length(node) < _FEW_WORDS and is_price_label(outline.label(node)):
            if subject.is_hidden(node) or subject.is_foreign(node):
                continue
            text = outline.text_of(node)
            if not any(found == (0, len(text), frozenset({"free"})) for found in free.mentions(text)):
                return None
            return Fragment(Decimal(0), text, node=node, start=outline.starts[node], stop=outline.stops[node] - 1)
    return None


def _checked_against_page(stated: Fragment, fragments: list[Fragment]) -> Fragment:
    printed = [
        fragment
        for fragment in fragments
        if fragment.value == stated.value and not {"other_product", "hidden", "masthead"} & set(fragment.discarded_by)
    ]
    if printed and all(_OVERRULING.intersection(fragment.discarded_by) for fragment in printed):
        stated.discarded_by += [rule for rule in printed[0].discarded_by if rule in _OVERRULING]
    return stated


def _is_likely(fragment: Fragment, subject: Subject) -> bool:
    outline = subject.page.outline
    if fragment.discarded_by or outline.text_length(fragment.node or 0) > fragment.stop - fragment.start + _FEW_WORDS:
        return False
    if subject.heading is not None and -200 < fragment.start - outline.starts[subject.heading] < _NEAR_HEADING:
        return True
    return any(0 <= outline.starts[button] - fragment.stop < _FEW_WORDS for button in subject.buy_buttons)
