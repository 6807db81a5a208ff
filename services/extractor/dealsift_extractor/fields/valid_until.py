"""The day on which the offer ends. A date with no year is not read: analysis has no clock to supply one."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from dealsift_core.locales import Locale
from dealsift_core.markup import items_at, text_at
from dealsift_core.vocabulary import Vocabulary
from dealsift_extractor.fields.labelled import Labelled
from dealsift_extractor.subject import Subject

MONTHS = Vocabulary(Path(__file__).parent.parent / "data/months.ini")

_KEYS = ("pricevaliduntil", "validthrough", "availabilityends")
_YEAR_FIRST = re.compile(r"(20\d\d)[-./年년] ?(\d\d?)[-./月월] ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-./] ?(\d\d?)[-./] ?(?:20)?(\d\d)(?!\d)")
_DAY_AND_YEAR = re.compile(r"(?<!\d)(\d\d?)\D{1,20}(20\d\d)(?!\d)")
_DATE_LENGTH = 40


def read_valid_until(subject: Subject, labelled: Labelled) -> date | None:
    dates = (parse_date(text, subject.page.locale) for text in _stated(subject, labelled))
    return next(filter(None, dates), None)


def _stated(subject: Subject, labelled: Labelled) -> Iterator[str]:
    """The page comes before its markup, which many shops fill with a day a year ahead."""
    for found in labelled.own("until"):
        if not subject.is_hidden(found.node):
            yield subject.page.outline.attr(found.node, "datetime") or found.value
    for offer in [subject.selected_offer] if subject.selected_offer else subject.offers[:2]:
        for item in (offer.item, *items_at(offer.item, "pricespecification")):
            yield from (text for key in _KEYS if (text := text_at(item, key)))


def parse_date(text: str, locale: Locale) -> date | None:
    text = text[:_DATE_LENGTH]
    if match := _YEAR_FIRST.search(text):
        year, month, day = map(int, match.groups())
    elif match := _YEAR_LAST.search(text):
        day, month, year = int(match[1]), int(match[2]), 2000 + int(match[3])
        if month > 12 or (day <= 12 and "." not in match[0] and locale.territories[:1] == ("US",)):
            day, month = month, day
    elif (match := _DAY_AND_YEAR.search(text)) and (months := list(MONTHS.matcher(locale.languages).mentions(text))):
        # The last, as a weekday's short name may be a month's too.
        day, month, year = int(match[1]), int(min(months[-1].meanings)), int(match[2])
    else:
        return None
    try:
        return date(year, month, day)
    except ValueError:
        return None
