"""Where in the trip a stop is to go."""

from bot.chat.intents import edits
from bot.chat.intents.base import Intent
from bot.chat.understand.build.request import Request, ids
from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.parse.terms import Term
from engine.errors import UserError
from engine.places import Place

_ANCHORS = ("before", "after", "between")


def placed(request: Request) -> Intent | None:
    """Put a stop, or a new place, at the position that the sentence gives."""
    stops = request.stops
    moved = [t.places[0] for t in request.place_terms if not _is_anchor(t, stops)]
    if not (stops and (moved := moved or _pointed_to_move(request))):
        return None
    new = [place for place in moved if place not in stops]
    position = _position(request, (new or moved)[0])
    if len(moved) > 1 and not new and not any(t.plays(*_ANCHORS) for t in request.place_terms):
        return _reordered(request, moved)
    if position is None:
        return None
    if new:
        return edits.InsertStops(ids(new), position)
    if request.sentence.has("return") and moved[0] == stops[0]:
        return edits.SetReturn()
    return edits.MoveStop(moved[0].id, position)


def _position(request: Request, moved: Place) -> int | None:
    """Return where a place is to end up, counted among the other stops."""
    sentence = request.sentence
    others = [place for place in request.stops if place != moved]
    if (beside := _beside_a_stop(request, moved, others)) is not None:
        return beside
    if sentence.has("between", "middle") and len(others) > 1:
        return len(others) // 2
    roles = {role for t in request.place_terms if t.places[0] == moved for role in t.roles}
    numbers = sentence.tagged("ordinal", "digits")
    if len(numbers) > (0 if request.places else 1) and roles.isdisjoint({"start", "end"}):
        number = int(numbers[-1].number)
        return min(number - 1, len(others)) if number > 0 else max(len(others) + 1 + number, 0)
    if "end" in roles or (sentence.has("end") and "start" not in roles):
        return len(others)
    if sentence.has("before") and sentence.has("this") and request.subject in others:
        return others.index(request.subject)
    return 0 if sentence.has("start") else None


def _beside_a_stop(request: Request, moved: Place, others: list[Place]) -> int | None:
    anchors = [term for term in request.place_terms if term.places[0] in others]
    positions = [others.index(term.places[0]) for term in anchors]
    for term, position in zip(anchors, positions, strict=True):
        if term.plays("between"):
            return min(positions) + 1
        if term.plays("before", "after"):
            return position + term.plays("after")
    if moved in request.stops or not anchors:
        return None
    if len(anchors) == 2 and request.sentence.has("via", "to"):  # on the way from A to B
        return min(positions) + 1
    return positions[0] if request.sentence.has("via") and anchors[0].plays("to", "in") else None


def _is_anchor(term: Term, stops: tuple[Place, ...]) -> bool:
    return term.places[0] in stops and term.plays(*_ANCHORS)


def _pointed_to_move(request: Request) -> list[Place]:
    pointers = request.sentence.tagged("ordinal", "digits")
    if pointers and (len(pointers) > 1 or request.places):
        return [stop_at(pointers[0], request.stops)]
    is_implied = request.sentence.has("it") or (pointers and request.sentence.has("other"))
    return list(filter(None, [request.situation.subject])) if is_implied else []


def stop_at(term: Term, stops: tuple[Place, ...]) -> Place:
    """Return the stop that a number such as "second" or "last" points at."""
    number = int(term.number)
    if not 1 <= abs(number) <= len(stops):
        raise UserError(ReadingErrorCode.NO_SUCH_STOP, number=abs(number))
    return stops[number - (number > 0)]


def _reordered(request: Request, order: list[Place]) -> Intent:
    """Take "Porto first, then Lisbon" for a new order."""
    terms = request.place_terms
    last = [term.places[0] for term in terms if term.plays("end")]
    first = [term.places[0] for term in terms if term.plays("start")]
    if last:
        middle = [place for place in request.stops if place not in (*first, *last)]
        return edits.InsertStops(ids([*first, *middle, *last]), 0)
    return edits.InsertStops(ids(order), min(map(request.stops.index, order)))


def swapped(stops: tuple[Place, ...], one: Place, other: Place) -> Intent:
    """Let two stops change places."""
    order = [other if place == one else one if place == other else place for place in stops]
    return edits.InsertStops(ids(order), 0)
