"""Deciding whether words name a place. Nearly every word is a town somewhere."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat.understand.parse.language import LATIN_LANGUAGES
from bot.chat.understand.parse.lexicon import Lexicon
from bot.chat.understand.parse.name_cues import (
    has_cue,
    introduces_a_name,
    is_a_person,
    is_asked_about,
    is_listed,
    is_mended_astray,
    is_put_forward,
    is_small_word,
    other_end,
    qualifies_a_noun,
    stands_alone,
)
from bot.chat.understand.parse.names import ORDINARY_ZIPF
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Term, merged
from bot.chat.understand.situation import Situation
from engine.geography import distance_km
from engine.places import Place
from engine.text import fold
from storage.gazetteer.gazetteer import Gazetteer

_MOST_LOOK_UPS = 12
_LONGEST_TOWN_TERMS = 3
_SMALL_TOWN, _SIZEABLE_TOWN, _CITY = 5_000, 20_000, 50_000
_LARGE_CITY = 200_000
_ON_THE_WAY_KM, _NEXT_DOOR_KM = 500, 150
_A_JOURNEY_KM = 1000
_EVERYDAY_ZIPF = 5.1
_SHORTEST_CLIPPED = 4


class PlaceJudge:
    """Judges one message. After a command that takes names, anything that can be a name is one."""

    def __init__(
        self, gazetteer: Gazetteer, words: Lexicon, situation: Situation, *, expects_names: bool
    ) -> None:
        self._gazetteer = gazetteer
        self._words = words
        self._at_hand = {*situation.trip.places, *situation.offers}
        self._stops = situation.trip.places
        self._expects_names = expects_names
        self._looked_up: dict[str, tuple[Place, ...]] = {}

    def is_town(self, term: Term) -> bool:
        """Say whether a word that looks misspelt is rather a real town's name."""
        towns = self._towns([term])
        is_own_name = bool(towns) and fold(towns[0].name) == fold(term.typed)
        least = _SMALL_TOWN if is_own_name else _CITY
        is_meant = is_own_name and (self._expects_names or term.typed[0].isupper())
        return is_meant or (bool(towns) and towns[0].population >= least)

    def judge(self, terms: Sequence[Term]) -> list[Term]:
        """Keep each doubtful name or drop it, and find the towns among the unknown words."""
        judged = [Term(term.tokens) if is_mended_astray(term, terms) else term for term in terms]
        judged = [
            merged([term], "filler") if is_a_person(terms, index) else term
            for index, term in enumerate(judged)
        ]
        for index, term in enumerate(judged):
            if term.has("doubtful"):
                meant = _is_an_end(judged, index, term.places) or (
                    not introduces_a_name(judged, index) and self._is_meant(judged, index)
                )
                tags = frozenset() if meant else term.tags - {"doubtful"}
                judged[index] = replace(term, tags=tags) if meant else Term(term.tokens, tags)
        index = 0
        while index < len(judged):
            for end in self._ends(judged, index):
                if town := self._town(judged, index, end):
                    judged[index:end] = [town]
                    break
            index += 1
        return judged

    def _is_meant(self, terms: Sequence[Term], index: int) -> bool:
        """Tell the town from the word, in "nice", "split" or "Bergen"."""
        term = terms[index]
        is_a_word_too = bool(term.tags - {"doubtful"})
        others = [one for one in terms if one is not term]
        is_on_the_way = any(
            distance_km(place.lat, place.lon, stop.lat, stop.lon) < _ON_THE_WAY_KM
            for place in term.places
            for stop in self._stops
        )
        if stands_alone(terms, index, index + 1):
            is_exclaimed = any("!" in one.typed for one in others)
            is_one_of_several = any(one.is_name for one in others) or self._expects_names
            is_marked = (term.typed[0].isupper() or is_on_the_way) and not is_exclaimed
            return not is_a_word_too or is_one_of_several or is_marked
        if self._is_capitalised(terms, index) or (term.typed.isupper() and len(term.typed) > 1):
            return True
        if is_on_the_way and is_put_forward(terms, index):
            return True
        is_tiny = is_a_word_too and len("".join(term.words)) < (4 if term.typed.isascii() else 3)
        if (is_tiny and term.tokens[0].kind == "word") or qualifies_a_noun(terms, index + 1):
            return False
        rivals = [t for t in others if t.values("theme") or (t.is_name and not t.has("doubtful"))]
        has_no_rival = len(others) < 5 and not rivals and not any(t.has("number") for t in others)
        is_subject = index == 0 and terms[1].has("is_it") and term.typed[0].isupper()
        return (
            self._expects_names
            or (not is_a_word_too and (has_no_rival or is_on_the_way))
            or (is_subject and is_on_the_way)
            or not self._at_hand.isdisjoint(term.places)
            or has_cue(terms, index, index + 1)
            or is_listed(terms, index, index + 1)
        )

    def _ends(self, terms: Sequence[Term], start: int) -> Iterator[int]:
        """Yield where a town's name that starts here could end, longest first."""
        for end in range(min(start + _LONGEST_TOWN_TERMS, len(terms)), start, -1):
            run = terms[start:end]
            if any(term.tokens[0].kind not in {"word", "character"} for term in run):
                continue
            is_cued = self._expects_names or has_cue(terms, start, end)
            has_new_word = any(
                term.is_unknown and (is_cued or self._zipf(term) < _EVERYDAY_ZIPF) for term in run
            )
            is_marked = is_cued and all(
                self._is_capitalised(terms, i) and not (terms[i].is_name or _is_a_time(terms[i]))
                for i in range(start, end)
            )
            is_home = start > 0 and terms[start - 1].has("leading.home", "leading.from")
            ends_well = not any(is_small_word(term) for term in (run[0], run[-1]))
            is_noun = len(run) == 1 and not run[0].is_name and bool(run[0].values("theme"))
            is_a_thing = is_noun or (len(run) == 1 and bool(run[0].values("scene")))
            is_an_end = len(run) == 1 and run[0].is_unknown and other_end(terms, start)
            is_next_stop = (is_a_thing or is_an_end) and self._is_next_stop(terms, start)
            is_spelt_out = len(run) > 1 and all(_is_a_character(term) for term in run)  # 海口
            is_marked = is_marked or (is_spelt_out and (is_cued or stands_alone(terms, start, end)))
            if ends_well and (has_new_word or is_marked or (is_home and is_noun) or is_next_stop):
                yield end

    def _is_next_stop(self, terms: Sequence[Term], index: int) -> bool:
        """Say whether a word that is put forward, such as "Essen", is a city beside the trip."""
        is_cued = is_put_forward(terms, index) or is_listed(terms, index, index + 1)
        if other_end(terms, index):
            cities = [town for town in self._towns([terms[index]]) if town.population >= _CITY]
            return _is_an_end(terms, index, cities[:1])
        company = [*self._stops, *(term.places[0] for term in terms if term.places)]
        return is_cued and any(
            town.population >= _CITY
            and fold(town.name) == fold(terms[index].typed)
            and distance_km(town.lat, town.lon, other.lat, other.lon) < _NEXT_DOOR_KM
            for other in company
            for town in self._towns([terms[index]])[:1]
        )

    def _town(self, terms: Sequence[Term], start: int, end: int) -> Term | None:
        run = terms[start:end]
        if len(merged(run).typed) < 2 or not (towns := self._towns(run)):
            return None
        town, size = replace(merged(run), places=towns), towns[0].population
        if self._expects_names or (len(run) == 1 and self._is_next_stop(terms, start)):
            return town
        is_latin = town.typed.isascii()
        is_own_name = fold(town.typed).startswith(fold(towns[0].name))
        is_native = is_own_name and self._words.language in LATIN_LANGUAGES
        is_a_brand = is_latin and not (is_own_name or self._words.language in LATIN_LANGUAGES)
        if is_a_brand or not (is_native or size >= (_CITY if is_latin else _SMALL_TOWN)):
            return None
        # A large town's name is common because of the town.
        commonness = min(map(self._zipf, run)) if len(run) == 1 else 0
        margin = 0.8 if size >= _LARGE_CITY else 1.3
        is_plain = commonness < math.log10(size + 1) - margin or not commonness
        is_long = len("".join(town.words)) >= (4 if is_latin else 3) or size >= _LARGE_CITY
        is_alone = stands_alone(terms, start, end)
        is_cued = has_cue(terms, start, end) or is_listed(terms, start, end)
        is_cued = (is_cued or is_asked_about(terms, start)) and not qualifies_a_noun(terms, end)
        is_marked = is_own_name or ((is_cued or is_alone) and commonness < ORDINARY_ZIPF)
        if is_latin and not is_marked and (len(town.typed) < 4 or town.typed.islower()):
            return None  # slang, interjections and sauces are some town's code or old name
        if is_plain and is_long and (size >= _SIZEABLE_TOWN or is_cued or is_alone):
            is_guess = is_alone and size < _SMALL_TOWN
        elif is_cued and self._is_capitalised(terms, start):
            is_guess = False
        elif size >= 2 * _CITY and (is_cued or is_alone) and (is_own_name or is_plain):
            is_guess = is_alone
        else:
            return None
        return replace(town, tags=frozenset(["guess"] * is_guess))

    def _towns(self, run: Sequence[Term]) -> tuple[Place, ...]:
        typed = merged(run).typed
        if typed not in self._looked_up and len(self._looked_up) < _MOST_LOOK_UPS:
            spellings = [typed, *self._words.dictionary_forms(fold(typed))]
            found = [name for name in spellings if self._gazetteer.exact(name)]
            found = [name for name in found if not self._gazetteer.region(name)]
            matches = [self._gazetteer.find(name) for name in found]
            options = [(one.place,) if one.place else one.choices for one in matches]
            towns = max(options, key=lambda one: one[0].population, default=())
            self._looked_up[typed] = self._clipped(typed, towns) or towns
        return self._looked_up.get(typed, ())

    def _clipped(self, typed: str, towns: Sequence[Place]) -> tuple[Place, ...]:
        """Return the stop or offer that a word is short for, if it is no town's own name."""
        name = fold(typed)
        if len(name) < _SHORTEST_CLIPPED or any(fold(town.name) == name for town in towns):
            return ()
        found = tuple(place for place in self._at_hand if fold(place.name).startswith(name))
        return found if len(found) == 1 else ()

    def _zipf(self, term: Term) -> float:
        return min(zipf(word, self._words.language) for word in term.words)

    def _is_capitalised(self, terms: Sequence[Term], index: int) -> bool:
        starts_sentence = index == 0 or terms[index - 1].tokens[0].typed[-1:] in ".!?¿"
        is_telling = not (starts_sentence or self._words.capitalises_nouns)
        return is_telling and terms[index].typed.istitle() and len(terms[index].typed) > 2


def _is_an_end(terms: Sequence[Term], index: int, places: Sequence[Place]) -> bool:
    """Say whether it makes a likely journey with the place beside it."""
    other = other_end(terms, index)
    if other is None or len("".join(terms[index].words)) < _SHORTEST_CLIPPED:
        return False
    return any(distance_km(p.lat, p.lon, other.lat, other.lon) < _A_JOURNEY_KM for p in places)


def _is_a_character(term: Term) -> bool:
    return len(term.tokens) == 1 and term.tokens[0].kind == "character" and not term.is_name


def _is_a_time(term: Term) -> bool:
    return bool(term.values("month", "season", "soon", "language", "days"))
