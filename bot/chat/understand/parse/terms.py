"""A message as a row of terms, which no longer depend on its language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from bot.chat.understand.parse.tokens import Token, as_typed
from engine.places import Place
from storage.gazetteer.regions import Region

CLAUSE_ENDS = ("pause", "question", "but")
_PADDING = ("filler", "pause", "please", "ok", "but", "and", "me")
_LEAVE_OUT_SUBJECTS = ("es", "fr", "pt")
_ASK_AT_THE_END = ("ja", "zh")


@dataclass(frozen=True, slots=True)
class Term:
    """A stretch of a message with one meaning."""

    tokens: tuple[Token, ...]
    tags: frozenset[str] = frozenset()
    """Cues such as ``remove``, and values such as ``theme.beaches``."""
    places: tuple[Place, ...] = ()
    """What it may name, likeliest first. Several make it unclear."""
    region: Region | None = None
    number: float = 0
    roles: frozenset[str] = frozenset()
    """What the words around it make of it, such as ``from`` or ``not``."""
    is_sight: bool = False
    """Whether it names only something in its place, as the Colosseum is in Rome."""

    @property
    def typed(self) -> str:
        """Its words as they were typed."""
        return as_typed(self.tokens)

    @property
    def words(self) -> tuple[str, ...]:
        """Its words, folded."""
        return tuple(token.text for token in self.tokens)

    @property
    def is_name(self) -> bool:
        """Whether it names a place or a region."""
        return bool(self.places or self.region)

    @property
    def is_unknown(self) -> bool:
        """Whether nothing is known about it."""
        return not (self.tags or self.is_name)

    @property
    def is_unspaced_noun(self) -> bool:
        """Whether it is several Chinese characters or katakana, rather than grammar."""
        is_unspaced = len(self.tokens) > 1 and self.tokens[0].kind == "character"
        return is_unspaced and not any("ぁ" <= word <= "ゖ" for word in self.words)

    @property
    def is_unclear(self) -> bool:
        """Whether the traveller has to be asked which place it names."""
        return len(self.places) > 1 or (bool(self.places) and self.has("guess"))

    def has(self, *tags: str) -> bool:
        """Say whether it has any of these tags."""
        return not self.tags.isdisjoint(tags)

    def plays(self, *roles: str) -> bool:
        """Say whether it has any of these roles."""
        return not self.roles.isdisjoint(roles)

    def values(self, *sections: str) -> list[str]:
        """Return the values of its tags in these sections: ``beaches`` for ``theme``."""
        split = (tag.partition(".") for tag in sorted(self.tags))
        return [value for section, _, value in split if value and section in sections]


def merged(terms: Sequence[Term], *tags: str, number: float = 0) -> Term:
    """Make one term of neighbours."""
    tokens = tuple(token for term in terms for token in term.tokens)
    return Term(tokens, frozenset(tags), number=number)


def clauses_of(terms: Sequence[Term]) -> list[list[Term]]:
    """Cut at punctuation and at words such as "but", which belong to no clause."""
    groups = groupby(terms, lambda term: term.has(*CLAUSE_ENDS))
    return [list(group) for is_an_end, group in groups if not is_an_end]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A whole message."""

    text: str
    terms: tuple[Term, ...]
    language: str
    """The language in which it was read."""
    is_language_sure: bool = False

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    @property
    def asks_whether(self) -> bool:
        """Whether it has the form of a question that yes or no would answer."""
        spoken = [t for t in self.terms if not t.has("ok", "and", "filler", *CLAUSE_ENDS)]
        verbs = spoken[:1] + spoken[-1:] * (self.language in _ASK_AT_THE_END)
        return any(term.has("is_it", "whether") for term in verbs)

    @property
    def may_be_a_statement(self) -> bool:
        """Whether a verb at its start says nothing, as in ``son 10 días``."""
        return self.language in _LEAVE_OUT_SUBJECTS and not self.has("question", "enough")

    def has(self, *tags: str) -> bool:
        """Say whether any term has any of these tags."""
        return any(term.has(*tags) for term in self.terms)

    def says_only(self, *tags: str, besides: Sequence[Term] = ()) -> bool:
        """Say whether every term but these has one of the tags, or is mere padding."""
        return all(term in besides or term.has(*tags, *_PADDING) for term in self.terms)

    def tagged(self, *tags: str) -> list[Term]:
        """Return the terms that have any of these tags."""
        return [term for term in self.terms if term.has(*tags)]

    def values(self, *sections: str) -> list[str]:
        """Return every term's values in these sections, in order and once each."""
        return list(dict.fromkeys(one for term in self.terms for one in term.values(*sections)))

    def amount(self, tag: str) -> float | None:
        """Return the number in the last term that has a tag such as ``days``."""
        return next((term.number for term in reversed(self.tagged(tag))), None)

    def settled(self, unclear: Term, place: Place) -> Self:
        """Let an unclear name stand for one place."""
        terms = (
            replace(term, places=(place,), tags=frozenset()) if term is unclear else term
            for term in self.terms
        )
        return replace(self, terms=tuple(terms))
