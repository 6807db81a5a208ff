"""One site's links that wait, the best first."""

import heapq
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from dealsift.crawl.events import Link, Role
from dealsift.crawl.groups import Group, Kind, Trail, Waiting
from dealsift.crawl.learning import Learner
from dealsift.crawl.links import ARTICLE
from dealsift.crawl.options import CrawlOptions
from dealsift.crawl.ranking import rank
from dealsift.crawl.stopping import StoppingRules

AFTER_NEW_PRODUCTS = "after new products"
"""The place of a next page whose listing is still giving."""
WORTHWHILE = 0.02

_PRIORS = {Role.NEXT_PAGE: 0.6, Role.VARIATION: 0.03, Role.KNOWN_PRODUCT: 0.01}
_PLAIN_PRIOR = 0.3
_PRODUCT_PRIOR = 0.25
_PRODUCT_TRIALS = 5
_DETAILS_GAIN = 0.1
_CREDIT_PASSED_UP = 0.5
_GENERATIONS = 3
_SHORTLIST = 16
_DRY_SITEMAPS = 200
_SITEMAP_DEPTH = 3
_SPARE_LINKS = 100_000


class Choice(NamedTuple):
    rank: float
    expected_gain: float
    group: Group


class Frontier:
    def __init__(self, options: CrawlOptions, learner: Learner, rules: StoppingRules) -> None:
        self.product_shapes: set[str] = set()
        self.overflowed = False
        self._options = options
        self._learner = learner
        self._rules = rules
        self._waiting: dict[str, Waiting] = {}
        self._taken: set[str] = set()
        self._groups: dict[Kind, Group] = {}
        self._shortlist: dict[Group, None] = {}
        self._choices_left = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def wants(self, link: Link) -> bool:
        """Whether it is new, or waits already but is now known to be nearer or to be a next page."""
        if earlier := self._waiting.get(link.key):
            if link.role is Role.NEXT_PAGE:
                return earlier.link.role is not Role.SEED and earlier.link.place != AFTER_NEW_PRODUCTS
            return link.depth < earlier.link.depth and earlier.link.role is not Role.NEXT_PAGE
        return link.key not in self._taken

    def add(self, link: Link, reward: float, parent: Trail | None) -> None:
        if len(self._waiting) >= self._options.max_pages + _SPARE_LINKS and link.role is not Role.NEXT_PAGE:
            self.overflowed |= link.role is not Role.KNOWN_PRODUCT
            return
        # Equals are taken in a scattered order, so that the first few are a fair sample of their group.
        waiting = Waiting(-reward, crc32(link.key.partition("/")[2].encode()), link, parent)
        earlier = self._waiting.get(link.key)
        if earlier is None or earlier.link != link:
            self._waiting[link.key] = waiting
            group = self._group(link)
            group.push(waiting)
            self._shortlist[group] = None

    def best(self) -> Choice | None:
        """Ranking every group for every request would be slow, so between rankings only the best few are compared."""
        self._choices_left -= 1
        choices = list(self._choices(self._shortlist)) if self._choices_left > 0 else []
        if not choices:
            choices = list(self._choices(self._groups.values()))
            self._choices_left = len(self._groups) // _SHORTLIST
        choices = heapq.nlargest(_SHORTLIST, choices, key=lambda choice: choice.rank)
        self._shortlist = dict.fromkeys(choice.group for choice in choices)
        return choices[0] if choices else None

    def withdraw(self, group: Group) -> Waiting:
        """The best link of a group that `best` has just named."""
        return self._waiting.pop(heapq.heappop(group.heap).link.key)

    def begin(self, link: Link, parent: Trail | None = None) -> Trail:
        waiting = self._waiting.get(link.key)
        self.mark_fetched(link.key)
        group = self._group(link)
        group.tries += 1
        group.dry_tries += 1
        self._learner.visited(group.features)
        return Trail(group, waiting.parent if waiting else parent)

    def mark_fetched(self, key: str) -> None:
        self._waiting.pop(key, None)
        self._taken.add(key)

    def credit(self, trail: Trail | None, gain: float) -> None:
        """A page that leads to products earns a share, so that pages of categories are learnt too."""
        for _ in range(1 + _GENERATIONS):
            if trail is None or gain <= trail.credit:
                return
            self._learner.reward(trail.group.features, gain - trail.credit)
            trail.credit, trail.group.dry_tries = gain, 0
            self._shortlist[trail.group] = None
            trail, gain = trail.parent, gain * _CREDIT_PASSED_UP

    def waiting_links(self) -> Iterator[Link]:
        return (waiting.link for waiting in self._waiting.values())

    def _group(self, link: Link) -> Group:
        kind = Kind.of(link)
        return self._groups.get(kind) or self._groups.setdefault(kind, Group(kind))

    def _choices(self, groups: Iterable[Group]) -> Iterator[Choice]:
        for group in groups:
            heap = group.heap
            while heap and self._waiting.get(heap[0].link.key) is not heap[0]:
                heapq.heappop(heap)
            if heap and (self._is_proven(group) or self._rules.allow_unproven(group)):
                gain, weight = self._expected_gain(group), self._options.reward_weight
                score = rank(new_documents=gain, reward=-heap[0].negated_reward, cost=group.cost, weight=weight)
                yield Choice(score + (group.kind.role is Role.SEED), gain, group)

    def _expected_gain(self, group: Group) -> float:
        """δ."""
        role, _, place, term_weight, depth = group.kind
        if role is Role.SEED or place == AFTER_NEW_PRODUCTS:
            return max(_PRODUCT_PRIOR, self._learner.expected_gain(group.features, 1.0))
        if role is Role.SITEMAP:
            return _PRODUCT_PRIOR * (0.5 + term_weight) / (1 + group.dry_tries / 10)
        if role is Role.KNOWN_PRODUCT and self._options.details:
            return _DETAILS_GAIN
        prior = _PRIORS.get(role) or _PLAIN_PRIOR * (0.2 + term_weight) / max(depth, 1)
        if place.startswith(ARTICLE):
            prior /= 2
        if self._looks_like_products(group):
            return max(_PRODUCT_PRIOR / 2, self._learner.expected_gain(group.features, prior))
        return self._learner.expected_gain(group.features, prior)

    def _is_proven(self, group: Group) -> bool:
        role = group.kind.role
        if role is Role.SEED or group.kind.place == AFTER_NEW_PRODUCTS or self._looks_like_products(group):
            return True
        if role is Role.SITEMAP:
            return group.dry_tries < _DRY_SITEMAPS and group.kind.depth <= _SITEMAP_DEPTH
        if role is Role.KNOWN_PRODUCT and self._options.details:
            return True
        feature = group.shape_feature if group.tries == 0 and role is Role.PLAIN else group.features[-1]
        return self._learner.proven_gain(feature) >= WORTHWHILE

    def _looks_like_products(self, group: Group) -> bool:
        role, shape, _, _, depth = group.kind
        if role is not Role.PLAIN or group.dry_tries >= _PRODUCT_TRIALS:
            return False
        return shape in self.product_shapes and not self._rules.is_too_deep(depth - 1)
