"""Two edits in one message: "drop Porto and put Seville last"."""

from dataclasses import replace

from bot.chat.intents.base import Intent
from bot.chat.intents.edits import (
    AddStops,
    EditInTurn,
    InsertStops,
    MoveStop,
    RemoveStops,
    SetNights,
)
from bot.chat.understand.build import edits
from bot.chat.understand.build.request import Request
from bot.chat.understand.moods import only_speaks_of
from bot.chat.understand.parse.terms import Term

_COUNTS = ("nights", "days", "digits")
_OTHER_EDITS = ("remove", "not", "hotel", "book", "price")


def edits_in_turn(request: Request) -> Intent | None:
    """Return the edits, if the message is clauses that each plainly make one."""
    sentence = request.sentence
    if not request.stops or sentence.has("question") or any(t.is_unclear for t in sentence):
        return None
    readers = (_nights_moved, _bare_nights, _new_stay, _nights_by_clause, _removal_and_placing)
    steps = next(filter(None, (read(request) for read in readers)), None)
    return EditInTurn(steps) if steps else None


def _nights_by_clause(request: Request) -> tuple[Intent, ...]:
    """Read "2 nights in Vienna and 3 in Prague"."""
    clauses = _parts(request)
    if len(clauses) < 2 or not _is_of_nights(request):
        return ()
    nights = [edit for one in clauses if isinstance(edit := edits.nights(one), SetNights)]
    has_counts = all(one.sentence.has("nights", "days", "number") for one in clauses)
    return tuple(nights) if has_counts and len(nights) == len(clauses) else ()


def _removal_and_placing(request: Request) -> tuple[Intent, ...]:
    clauses = _parts(request)
    removals = [one for one in clauses if one.sentence.has("remove")]
    is_other = _is_of_nights(request) or request.sentence.has("how", "how_far", "how_long")
    if len(clauses) != 2 or len(removals) != 1 or is_other:
        return ()
    removal = edits.remove(removals[0])
    placing = edits.move(next(one for one in clauses if one is not removals[0]))
    if isinstance(removal, RemoveStops) and isinstance(placing, InsertStops | MoveStop):
        return placing, removal  # the position counts the stop that is to go
    return ()


def _is_of_nights(request: Request) -> bool:
    return request.sentence.has("nights", "days") and set(request.places) <= set(request.stops)


def _parts(request: Request) -> list[Request]:
    sentence = request.sentence
    parts = (replace(sentence, terms=terms) for terms in _clauses(sentence.terms))
    return [replace(request, sentence=part) for part in parts]


def _nights_moved(request: Request) -> tuple[Intent, ...]:
    """Read "move a night from Rome to Venice"."""
    sentence, terms = request.sentence, request.place_terms
    spans = sentence.tagged("nights", "days")
    if len(terms) != 2 or len(spans) != 1 or not set(request.places) <= set(request.stops):
        return ()
    giver, taker = sorted(terms, key=lambda term: not term.plays("from", "of"))
    if not (sentence.has("move") and giver.plays("from", "of") and taker.plays("to", "in")):
        return ()
    count = int(spans[0].number)
    return SetNights(giver.places[0].id, -count, True), SetNights(taker.places[0].id, count, True)


def _bare_nights(request: Request) -> tuple[Intent, ...]:
    """Read "Rome 3 Florence 2", unless the numbers could be an order."""
    terms = [term for term in request.sentence if not term.has("and", "pause", "please")]
    names, counts = terms[::2], [int(term.number) for term in terms[1::2] if term.has("digits")]
    are_stops = all(term.places and term.places[0] in request.stops for term in names)
    is_an_order = sorted(counts) == list(range(1, len(counts) + 1))
    if not are_stops or is_an_order or not len(names) == len(counts) > 1:
        return ()
    return tuple(SetNights(t.places[0].id, n) for t, n in zip(names, counts, strict=True))


def _new_stay(request: Request) -> tuple[Intent, ...]:
    """Read "add Verona for two nights"."""
    sentence = request.sentence
    new = [place for place in request.places if place not in request.stops]
    spans = sentence.tagged("nights")
    if len(new) != 1 or len(spans) != 1 or not sentence.has("add") or sentence.has(*_OTHER_EDITS):
        return ()
    rest = replace(sentence, terms=tuple(term for term in sentence if term is not spans[0]))
    added = edits.add(replace(request, sentence=rest))
    if not isinstance(added, AddStops | InsertStops) or only_speaks_of(added, sentence):
        return ()
    return added, SetNights(new[0].id, int(spans[0].number))


def _clauses(terms: tuple[Term, ...]) -> list[tuple[Term, ...]]:
    """Cut at each "and" or comma that has a place on both sides, unless they are a pair."""
    clauses, start = [], 0
    for index, term in enumerate(terms):
        before, after = terms[start:index], terms[index + 1 :]
        is_pair = bool(before and after and before[-1].places and after[0].places)
        is_counted = any(one.has("nights", "days") for one in before[1:]) and before[0].places
        has_both = any(one.places for one in before) and any(one.places for one in after)
        if term.has("and", "pause", "then") and has_both and (is_counted or not is_pair):
            clauses.append(before)
            start = index + 1
        elif _is_a_stay(before) and _is_a_stay((term, *after[:2])) and _is_a_half(term):
            clauses.append(before)  # "Porto 2 nights Lisbon 4"
            start = index
    return [*clauses, terms[start:]]


def _is_a_stay(terms: tuple[Term, ...]) -> bool:
    return any(term.places for term in terms) and any(term.has(*_COUNTS) for term in terms)


def _is_a_half(term: Term) -> bool:
    return bool(term.places) or term.has(*_COUNTS)
