"""Asking for a whole trip."""

from dataclasses import replace

from bot.chat.intents.base import Intent
from bot.chat.intents.wishes import (
    AnotherPlan,
    ChangePace,
    PlanTrip,
)
from bot.chat.understand.build.conditions import conditions_of
from bot.chat.understand.build.ends import ends_of
from bot.chat.understand.build.request import Request, ids
from bot.chat.understand.build.schedule import dates_of, days_of, pace_of, transport_of
from bot.chat.understand.build.unknown_areas import refuse_unknown_area
from bot.chat.understand.build.wish_change import model_of, wish_of
from engine.facts.themes import Theme
from engine.text import fold
from engine.trips.trip import Pace, Transport

_DAYS_FOR_A_PROVINCE, _STOPS_IN_A_PROVINCE = 7, 3
_WORDS_FOR_CITY = tuple(map(fold, ("城", "市", "シティ", "シティー")))  # which no space sets apart
_EARLIEST_YEAR = 2000  # a bare number counts stops, unless it is a year


def plan(request: Request) -> Intent | None:
    """Ask for a whole trip."""
    request = _with_a_province(request)
    sentence = request.sentence
    is_choice = sentence.has("or") and len(request.places) == 2 and not request.regions
    is_outing = (days_of(request) or 4) < 4 and any(t.plays("near") for t in request.place_terms)
    if (is_choice or is_outing) and not sentence.has("plan", "from", "via"):
        return None
    if _asks_how_far(request) or _changes_the_length(request):
        return None
    conditions = conditions_of(request)
    start, end = ends_of(request)
    terms = [t for t in request.place_terms if not t.plays("not", "seen", "like", "home", "remove")]
    around = [term.places[0] for term in terms if term.plays("near")]
    through = [term.places[0] for term in terms if term.places[0] not in (start, end)]
    through += request.pointed_at(request.situation.offers) if sentence.has("ordinal") else []
    if not (start or through or conditions.regions) and sentence.has("there"):
        through += filter(None, [request.subject])
    transport = transport_of(sentence)
    themes = [one for one in conditions.themes if one != Theme.ROAD_TRIP]
    conditions = replace(conditions, themes=tuple(themes), like=model_of(request))
    if around and not start:
        start, through = around[0], [place for place in through if place != around[0]]
    counts = [t for t in sentence.tagged("stops", "digits") if not t.has("ordinal")]
    days = days_of(request)
    counts = [t for t in counts if t.has("stops") or (not days and t.number < _EARLIEST_YEAR)]
    if not (start or through or conditions or days or counts):
        request.refuse_unknown_name()
        is_asking = sentence.has("question", "is_it", "what_about")
        if request.stops and is_asking and not sentence.has("make", "please", "me", "other"):
            return None  # "and the itinerary?"
    if not (start or end or through or conditions.regions):
        refuse_unknown_area(request)
    return PlanTrip(
        wish=wish_of(request, conditions),
        days=days,
        stops=int(counts[0].number) if counts and not sentence.has("date") else None,
        first_date=dates_of(request)[0],
        start=start.id if start else None,
        end=end.id if end and end != start else None,
        returns=(sentence.has("return") or bool(end and end == start))
        and not sentence.has("one_way")
        and end in {None, start},
        through=ids(through),
        transport=None if transport is Transport.FLIGHT else transport,
        pace=pace_of(sentence),
    )


def another_plan(request: Request) -> Intent | None:
    """Ask for a different plan, or for one with the changes that the sentence names."""
    changed = plan(request)
    if changed != PlanTrip() or not request.stops:
        return changed
    return None if request.sentence.has("send", "show", "ordinal") else AnotherPlan()


def change_pace(request: Request) -> Intent | None:
    """Ask for the same days with more stops, or with fewer."""
    sentence = request.sentence
    if not request.stops:
        return None
    pace = pace_of(sentence)
    wants_fewer = sentence.has("not", "shorter", "remove") != sentence.has("enough")
    return ChangePace(pace is Pace.FAST if pace else not wants_fewer)


def _with_a_province(request: Request) -> Request:
    """Take a week or more in "Quebec" for the province, whose name is short for its city's."""
    if len(request.places) != 1 or (days_of(request) or 0) < _DAYS_FOR_A_PROVINCE:
        return request
    [term], [city] = request.place_terms, request.places
    province = request.gazetteer.region(f"{city.state}, {city.country_code}")
    if not province or city.name != f"{city.state} City" or term.roles - {"in", "to", "of"}:
        return request
    typed = fold(term.typed)
    is_in_full = typed.endswith(_WORDS_FOR_CITY) or len(typed.split()) > len(city.state.split())
    is_small = sum(map(province.contains, request.gazetteer.destinations)) < _STOPS_IN_A_PROVINCE
    if is_in_full or is_small or term.is_sight or request.sentence.has("city"):
        return request
    terms = tuple(
        replace(t, places=(), region=province) if t is term else t for t in request.sentence
    )
    return replace(request, sentence=replace(request.sentence, terms=terms))


def _changes_the_length(request: Request) -> bool:
    """Notice "take two days off the trip", which asks for no trip of two days."""
    sentence = request.sentence
    is_a_step = sentence.has("days") and sentence.has("remove", "shorter", "longer")
    return is_a_step and bool(request.stops) and not any(term.is_name for term in sentence)


def _asks_how_far(request: Request) -> bool:
    sentence = request.sentence
    is_measured = sentence.has("how_many") and sentence.has("unit.hour", "unit.km", "unit.mile")
    is_asking = is_measured or sentence.has("how_long", "how_far", "distance")
    return is_asking and len(request.places) == 2 and not sentence.has("plan", "days", "nights")
