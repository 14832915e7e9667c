"""Every name of a destination, region or well-known sight, to be found inside a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.understand.parse.language import LATIN_LANGUAGES
from bot.chat.understand.parse.lexicon import Lexicon, lexicon
from bot.chat.understand.parse.phrases import PhraseIndex
from bot.chat.understand.parse.spelling import Speller, zipf
from bot.chat.understand.parse.terms import Term
from bot.chat.understand.parse.tokens import Token, words_of
from engine.languages import LANGUAGES
from engine.places import Place
from storage.facts.facts import profile_of
from storage.facts.sight_names import sight_names
from storage.gazetteer.gazetteer import Gazetteer
from storage.gazetteer.names import (
    Name,
    country_names,
    destination_name,
    destination_names,
    region_names,
)
from storage.gazetteer.regions import Region

ORDINARY_ZIPF = 3.7
"""From here on, a word in small letters is no town's alias."""

_ALIAS, _SIGHT = "alias", "sight"
_NAMING_TAGS = ("region.", "place.", "sight.", "nationality.")
_TYPED_ALIAS = re.compile("[a-z0-9а-яء-یァ-ヺー㐀-鿿 ]{3,}")  # the scripts of the nine languages
_DOUBLED = re.compile(r"(.)\1")
_EVERYDAY_ZIPF, _FAMILIAR_ZIPF = 4.6, 3.2
_LEAST_APPEAL_FOR_SIGHTS = 60


class _Naming(NamedTuple):
    target: Place | Region
    source: str
    """A language, or else an alias from GeoNames, or a sight."""


class NameIndex:
    """Names in all nine languages. Whether a name is meant as one is for ``places`` to say."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._index = PhraseIndex[_Naming]()
        self._spelt: dict[str, tuple[str, ...]] = {}
        for target, (name, language) in _names(gazetteer):
            for spelling in lexicon(language).spellings(name):
                self._add(words_of(spelling), _Naming(target, language), language)
        for place in gazetteer.destinations:
            for alias in gazetteer.names(place):
                words = tuple(alias.split()) if alias.isascii() else words_of(alias)
                if _TYPED_ALIAS.fullmatch(alias) and not self._index.get(words):
                    self._add(words, _Naming(place, _ALIAS), None)
        for words, place in _sights(gazetteer.destinations):
            if not self._index.get(words):
                self._add(words, _Naming(place, _SIGHT), None)
        self._speller = Speller(self._spelt)
        self._undoubled = {_DOUBLED.sub(r"\1", name): w for name, w in self._spelt.items()}

    def find(self, tokens: Sequence[Token], words: Lexicon) -> Iterator[tuple[int, float, Term]]:
        """Yield each name among the tokens, with where it starts and how inflected it is."""
        forms = [words.name_inflection.forms(token.text) for token in tokens]
        for start in range(len(tokens)):
            for end, cost, namings in self._index.starting_at(forms, start):
                if term := _term(tuple(tokens[start:end]), namings, words):
                    yield start, cost, term

    def like(self, typed: str) -> list[tuple[tuple[str, ...], int]]:
        """Return the words of the names that are a slip or two from a typed word."""
        if len(typed) > 5 and (words := self._undoubled.get(_DOUBLED.sub(r"\1", typed))):
            return [(words, 1)]  # nobody knows which letters Morocco doubles
        return [(self._spelt[name], slips) for name, slips in self._speller.nearest(typed)]

    def from_tags(self, term: Term) -> Term:
        """Look up the nickname, sight or nationality that a lexicon has tagged."""
        keys = term.values("region", "nationality")
        places = [place for name in term.values("place", "sight") for place in self._called(name)]
        if not (keys or places):
            return term
        tags = {tag for tag in term.tags if not tag.startswith(_NAMING_TAGS)}
        tags.update(["demonym"] * bool(term.values("nationality")))
        region = self._gazetteer.region(keys[0]) if keys else None
        is_sight = bool(term.values("sight"))
        return Term(term.tokens, frozenset(tags), _by_appeal(places)[:1], region, is_sight=is_sight)

    def _called(self, name: str) -> Sequence[Place]:
        """Return the destinations of this name, or else the town at which an area stands."""
        targets = (naming.target for naming in self._index.get(words_of(name)))
        places = [one for one in targets if isinstance(one, Place) and one.name == name]
        return places or self._gazetteer.exact(name)[:1]

    def _add(self, words: tuple[str, ...], naming: _Naming, language: str | None) -> None:
        if not words:
            return
        self._index.add(words, [naming])
        is_spaced = len(words[0]) > 1
        if naming.source in LANGUAGES:
            self._spelt.setdefault("".join(words), words)
            if is_spaced and len(words) > 1:
                self._index.add(["".join(words)], [naming])
        if language and is_spaced:
            stem = lexicon(language).name_inflection.stem
            self._index.add([stem(word) for word in words], [naming])


def _term(tokens: tuple[Token, ...], namings: Sequence[_Naming], words: Lexicon) -> Term | None:
    """Keep the surest namings, and mark a name that could as well be an ordinary word."""
    key = tuple(token.text for token in tokens)
    own = [one for one in namings if one.source in {words.language, "en"}]
    foreign = [one for one in namings if one.source in LANGUAGES]
    commonness = min(zipf(word, words.language) for word in key)
    native = [one for one in own if one.source == words.language]  # in French, Mexico is the city
    is_a_word = not foreign and commonness >= ORDINARY_ZIPF and tokens[0].typed.islower()
    is_a_word = is_a_word and key[0].isascii() and not any(_resembles(key, one) for one in namings)
    if not own and (commonness >= _EVERYDAY_ZIPF or is_a_word):
        return None
    is_doubtful = key in words.homonyms or (
        not native and commonness >= (_EVERYDAY_ZIPF if own else _FAMILIAR_ZIPF)
    )
    is_doubtful = is_doubtful or (not own and key[0].isascii() and len("".join(key)) < 4)
    # A foreign spelling may be a namesake's own: Syracuse and Siracusa.
    targets = [one.target for one in native or own or foreign or namings]
    places = _by_appeal([one for one in targets if isinstance(one, Place)])
    regions = [one for one in targets if isinstance(one, Region)]
    region = max(regions, key=lambda one: one.follows_borders, default=None)
    tags = ["doubtful"] * is_doubtful + ["foreign"] * (not own)
    is_sight = all(one.source == _SIGHT for one in namings)
    return Term(tokens, frozenset(tags), places, region, is_sight=is_sight)


def _resembles(key: tuple[str, ...], naming: _Naming) -> bool:
    """Notice a sight, or a spelling such as "Madri", which is common because of the place."""
    beginnings = {word[:5] for word in words_of(naming.target.name) if len(word) > 3}
    return naming.source == _SIGHT or any(word[:5] in beginnings for word in key)


def _by_appeal(places: Sequence[Place]) -> tuple[Place, ...]:
    return tuple(sorted(dict.fromkeys(places), key=lambda place: -profile_of(place).appeal))


def _names(gazetteer: Gazetteer) -> Iterator[tuple[Place | Region, Name]]:
    for place in gazetteer.destinations:
        shown = (Name(destination_name(place, language), language) for language in LATIN_LANGUAGES)
        yield from (
            (place, name) for name in dict.fromkeys([*destination_names()[place.id], *shown])
        )
    for key, names in (*country_names().items(), *region_names().items()):
        if region := gazetteer.region(key):
            yield from ((region, name) for name in names)


def _sights(destinations: Sequence[Place]) -> Iterator[tuple[tuple[str, ...], Place]]:
    """Yield the sights that have a rare word in their name, and no namesake elsewhere."""
    places = defaultdict(list)
    for place in destinations:
        for sight in dict.fromkeys([*profile_of(place).sights, *sight_names(place, "en")]):
            places[words_of(sight)].append(place)
    for words, having in places.items():
        best, *others = _by_appeal(having)
        limit = 4.0 if len(words) > 1 else 3.0
        is_distinct = any(
            len(word) > 3
            and all(zipf(word, one) < limit for one in LATIN_LANGUAGES)
            and not any(word in lexicon(one).words for one in LATIN_LANGUAGES)
            for word in words
        )
        is_one_site = all(other.country_code == best.country_code for other in others)
        if is_distinct and is_one_site and profile_of(best).appeal >= _LEAST_APPEAL_FOR_SIGHTS:
            yield words, best
