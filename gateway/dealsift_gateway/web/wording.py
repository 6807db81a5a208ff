"""Times and messages, as a page says them."""

from datetime import date, datetime, timedelta

from dealsift.store.tables import now

_UNITS = (("year", 365 * 86_400), ("month", 30 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60))


def sentence(message: object) -> str:
    """An error's message, which is written to follow a colon, standing alone. A host or a code keeps its case."""
    text = str(message).strip()
    if text.partition(" ")[0].rstrip(":,").replace("'", "").isalpha():
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else f"{text}."


def relative(moment: datetime) -> str:
    seconds = (now() - moment).total_seconds()
    for unit, length in _UNITS:
        if abs(seconds) >= length:
            span = _counted(round(abs(seconds) / length), unit)
            return f"{span} ago" if seconds > 0 else f"in {span}"
    return "just now" if seconds >= 0 else "in a moment"


def interval(span: timedelta) -> str:
    """What follows "every"."""
    seconds = round(span.total_seconds())
    unit, length = next((each for each in _UNITS[2:] if seconds % each[1] == 0), ("second", 1))
    return _counted(seconds // length, unit).removeprefix("1 ")


def day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
