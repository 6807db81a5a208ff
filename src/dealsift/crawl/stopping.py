"""SmartCrawler's stopping rules, held against fruitless pages only.

Depth counts from the last page that gave a new product, and links of a kind that is still giving are exempt.
"""

from collections import Counter

from dealsift.crawl.events import Role
from dealsift.crawl.groups import Group
from dealsift.crawl.options import CrawlOptions

FRUITLESS_PAGES_A_DEPTH = 100
FORMS_A_DEPTH = 100
_DRY_VARIATIONS = 10
_FAIR_TRIAL = 10
_EXCUSED = 0.2


class StoppingRules:
    def __init__(self, options: CrawlOptions, patience: int) -> None:
        self._max_depth = options.max_depth
        self._patience = patience
        self._page_allowance = max(FRUITLESS_PAGES_A_DEPTH, 2 * patience)
        self._in_a_row = 0.0
        self._by_depth: Counter[int] = Counter()
        self._forms: Counter[int] = Counter()

    @property
    def is_out_of_patience(self) -> bool:
        return self._in_a_row >= self._patience

    def fruitful(self, patience: int) -> None:
        self._in_a_row = 0
        self._patience = patience

    def fruitless(self, depth: int, *, is_excused: bool) -> None:
        self._in_a_row += _EXCUSED if is_excused else 1
        self._by_depth[depth] += not is_excused

    def is_too_deep(self, depth: int) -> bool:
        return depth > self._max_depth

    def allow_unproven(self, group: Group) -> bool:
        if self.is_out_of_patience or self.is_too_deep(group.kind.depth):
            return False
        if group.kind.role is Role.VARIATION:
            return group.dry_tries < _DRY_VARIATIONS
        has_never_paid = _FAIR_TRIAL <= group.tries == group.dry_tries
        return not (has_never_paid and self._by_depth[group.kind.depth] >= self._page_allowance)

    def admit_form(self, depth: int) -> bool:
        self._forms[depth] += 1
        return self._forms[depth] <= FORMS_A_DEPTH
