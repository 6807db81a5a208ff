"""A generated catalogue, and a ranked search over it that returns a limited number of products."""

import heapq
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product

DEPARTMENTS = 12


@dataclass(frozen=True, slots=True)
class Item:
    number: int
    """Its place among the best sellers."""
    name: str
    description: str
    department: int
    cents: int


class _Zipf:
    """Draws the word of rank r with a chance proportional to 1 / (r + 2.7), as in Mandelbrot's fit to real text."""

    def __init__(self, words: Sequence[str], dice: random.Random) -> None:
        self._words, self._dice = words, dice
        self._weights = list(accumulate(1 / (rank + 2.7) for rank in range(1, len(words) + 1)))

    def draw(self, count: int = 1) -> list[str]:
        return self._dice.choices(self._words, cum_weights=self._weights, k=count)


def _made_up_words(dice: random.Random) -> Iterator[str]:
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    for number in dice.sample(range(len(syllables) ** 3), 60_000):
        yield "".join(syllables[number // len(syllables) ** place % len(syllables)] for place in range(3))


def catalogue(size: int, seed: int) -> list[Item]:
    """Names are a brand, often its product line, one to four attributes, the kind of thing, and often a model code.

    Words go together as in a shop: a department has its own kinds of thing, and favours some brands and attributes.
    """
    dice = random.Random(seed)
    supply = _made_up_words(dice)

    def words(count: int) -> list[str]:
        return [next(supply) for _ in range(max(count, 3))]

    brands, attributes, kinds = words(size // 25), words(size // 3), words(size // 16)
    everyday = _Zipf(words(200), dice)  # Colours, sizes, "for", "with".
    lines = {brand: _Zipf(words(8), dice) for brand in brands}
    department_of = {kind: dice.randrange(DEPARTMENTS) for kind in kinds}
    any_brand, any_attribute, any_kind = (_Zipf(each, dice) for each in (brands, attributes, kinds))
    own_brand = [_Zipf(dice.sample(brands, len(brands) // 8 + 1), dice) for _ in range(DEPARTMENTS)]
    own_attribute = [_Zipf(dice.sample(attributes, len(attributes) // 10 + 1), dice) for _ in range(DEPARTMENTS)]
    prose = _Zipf(dice.sample(every := attributes + words(size // 2), len(every)), dice)

    items = []
    for number in range(size):
        [kind] = any_kind.draw()
        department = department_of[kind]
        [brand] = dice.choice([any_brand, own_brand[department]]).draw()
        name = [brand, *lines[brand].draw(dice.random() < 0.5)]
        for _ in range(dice.randint(1, 4)):
            name += dice.choice([any_attribute, own_attribute[department]]).draw()
        name += [kind, *everyday.draw(dice.randint(0, 4))]
        if dice.random() < 0.5:
            name.append(f"{dice.choice('abcdefgh')}{dice.choice('klmnprst')}{dice.randrange(100, 10_000)}")
        title = " ".join(dict.fromkeys(name)).title()
        length = dice.randint(2, 12)
        description = [*prose.draw(3 * length), *everyday.draw(length), *own_attribute[department].draw(length)]
        items.append(Item(number, title, " ".join(description), department, dice.randrange(199, 50_000)))
    return items


class Search:
    """Ranks by BM25 and then by sales, or by sales alone. A blank search finds nothing."""

    def __init__(
        self, items: Sequence[Item], *, limit: int, by_sales: bool, any_word: bool, in_descriptions: bool
    ) -> None:
        self.items, self._limit, self._by_sales, self._any_word = items, limit, by_sales, any_word
        # A word of the name counts as three of the description.
        bags = [
            Counter(item.name.lower().split() * 3 + (item.description.split() if in_descriptions else []))
            for item in items
        ]
        usual_length = sum(bag.total() for bag in bags) / len(bags)
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for number, bag in enumerate(bags):
            damping = 1.2 * (0.25 + 0.75 * bag.total() / usual_length)
            for word, count in bag.items():
                self._weights[word][number] = count / (count + damping)

    def find(self, text: str, department: int | None = None) -> list[Item]:
        postings = [self._weights.get(word, {}) for word in text.lower().split()]
        if not postings:
            return []
        matches = set(postings[0]).union(*postings) if self._any_word else set(postings[0]).intersection(*postings)
        if department is not None:
            matches = {number for number in matches if self.items[number].department == department}
        scores = dict.fromkeys(matches, 0.0)
        for posting in [] if self._by_sales else postings:
            rarity = math.log(1 + len(self.items) / (len(posting) + 0.5))
            for number in matches.intersection(posting):
                scores[number] -= rarity * posting[number]
        return [
            self.items[number] for _, number in heapq.nsmallest(self._limit, zip(scores.values(), scores, strict=True))
        ]
