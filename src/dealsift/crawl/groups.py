"""Links that look alike and stand alike. They lead to the same kind of page, so they are ranked together."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple, Self

from dealsift.crawl.events import Link, Role
from dealsift.crawl.learning import Features
from dealsift.crawl.links import is_in_menu
from dealsift.crawl.shapes import section_of

_MENU_TRY = 0.2


class Kind(NamedTuple):
    role: Role
    shape: str
    place: str
    term_weight: float
    depth: int

    @classmethod
    def of(cls, link: Link) -> Self:
        return cls(link.role, link.shape, link.place, link.term_weight, link.depth)


@dataclass(slots=True)
class Trail:
    """A page that was fetched, and the way that led to it."""

    group: "Group"
    parent: "Trail | None"
    credit: float = 0.0


class Waiting(NamedTuple):
    negated_reward: float
    order: int
    link: Link
    parent: Trail | None


class Group:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.heap: list[Waiting] = []
        self.tries = 0
        self.dry_tries = 0
        """Requests since one last led to a new product."""
        role, shape, place, weight, _ = kind
        # A menu's entries differ from each other, so one that fails says little about the rest.
        self._cost_of_a_try = _MENU_TRY if is_in_menu(place) else 1.0
        self.shape_feature = f"{role} shape {shape}"
        self.features: Features = (
            f"{role} section {section_of(shape)} {weight}",
            self.shape_feature,
            f"{role} place {shape} {weight} {place}",
        )

    @property
    def cost(self) -> float:
        """The rank's `c`: requests spent to no purpose, times the clicks that it takes to get to such a link."""
        return (1 + self.dry_tries * self._cost_of_a_try) * max(self.kind.depth, 1)

    def push(self, waiting: Waiting) -> None:
        heapq.heappush(self.heap, waiting)
