"""Rules that only a detail page needs: on a listing, a card holds one product's amounts and no others."""

from collections import defaultdict
from decimal import Decimal

from dealsift_extractor.fragments import Fragment
from dealsift_extractor.subject import Subject

_REPEATS = 4


def discard_other_variants(fragments: list[Fragment], subject: Subject) -> None:
    """Amounts of the variants that are not selected.

    Many shops send the default variant's price whatever the address asks for, and leave the change to a script.
    """
    outline, asked = subject.page.outline, subject.addressed_offer
    others: set[Decimal | None] = set()
    if asked and asked.price and not any(fragment.value == asked.price and fragment.struck for fragment in fragments):
        others = {offer.price for offer in subject.offers if offer.item.keys() & {"url", "sku"}} - {asked.price}
    options = {fragment: fragment.node or 0 for fragment in fragments if outline.tags[fragment.node or 0] == "option"}
    picks = {outline.parents[node]: node for node in options.values() if outline.attr(node, "selected") is not None}
    for fragment in fragments:
        option = options.get(fragment)
        is_unpicked = option is not None and picks.get(outline.parents[option], option) != option
        if is_unpicked or (fragment.value in others and not fragment.struck):
            fragment.discarded_by.append("other_variant")


def discard_repeated(fragments: list[Fragment], subject: Subject) -> None:
    """The frequency rule: one start tag around many values is a list, of which only the first may be ours.

    Values are counted, not tags, since a page may show its price three times.
    """
    outline = subject.page.outline
    heading_start = outline.starts[subject.heading or 0]
    stated = {offer.price for offer in subject.offers}
    by_start_tag = defaultdict(list)
    for fragment in fragments:
        if fragment.node is not None and not fragment.discarded_by:
            holders = (fragment.node, max(outline.parents[fragment.node], 0))
            by_start_tag[tuple((outline.tags[node], outline.label(node)) for node in holders)].append(fragment)
    for alike in by_start_tag.values():
        if len({fragment.value for fragment in alike}) >= _REPEATS:
            first = next((fragment.value for fragment in alike if fragment.start >= heading_start), None)
            for fragment in alike:
                if fragment.value != first and fragment.value not in stated:
                    fragment.discarded_by.append("repeated")
