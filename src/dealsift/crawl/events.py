"""What one request taught. A crawl's state is the sum of these, so they are all that its journal holds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dealsift_core.records import Obstacle


class Role(StrEnum):
    """What a link is to the crawl."""

    SEED = "seed"
    SITEMAP = "sitemap"
    NEXT_PAGE = "next"
    PLAIN = "plain"
    VARIATION = "variation"
    """A filter, a sort order or a calendar's page: one of very many views of the same things."""
    KNOWN_PRODUCT = "known"
    SEARCH = "search"


class Link(NamedTuple):
    url: str
    key: str
    """The same for every spelling of the address."""
    role: Role = Role.PLAIN
    shape: str = ""
    place: str = ""
    """Where it stood on its page."""
    text: str = ""
    term_weight: float = 0.5
    depth: int = 0


class Found(NamedTuple):
    """A product, in as few words as steering needs."""

    address: str
    """Its own page, without whatever says how the visitor came. Empty if it has none."""
    text: str
    shape: str

    @property
    def identity(self) -> str:
        return f"{self.address} {self.text}"


class Purpose(StrEnum):
    """Why a search made a request."""

    FORM = "form"
    SUBMIT = "submit"
    MORE = "more"
    RESTORE = "restore"


class SearchStep(NamedTuple):
    form_key: str
    purpose: Purpose
    query: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings:
    url: str
    """After redirects."""
    is_detail: bool = False
    obstacle: Obstacle | None = None
    products: tuple[Found, ...] = ()
    links: tuple[Link, ...] = ()
    next_page: Link | None = None
    other_sites: tuple[str, ...] = ()
    outward_share: float = 0.0
    forms: tuple[str, ...] = ()
    """The searchable ones, as JSON."""
    site_text: str = ""


@dataclass(frozen=True, slots=True)
class Failure:
    code: str
    message: str
    was_sent: bool = True
    is_transient: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    site: str
    link: Link
    search: SearchStep | None = None
    outcomes: tuple[str, ...] = ()
    """One for each try."""
    findings: Findings | None = None
    failure: Failure | None = None
