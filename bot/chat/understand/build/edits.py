"""Adding stops, and changing the trip."""

from itertools import pairwise

from bot.chat.intents import edits
from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.wishes import ChooseSwap
from bot.chat.understand.build.ordering import placed, stop_at, swapped
from bot.chat.understand.build.picks import pick
from bot.chat.understand.build.plans import plan
from bot.chat.understand.build.request import Request, ids
from bot.chat.understand.build.schedule import dates_of, days_of, month_of, pace_of, transport_of
from bot.chat.understand.build.swaps import exchange
from bot.chat.understand.build.unknown_areas import refuse_unknown_area
from bot.chat.understand.build.verdicts import all_beyond, is_asked_about, is_kept
from bot.chat.understand.parse.terms import Term
from engine.places import Place
from storage.facts.facts import profile_of

_OF_NIGHTS = ("unit.night", "unit.day", "shorter", "time")


def add(request: Request) -> Intent | None:
    """Add the places that are named or picked from the open list."""
    request = request.without_remarks("add", "then", "also", "want")
    terms = [term for term in request.place_terms if not term.plays("not", "home")]
    if not terms:
        return pick(request)
    new = [term.places[0] for term in terms if term.places[0] not in request.stops]
    if new and not request.stops and days_of(request):
        return plan(request)
    if new and _displaces_a_stop(request):
        return replace(request)
    is_a_new_order = len(terms) > 1 and not new and terms[-1].places[0] != request.stops[0]
    if (new or is_a_new_order) and (inserted := placed(request)):
        return inserted
    named = _in_travel_order(terms)
    is_way_home = named[-1] == (*request.stops, *named)[0]
    wanted = named if is_way_home else [place for place in named if place in new] or named
    return edits.AddStops(tuple(place.id for place in wanted), month_of(request))


def bare_choice(request: Request) -> Intent | None:
    """Read a message of nothing but names or numbers, or a bare "add it" or "I meant Rome"."""
    terms = [term for term in request.sentence if not term.has("pause", "and", "then")]
    if request.sentence.has("meant") and _is_a_correction(request):
        return replace(request)
    said = [term for term in terms if not term.has("ok", "please", "filler")]
    if (
        len(said) == 2
        and any(t.has("add") for t in said)
        and any(t.has("it", "this") for t in said)
    ):
        return pick(request)
    if not (terms and (all(t.places for t in terms) or all(t.has("number") for t in terms))):
        return None
    return add(request) or Decline(Reason.NOT_UNDERSTOOD)


def move(request: Request) -> Intent | None:
    """Put a place at a position; one that is new, and has none, goes at the end."""
    is_new = any(place not in request.stops for place in request.places)
    if request.places == list(request.stops[:1]) and request.sentence.has("date"):
        is_arriving = any(term.plays("start") for term in request.place_terms)
        return schedule(request) if is_arriving else placed(request)
    return add(request) if is_new else placed(request)


def remove(request: Request) -> Intent | None:
    """Take out the stops that are named, or all but those."""
    request = request.without_remarks("remove" if request.sentence.has("remove") else "not")
    sentence, stops = request.sentence, request.stops
    if not stops:
        return None
    terms = [term for term in request.place_terms if not is_asked_about(term, sentence)]
    kept = [t.places[0] for t in terms if is_kept(t, request)]
    gone = all_beyond(request) or [t.places[0] for t in terms if t.places[0] not in kept]
    if kept and not gone:
        is_a_plain_list = len(kept) > 1 and not any(term.is_unknown for term in sentence)
        if not (sentence.has("only", "all", "remove") or is_a_plain_list):
            return None  # "leave Porto for later"
        gone = [place for place in stops if place not in kept]
    if len(gone) > 1 and sentence.has("add", "replace") and (replaced := replace(request)):
        return replaced
    gone = [place for place in gone if place in stops] or gone
    gone += [place for place in stops if any(one.contains(place) for one in request.regions)]
    gone = gone or request.pointed_at(stops)
    if not gone:
        request.refuse_unknown_name()
        subject = request.situation.subject
        is_meant = sentence.has("it", "this") and not sentence.has("all")
        gone = [subject] if subject and subject in stops and is_meant else []
    return edits.RemoveStops(ids(gone)) if gone else None


def replace(request: Request) -> Intent | None:
    """Swap a stop for another place, or two stops for each other."""
    stops = request.stops
    old = [place for place in request.places if place in stops]
    new = [place for place in request.places if place not in stops]
    if len(old) == 2 and not new:
        return swapped(stops, *old)
    if not old and len(old := request.pointed_at(stops)) == 2:
        return swapped(stops, *old)
    if not new:
        request.refuse_unknown_name()
    if new and not old and any(term.plays("not") for term in request.place_terms):
        return add(request)  # the one that is refused was never a stop
    if stops and not old and len(new) == 1:  # "Toledo instead"
        subject = request.situation.subject
        old = [subject if subject and subject in stops else stops[-1]]
    if not old:
        if len(new) > 1 and stops and request.sentence.has("replace", "instead"):
            return edits.ReplaceStop(new[0].id, new[1].id)
        return ChooseSwap() if stops and request.sentence.has("replace") else None
    return exchange(request, old, new) if new else edits.ReplaceStop(old[0].id)


def nights(request: Request) -> Intent | None:
    """Set the nights at a stop, or add some, or take some away."""
    sentence, stops = request.sentence, request.stops
    places = [place for place in request.places if place in stops] or request.places
    if not places and sentence.has("ordinal"):
        places = [stop_at(term, stops) for term in sentence.tagged("ordinal")]
    if not places and (sentence.has("there", "here", "it") or len(stops) == 1):
        places = [place for place in [request.situation.subject, *stops[-1:]] if place in stops]
    spans = [t for t in sentence.tagged("nights", "days") if not t.plays("instead", "not")]
    if spans and stops and sentence.has("each") and not request.places:
        each = (edits.SetNights(one, int(spans[0].number)) for one in ids(stops))
        return edits.EditInTurn(tuple(each))
    if not (places and stops):
        return None
    count = next((t.number for t in spans or sentence.tagged("number")), None)
    is_fewer = sentence.has("shorter", "remove")
    is_another = sentence.has("other") and count in {None, 1} and not sentence.has("digits")
    is_another |= any(one.has("other") and span in spans for one, span in pairwise(sentence))
    is_change = is_fewer or is_another or sentence.has("longer", "more", "add")
    if count is None and sentence.has("remove") and not sentence.has(*_OF_NIGHTS):
        return remove(request)  # "cancel the stay in Porto"
    if count is None:
        return edits.SetNights(places[0].id, -1 if is_fewer else 1, True) if is_change else None
    if is_change and not any(term.plays("to") for term in spans):
        return edits.SetNights(places[0].id, int(-count if is_fewer else count), True)
    return edits.SetNights(places[0].id, int(count))


def schedule(request: Request) -> Intent | None:
    """Change the trip's length, dates, transport or pace."""
    sentence, trip = request.sentence, request.situation.trip
    if (days := days_of(request)) and not any(term.is_name for term in sentence):
        refuse_unknown_area(request)
    is_fewer = sentence.has("shorter", "remove")
    is_change = is_fewer or sentence.has("longer", "more", "add")
    if trip.stops and is_change and not any(t.plays("to") for t in sentence.tagged("days")):
        length = trip.days or 1 + sum(profile_of(place).nights for place in trip.places)
        step = sentence.amount("days") or sentence.amount("nights")
        step = step or (max(length // 4, 1) if trip.days or sentence.has("longer") else 0)
        days = length + int(-step if is_fewer else step) if step else None
    change = edits.SetSchedule(
        days, month_of(request), dates_of(request)[0], transport_of(sentence), pace_of(sentence)
    )
    return None if change == edits.SetSchedule() or sentence.has("weather") else change


def editor(request: Request) -> Intent:
    """Show the buttons for the trip, or for the stop that is named."""
    named = request.places or request.pointed_at(request.stops)
    return edits.ShowEditor(named[0].id if named else None)


def _in_travel_order(terms: list[Term]) -> list[Place]:
    starts = [term for term in terms if term.plays("start", "from")]
    middle = [term for term in terms if not term.plays("start", "from", "end")]
    ends = [term for term in terms if term.plays("end")]
    return [term.places[0] for term in (*starts, *middle, *ends)]


def _displaces_a_stop(request: Request) -> bool:
    """Say whether a new place is to come instead of a stop, and not as well."""
    sentence = request.sentence
    named = [term for term in request.place_terms if term.places[0] in request.stops]
    if not named:
        return _is_a_correction(request)
    is_said = sentence.has("instead", "remove", "replace") or (
        sentence.has("make", "change") and not placed(request)
    )
    return any(term.plays("not") for term in named) or (is_said and not sentence.has("leave_be"))


def _is_a_correction(request: Request) -> bool:
    """Notice "actually no, Rome" or "I meant Rome", said just after a stop was added."""
    if not request.stops or request.situation.offers or len(request.places) != 1:
        return False
    terms = [term for term in request.sentence if not term.has("filler", "pause", "me", "is_it")]
    said = [term for term in terms if not term.places]
    is_meant = request.sentence.has("meant") or any(term.places for term in terms[-1:])
    is_bare = bool(said) and all(term.has("interjection", "meant") for term in said)
    return is_meant and is_bare and request.places[0] not in request.stops
