"""Whether the product can be bought now."""

from dataclasses import dataclass, field
from pathlib import Path

from dealsift_core.markup import MarkedOffer, text_at
from dealsift_core.records import Availability
from dealsift_core.shop_words import SHOP_WORDS_PATH
from dealsift_core.vocabulary import Mention, Vocabulary
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.buy_buttons import find_buy_buttons, is_disabled
from dealsift_extractor.fields.stock_notices import Notice, find_notices, find_unworded_notices
from dealsift_extractor.subject import Subject

STOCK_WORDS = Vocabulary(SHOP_WORDS_PATH, Path(__file__).parent.parent / "data/stock_words.ini")

IN, OUT = Availability.IN_STOCK, Availability.OUT_OF_STOCK

# What can be ordered counts as in stock, as its buy button would.
_DECLARED = {
    **dict.fromkeys(
        ("instock", "limitedavailability", "onlineonly", "instoreonly", "preorder", "presale", "backorder"), IN
    ),
    **dict.fromkeys(("madetoorder", "available", "availablefororder", "true"), IN),
    **dict.fromkeys(("outofstock", "soldout", "discontinued", "reserved", "oos", "unavailable", "false"), OUT),
}
_NEAR = 300


@dataclass(slots=True)
class Signs:
    """What the page shows of this product's stock, in page order."""

    buy: list[int] = field(default_factory=list)
    disabled_buy: list[int] = field(default_factory=list)
    in_stock: list[Notice] = field(default_factory=list)
    out_of_stock: list[Notice] = field(default_factory=list)
    notify: list[Notice] = field(default_factory=list)


def read_availability(subject: Subject, box: BuyBox) -> Availability | None:
    """The page outranks its markup. Where the page says both things, a style sheet hides one, and markup decides."""
    signs = _read_signs(subject, box)
    declared = _declared(subject)
    if signs.out_of_stock:
        return _weigh_sold_out(box, signs, declared)
    if declared is OUT:
        return IN if signs.buy and (signs.in_stock or not signs.notify) else OUT
    if signs.buy or signs.in_stock:
        return IN
    # A button that is only disabled may be waiting for a size to be picked.
    is_awaited = any(box.distance(notice.node) < _NEAR for notice in signs.notify)
    return OUT if is_awaited and (declared is None or signs.disabled_buy) else declared


def _weigh_sold_out(box: BuyBox, signs: Signs, declared: Availability | None) -> Availability:
    notices = signs.out_of_stock
    if signs.in_stock and (signs.buy or signs.in_stock[0].node < notices[0].node):
        return declared or IN
    if signs.buy:
        first = notices[0]
        return declared or (OUT if first.is_plain and first.node < signs.buy[0] and len(notices) <= 2 else IN)
    is_clear = signs.disabled_buy or any(notice.is_plain or box.distance(notice.node) < _NEAR for notice in notices)
    return OUT if is_clear else declared or OUT


def _read_signs(subject: Subject, box: BuyBox) -> Signs:
    outline = subject.page.outline
    matcher = STOCK_WORDS.matcher(subject.page.locale.languages)
    found = matcher.mentions(outline.text[box.start : box.stop])
    mentions = [Mention(start + box.start, stop + box.start, meanings) for start, stop, meanings in found]
    signs = Signs()
    for node in find_buy_buttons(outline, box, matcher, mentions):
        (signs.disabled_buy if is_disabled(outline, node) else signs.buy).append(node)
    notices = list(find_notices(subject, box, mentions))
    if not signs.buy and not notices:
        notices += find_unworded_notices(subject, box, matcher)
    for notice in notices:
        getattr(signs, notice.meaning).append(notice)
    return signs


def declared_availability(offer: MarkedOffer) -> Availability | None:
    stated = (text_at(offer.item, "availability") or "").rstrip("/").rpartition("/")[2].rpartition(":")[2]
    return _DECLARED.get("".join(filter(str.isalpha, stated.lower())))


def _declared(subject: Subject) -> Availability | None:
    """The selected variant's availability; failing that, the product is in stock if any of its variants is."""
    if subject.selected_offer and (selected := declared_availability(subject.selected_offer)):
        return selected
    stated = set(map(declared_availability, subject.offers))
    return IN if IN in stated else OUT if OUT in stated else None
