"""A sentence in its situation: which places it means by names, by numbers and by "there"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Sentence, Term, clauses_of, merged
from bot.chat.understand.situation import Situation
from engine.errors import UserError
from engine.places import Place
from storage.facts.facts import profile_of
from storage.gazetteer.gazetteer import Gazetteer
from storage.gazetteer.regions import Region

SHOWN_NAME_LENGTH = 60
_RARE_ZIPF = 3.6
_OF_A_REMARK = ("is_it", "friend", "me", "seen", "already", "want", "unsure")
_OF_A_REQUEST = ("also", "then", "before", "after", "between", "instead", "replace", "add",
                 "remove", "keep", "start", "end", "via", "other")  # fmt: skip
_BEFORE_A_NAME = ("in", "to", "from", "about", "add", "remove", "replace", "near", "home", "go")


@dataclass(frozen=True, slots=True)
class Request:
    """What every builder works from."""

    sentence: Sentence
    situation: Situation
    gazetteer: Gazetteer

    @property
    def stops(self) -> tuple[Place, ...]:
        """The trip's stops."""
        return self.situation.trip.places

    @property
    def place_terms(self) -> list[Term]:
        """The terms that name places."""
        return [term for term in self.sentence if term.places]

    @property
    def region_terms(self) -> list[Term]:
        """The terms that name regions, but not one that only says who the traveller is."""
        terms = self.sentence.terms
        return [
            term
            for index, term in enumerate(terms)
            if term.region and not (term.has("demonym") and index and terms[index - 1].has("me"))
        ]

    @property
    def places(self) -> list[Place]:
        """The places that are named, in order."""
        return [term.places[0] for term in self.place_terms]

    @property
    def regions(self) -> list[Region]:
        """The regions that are named, except as the address of a named place."""
        regions = (term.region for term in self.region_terms if term.region)
        return [one for one in dict.fromkeys(regions) if not any(map(one.contains, self.places))]

    def without_remarks(self, *cues: str) -> Self:
        """Leave out remarks such as "my friend in Paris liked it", if the request is elsewhere."""
        clauses = clauses_of(self.sentence.terms)
        remarks = [
            term
            for clause in clauses
            if any(term.has(*_OF_A_REMARK) for term in clause)
            and not any(term.places and term.plays("not") for term in clause)
            and not any(
                term.has(*cues) or (term.has(*_OF_A_REQUEST) and not term.has("not"))
                for term in clause
            )
            for term in clause
        ]
        terms = tuple(t for t in self.sentence if not any(t is one for one in remarks))
        is_complete = any(t.places for t in terms) and any(t.has(*cues) for t in terms)
        return replace(self, sentence=replace(self.sentence, terms=terms)) if is_complete else self

    def with_there_as_a_region(self) -> Self:
        """Let "there" name the region that was spoken of, if no one place has been since."""
        there = next(iter(self.sentence.tagged("there")), None)
        if not there or any(t.has("ordinal") or (t.is_name and not t.roles) for t in self.sentence):
            return self
        regions = filter(None, map(self.gazetteer.region, self.situation.regions_spoken_of))
        named = [Term(there.tokens, region=region) for region in regions] or [there]
        terms = (one for term in self.sentence for one in (named if term is there else [term]))
        return replace(self, sentence=replace(self.sentence, terms=tuple(terms)))

    def numbers(self, length: int) -> list[int]:
        """Return the numbers that point into a list, from 1: "the last", "2 and 4", "first two"."""
        terms = self.sentence.tagged("ordinal", "number", *["stops"] * self.sentence.has("ordinal"))
        terms = [term for term in terms if not _sums_up(term, terms)]
        ordinals = [term for term in terms if term.has("ordinal")]
        counts = [term for term in terms if not term.has("ordinal") and term.number > 1]
        if self.sentence.has("middle") and not (ordinals or counts) and length % 2:
            return [length // 2 + 1]
        if not ordinals and len(counts) == 1 and counts[0].number <= length:
            index = self.sentence.terms.index(counts[0])
            if index and self.sentence.terms[index - 1].has("best", "trailing.before"):  # "top two"
                return list(range(1, int(counts[0].number) + 1))
            if index and self.sentence.terms[index - 1].has("trailing.after") and not self.places:
                return list(range(length - int(counts[0].number) + 1, length + 1))  # 后两个
        if len(ordinals) == len(counts) == 1 and ordinals[0].number in {1, -1}:
            first, second = (self.sentence.terms.index(one) for one in (*ordinals, *counts))
            if abs(first - second) == 1 and (count := int(counts[0].number)) <= length:
                start = 1 if ordinals[0].number == 1 else length - count + 1
                return list(range(start, start + count))
        is_bare = len(self.sentence.terms) == 1
        least = 1 if counts and self.sentence.has("and") and not ordinals else 2
        spelt = [] if ordinals else [t for t in terms if t.number >= least and not t.has("filler")]
        pointers = [t for t in terms if is_bare or t.has("ordinal", "digits") or t in spelt]
        numbers = {t: int(t.number) + (length + 1) * (t.number < 0) for t in pointers}
        wanted = [number for term, number in numbers.items() if not term.plays("not")]
        if numbers and not wanted and self.sentence.has("all"):  # "all but the first"
            return [number for number in range(1, length + 1) if number not in numbers.values()]
        return wanted or list(numbers.values())

    def pointed_at(self, listed: Sequence[Place]) -> list[Place]:
        """Return the entries that numbers point at, or raise if a number is off the list."""
        numbers = self.numbers(len(listed)) if listed else []
        for number in numbers:
            if not 1 <= number <= len(listed):
                is_trip = tuple(listed) == self.stops
                code = ReadingErrorCode.NO_SUCH_STOP if is_trip else ReadingErrorCode.OFF_THE_LIST
                raise UserError(code, number=number, limit=len(listed))
        return [listed[number - 1] for number in numbers]

    def place_of(self, term: Term) -> Place | None:
        """Return the place that one term stands for; a region stands for its usual way in."""
        if term.places:
            return term.places[0]
        if term.region:
            return self.gateway(term.region)
        if term.has("ordinal", "digits") and 1 <= abs(number := int(term.number)) <= len(
            self.open_list
        ):
            return self.open_list[number - (number > 0)]
        if term.has("here"):
            return self.situation.home or self.subject
        return self.subject if term.has("there") else None

    @property
    def open_list(self) -> tuple[Place, ...]:
        """The places that a number in a question points into."""
        means_stops = self.sentence.has("unit.stop") and self.stops
        return self.stops if means_stops else self.situation.offers or self.stops

    @property
    def subject(self) -> Place | None:
        """The place that "there" means. New offers take over from what was spoken of before."""
        subject, offers = self.situation.subject, self.situation.offers
        if offers and subject not in offers:
            return offers[0] if subject is None else subject
        return subject or next(reversed(self.stops), None)

    def mentioned(self) -> list[Place]:
        """Return the places that are named, or else pointed at."""
        named = [term.places[0] for term in self.place_terms if not term.plays("home")]
        if named and not self.sentence.has("compare", "or"):
            return named
        has_ordinals = self.sentence.has("ordinal") or not (named or self.regions)
        pointed = self.pointed_at(self.open_list) if has_ordinals else []
        return list(dict.fromkeys([*named, *pointed]))

    def gateway(self, region: Region) -> Place | None:
        """Return the stop in a region, or else the place where visitors arrive."""
        stops = [place for place in self.stops if region.contains(place)]
        inside = stops[:1] or filter(region.contains, self.gazetteer.destinations)
        return max(
            inside, key=lambda p: (profile_of(p).arrival, profile_of(p).appeal), default=None
        )

    def refuse_unknown_name(self) -> None:
        """Raise if a rare word stands where a place should, so that no other is taken for it."""
        terms, language = self.sentence.terms, self.sentence.language
        for index, term in enumerate(terms[1:], 1):
            is_rare = term.is_unknown and zipf(term.words[0], language) < _RARE_ZIPF
            if is_rare and term.tokens[0].kind == "word" and terms[index - 1].has(*_BEFORE_A_NAME):
                end = next((i for i in range(index, len(terms)) if not terms[i].is_unknown), None)
                name = merged(terms[index:end]).typed[:SHOWN_NAME_LENGTH]
                raise UserError(ReadingErrorCode.UNKNOWN_PLACE, name=name)


def ids(places: Sequence[Place]) -> tuple[int, ...]:
    """Return places' ids, once each."""
    return tuple(dict.fromkeys(place.id for place in places))


def keys(regions: Sequence[Region]) -> tuple[str, ...]:
    """Return regions' keys, once each."""
    return tuple(dict.fromkeys(region.key for region in regions))


def _sums_up(term: Term, numbers: Sequence[Term]) -> bool:
    """Say whether a last number only counts the others, as in "1 and 3, add the two"."""
    *others, last = numbers
    if term is not last or not others or term.has("digits", "ordinal"):
        return False
    is_count = term.number == len(others) > 1 and all(one.has("digits") for one in others)
    return is_count or (term.has("both") and not others[-1].has("ordinal"))
