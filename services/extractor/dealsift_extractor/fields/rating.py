"""What buyers make of the product, on average."""

import re

from dealsift_core.markup import Item, items_at, text_at
from dealsift_core.records import Rating
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.declared import declared_items
from dealsift_extractor.subject import Subject

_SCORE = re.compile(r"\d{1,3}(?:[.,]\d{1,20})?")
_COUNT = re.compile(r"\d{1,3}(?:[., ]\d{3}){1,2}|\d{1,9}")
_OUT_OF_FIVE = re.compile(r"(?<![\d.,/])([0-5](?:[.,]\d\d?)?)\s?(?:/|out of|[^\W\d]{1,3})\s?5(?:[.,]0+)?(?![\d/])")
_BRACKETED_COUNT = re.compile(rf"[^\d(]{{0,20}}\(\s?({_COUNT.pattern})[^\d)]{{0,20}}\)")
_RATING_LABEL = re.compile(r"rating|stars?\b|review|score")
_STARS = 5.0
_NEAR = 400


def read_rating(subject: Subject, box: BuyBox) -> Rating | None:
    declared = (_declared(rating) for item in declared_items(subject) for rating in items_at(item, "aggregaterating"))
    return next(filter(None, declared), None) or _shown(subject, box)


def _declared(rating: Item) -> Rating | None:
    value, best = _score(text_at(rating, "ratingvalue")), _score(text_at(rating, "bestrating"))
    count = _count(text_at(rating, "ratingcount")) or _count(text_at(rating, "reviewcount"))
    if not value or (best and value > best):
        return None
    # schema.org's scale is five unless it is stated.
    return Rating(value, best or (_STARS if value <= _STARS else None), count)


def _shown(subject: Subject, box: BuyBox) -> Rating | None:
    """A score such as "4.5 out of 5" beside the name. Its element must say that it is one: "1 / 5" counts pictures."""
    outline = subject.page.outline
    for match in _OUT_OF_FIVE.finditer(outline.text, box.origin, box.origin + _NEAR):
        node = outline.owner_at(match.start())
        labels = f"{outline.label(node)} {outline.label(max(outline.parents[node], 0))}"
        value = _score(match[1])
        if value and value <= _STARS and _RATING_LABEL.search(labels) and not subject.is_foreign(node):
            count = _BRACKETED_COUNT.match(outline.text, match.end())
            return Rating(value, _STARS, _count(count[1]) if count else None)
    return None


def _score(text: str | None) -> float | None:
    match = _SCORE.search(text or "")
    return round(float(match[0].replace(",", ".")), 2) if match else None


def _count(text: str | None) -> int | None:
    match = _COUNT.search(text or "")
    return int("".join(filter(str.isdecimal, match[0]))) if match else None
