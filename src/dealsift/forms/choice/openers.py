"""The queries that need no products to be known: the user's terms, the form's options and the site's words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from dealsift.forms.choice.facets import Facet, Scope, matching_scope
from dealsift.forms.choice.ledger import Term
from dealsift.forms.choice.return_limit import ReturnLimit
from dealsift.forms.choice.words import starting_words

_OPTION_PATIENCE = 8
_SITE_WORDS = 40
_SITE_WORDS_ONCE_STARTED = 5
# For a site that says nothing of itself. Engines that match parts of words answer a single letter.
_LAST_RESORTS = ("*", "a", "e", "1")


@dataclass(slots=True)
class _Round:
    """Queries of one sort, dropped after `patience` in a row have brought nothing new."""

    terms: list[Term]
    patience: int
    narrows: int | None = None
    """The size of the answer that these would split up. They are not needed if that proves to have been whole."""
    fruitless: int = 0

    def first(self, asked: Collection[Term]) -> Term | None:
        return (
            next((term for term in self.terms if term not in asked), None) if self.fruitless < self.patience else None
        )


class Openers:
    def __init__(self, facets: Sequence[Facet], *, has_box: bool, terms: Sequence[str], site_text: str) -> None:
        self._facets = [facet for facet in facets if facet.options]
        self._has_box = has_box
        self._rounds: list[_Round] = []
        self._round_of: dict[Term, _Round] = {}
        self._words = _Round([], _SITE_WORDS + len(_LAST_RESORTS))
        self._has_tried_words_in_options = False

        wanted = list(dict.fromkeys(filter(None, (" ".join(term.split()) for term in terms))))
        scopes = {term: matching_scope(self._facets, term) for term in wanted}
        self.topic = list(dict.fromkeys(filter(None, scopes.values())))
        """The settings that match the user's terms."""
        self.phrases = frozenset(term for term in wanted if " " in term)
        if wanted and has_box:
            own = [Term(scope, term) for term in wanted for scope in (scopes[term], ())]
            self._add([*own, *(Term(scope, "") for scope in self.topic)])
        elif wanted and self._facets:
            self._add(Term(scope, "") for scope in self.topic or [()])
        elif has_box or self._facets:
            self._add([Term((), "")])
            for facet in self._facets:
                self._add_options((), facet, "")
            words = [*starting_words(site_text)[:_SITE_WORDS], *_LAST_RESORTS] if has_box else []
            self._words.terms = [Term((), word) for word in words]
            self._round_of.update(dict.fromkeys(self._words.terms, self._words))

    def first(self, asked: Collection[Term], limit: ReturnLimit) -> Term | None:
        """The next of those that go before the products' own words."""
        needed = (each for each in self._rounds if each.narrows is None or limit.may_have_cut(each.narrows))
        return next(filter(None, (each.first(asked) for each in needed)), None)

    def last(self, asked: Collection[Term]) -> Term | None:
        """The next of those for when the products' words have run dry, or there are none yet."""
        return self._words.first(asked)

    def observe(self, term: Term, *, count: int, new: int, was_cut: bool) -> None:
        if its_round := self._round_of.get(term):
            its_round.fruitless = 0 if new else its_round.fruitless + 1
        if count:
            self._words.patience = _SITE_WORDS_ONCE_STARTED
        if was_cut and term.scope and not self._has_box:
            later = self._facets[[facet.name for facet in self._facets].index(term.scope[-1][0]) + 1 :]
            for facet in later:
                self._add_options(term.scope, facet, "", narrows=count)
        if count and term.text and not term.scope and not self._has_tried_words_in_options:
            # Where one option must be chosen and a blank search finds nothing, only words can open the others.
            self._has_tried_words_in_options = True
            for facet in self._facets:
                if facet.confines:
                    self._add_options((), facet, term.text)

    def _add_options(self, scope: Scope, facet: Facet, text: str, narrows: int | None = None) -> None:
        terms = (Term((*scope, facet.choice(option)), text) for option in facet.options)
        self._add(terms, _OPTION_PATIENCE, narrows)

    def _add(self, terms: Iterable[Term], patience: int | None = None, narrows: int | None = None) -> None:
        distinct = list(dict.fromkeys(terms))
        self._rounds.append(_Round(distinct, patience or len(distinct), narrows))
        self._round_of.update(dict.fromkeys(distinct, self._rounds[-1]))
