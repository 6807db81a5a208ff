"""Every amount that could be the main price, with the rules that discard it."""

from dealsift_extractor.fragments import Fragment, read_fragments
from dealsift_extractor.price.unprinted import attribute_fragments, markup_fragment, script_fragments
from dealsift_extractor.rules import discard, threshold
from dealsift_extractor.rules.ownership import discard_other_products, discard_repeated
from dealsift_extractor.subject import Subject

# Where the page shows markup's price only as one of these, the markup is what is wrong.
_OVERRULING = frozenset({"struck", "regular", "before_tax", "member", "used", "unit"})
_NEAR_HEADING = 1500


def gather(subject: Subject) -> list[Fragment]:
    page = subject.page
    fragments = read_fragments(page, page.amounts, subject.appearance)
    discard_other_products(fragments, subject)
    discard(page, fragments, anchor=subject.heading)
    discard_repeated(fragments, subject)
    unprinted = []
    if offer := subject.lead_offer:
        unprinted.append(_checked_against_page(markup_fragment(offer), fragments))
    # Searching scripts is slow and their numbers are the weakest evidence, so they are the last resort.
    if not (offer and offer.price) and not any(_is_likely(fragment, subject) for fragment in fragments):
        unprinted += attribute_fragments(subject) + script_fragments(subject)
    threshold.discard_zero(unprinted)
    threshold.discard_out_of_bounds(unprinted, page.hints)
    return fragments + unprinted


def _checked_against_page(stated: Fragment, fragments: list[Fragment]) -> Fragment:
    printed = [
        fragment
        for fragment in fragments
        if fragment.value == stated.value and not {"other_product", "hidden"} & set(fragment.discarded_by)
    ]
    if printed and all(_OVERRULING.intersection(fragment.discarded_by) for fragment in printed):
        stated.discarded_by += [rule for rule in printed[0].discarded_by if rule in _OVERRULING]
    return stated


def _is_likely(fragment: Fragment, subject: Subject) -> bool:
    if fragment.discarded_by or subject.heading is None:
        return False
    return -200 < fragment.start - subject.page.outline.starts[subject.heading] < _NEAR_HEADING
