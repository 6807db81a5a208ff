"""SmartCrawler's rank, r = (1 - w)·δ + w·ε/c, with every term from 0 to 1."""

import math
from collections import Counter
from collections.abc import Sequence

from dealsift.crawl.events import Link
from dealsift.crawl.wording import address_words, words


def rank(*, new_documents: float, reward: float, cost: float, weight: float) -> float:
    return (1 - weight) * new_documents + weight * reward / cost


class Topic:
    """The user's terms, or, without any, the names of the products found so far."""

    def __init__(self, queries: Sequence[str]) -> None:
        self._counts: Counter[str] = Counter()
        self._squares = 0
        self._is_given = False
        for query in queries:
            self.learn(query)
        self._is_given = bool(queries)

    def learn(self, name: str) -> None:
        if not self._is_given:
            for word in _stems(words(name)):
                self._squares += 2 * self._counts[word] + 1
                self._counts[word] += 1

    def reward(self, link: Link, outward_share: float) -> float:
        """ε: the link's term weight, its page's links to other sites, and its cosine similarity to the topic."""
        return (link.term_weight + outward_share + self._similarity(link)) / 3

    def _similarity(self, link: Link) -> float:
        said = self._squares and _stems([*address_words(link.url.split("/", 3)[3]), *words(link.text)])
        return sum(self._counts[word] for word in said) / math.sqrt(len(said) * self._squares) if said else 0.0


def _stems(said: list[str]) -> set[str]:
    return {word.removesuffix("s") for word in said}
