"""Whether one query can ask for any of several words, found by trying."""

from collections.abc import Sequence

_JOINERS = (" ", " OR ")
_MOST_WORDS = 10
_STRIKES = 2


class Joining:
    def __init__(self) -> None:
        self._untried = list(_JOINERS)
        self._strikes = 0
        self.most_words = 2
        self._works = False

    @property
    def wants_all_words(self) -> bool:
        """Words with only a space between them narrow a search here."""
        return " " not in self._untried

    def join(self, words: Sequence[str]) -> str:
        return (self._untried[0] if self._untried else " ").join(words)

    def split(self, text: str) -> list[str]:
        return text.split(self._untried[0]) if self._untried else [text]

    def observe(self, asked: int, answered: int, *, was_cut: bool) -> None:
        """Of the words asked together, `answered` brought a product whose name has that word and no other of them."""
        if answered >= max(2, asked / 2):
            self.most_words = self.most_words if self._works else _MOST_WORDS
            self._works, self._strikes = True, 0
        elif self._works:
            self._strikes += not was_cut
            if self._strikes >= _STRIKES:  # The site reads only so many words, or wants most of them to match.
                self.most_words, self._strikes = asked // 2, 0
        else:
            self._strikes += 1
            if self._strikes >= (3 * _STRIKES if was_cut else _STRIKES if answered else 1):
                self._untried, self._strikes = self._untried[1:], 0
                self.most_words = 2 if self._untried else 1
