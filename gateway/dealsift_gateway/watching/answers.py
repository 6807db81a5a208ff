"""The answer to following a page, or to correcting its price."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from dealsift.store.watches.records import Watch
from dealsift.watch.following import Followed, Preview
from dealsift.watch.recording import Check
from dealsift_core.records import Availability, PageKind
from dealsift_gateway.watching.candidates import WatchCandidate, shown_candidates


@dataclass(frozen=True, slots=True)
class SuppliedPage:
    """What the caller's own HTML shows."""

    kind: PageKind
    name: str | None
    price: Decimal | None
    currency: str | None
    availability: Availability | None
    deal_count: int
    """Of a listing."""

    @classmethod
    def of(cls, seen: Preview) -> Self:
        return cls(seen.kind, seen.name, seen.price, seen.currency, seen.availability, seen.deal_count)


@dataclass(frozen=True, slots=True, kw_only=True)
class FollowedPage:
    watch: Watch
    is_new: bool
    check: Check
    """What the server's own fetch saw."""
    supplied: SuppliedPage | None
    """Null unless `html` was given."""
    server_sees_price: bool
    """Whether the server's fetch found a price, and the same one as `html` shows."""
    candidates: tuple[WatchCandidate, ...]
    """Those of `html` if it was given, or else of the server's page. The likeliest is first."""

    @classmethod
    def of(cls, followed: Followed) -> Self:
        seen = followed.browser
        return cls(
            watch=followed.watch,
            is_new=followed.is_new,
            check=followed.check,
            supplied=SuppliedPage.of(seen) if seen else None,
            server_sees_price=followed.server_sees_price,
            candidates=shown_candidates(seen.candidates if seen else followed.candidates),
        )
