"""Events as they are stored. A crawl may outlast an upgrade, so a new field needs a default."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from dealsift.crawl.events import Event


@dataclass(frozen=True, slots=True)
class _Entry:
    events: list[Event]
    version: int = 1


_JSON = TypeAdapter(_Entry)


def write_entry(events: list[Event]) -> str:
    return _JSON.dump_json(_Entry(events)).decode()


def read_entry(text: str) -> list[Event]:
    return _JSON.validate_json(text).events
