"""What the full-text index holds of a deal: its words, and its filters' values as words that no text can give."""

import zlib
from dataclasses import dataclass

from dealsift.store.deals.records import Deal
from dealsift.store.deals.words import stored_words

_MAX_WORDS = 2000


@dataclass(frozen=True, slots=True)
class SearchFields:
    terms: str
    """Each has a space on both sides."""
    name_order: int
    """Higher for a shorter name, of which a query's words are a larger part."""
    price_order: float | None
    discount_order: float


def search_fields(account_id: int, deal: Deal) -> SearchFields:
    named = stored_words(f"{deal.name or ''} {deal.brand or ''}")[:_MAX_WORDS]
    details = [deal.sku or "", deal.gtin or "", *(f"{each.name} {each.value}" for each in deal.properties)]
    others = list(dict.fromkeys([*named, *stored_words(" ".join(details))]))[len(named) : _MAX_WORDS]
    facets = facet_terms(str(account_id), deal.site, deal.currency, deal.availability)
    return SearchFields(
        terms=" ".join(["", *named, *map(detail_term, others), *facets, ""]),
        name_order=-len(named),
        price_order=None if deal.price is None else float(deal.price),
        discount_order=float(deal.discount_percent or 0),
    )


def detail_term(word: str) -> str:
    """The term of a word that is in a deal's details and not in its name."""
    return f"_{word}"


def facet_terms(*values: str | None) -> list[str]:
    """These only narrow a search, which then checks the columns, so two values may share a term."""
    return [f"__{zlib.crc32(value.encode()):x}" for value in values if value]
