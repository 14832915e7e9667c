"""A whole trip at once.

The paper takes the best next city at each step, and knows no days. Here a trip is worth the sum of
its stays less the cost of its legs, and the stops are those that make the most of the days.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.errors import UserError
from engine.places import Place
from engine.planning.costs import without_repetition
from engine.planning.day_trips import group_day_trips
from engine.planning.distances import km_between
from engine.planning.nights import least_days, share_nights
from engine.planning.ordering import best_order, shortest_path
from engine.planning.passing import before_their_bases
from engine.planning.request import PlanErrorCode, PlanRequest, World
from engine.planning.selection import choose_stops, rough_days
from engine.planning.shortlist import shortlist
from engine.planning.solver import FORBIDDEN
from engine.tour.limits import Limit
from engine.travel.choice import rules_out_flying
from engine.travel.itinerary import trip_legs
from engine.travel.legs import Mode
from engine.trips.trip import MAX_DAYS, MAX_STOPS, Stop, Trip, TripErrorCode

_USUAL_DAYS = 10
_MINOR = 0.45  # of a highlight's worth
_DOUBLING_BACK = 1.2  # times the fewest kilometres in which the stops could be visited
_FEW_STOPS = 12  # among more, no one stop in the middle decides the shape
_NO_DETOUR_KM = 150  # in a small country, nobody minds the shape of the line


def plan(request: PlanRequest, world: World) -> Trip:
    """Return the trip with its stops and nights, or raise ``UserError`` with what is at fault."""
    count = request.stop_count
    given = _given(request, world)
    if count is not None and not 1 <= count <= MAX_STOPS:
        raise UserError(TripErrorCode.TOO_MANY_STOPS, limit=MAX_STOPS)
    if count and count < len(given.stops):
        raise UserError(PlanErrorCode.TOO_FEW_STOPS, stops=len(given.stops))
    if not count and not given.days:
        wanted = share_nights(given, world).days or 0
        given = replace(given, days=max(_USUAL_DAYS, wanted))
    if count and given.days and count > max(given.days - 1, 1):
        raise UserError(PlanErrorCode.TOO_FEW_DAYS, days=count + 1)
    _check_possible(given, world)

    days = rough_days(given, count)
    worth = shortlist(request, world, given.places, max(days, count or 0))
    if not worth:
        raise UserError(PlanErrorCode.NO_PLACE_SUITS, limit=Limit.USED_UP)
    worth = without_repetition(worth, world)
    trip = _draft(given, worth, request, world)
    if (culprit := _cause_of_doubling_back(trip, given, worth)) is not None:
        # Where fewer stops will do, none need take its place.
        others = [p for p in (trip.places if request.or_fewer and count else worth) if p != culprit]
        other = _draft(given, {p: worth[p] for p in others}, request, world)
        has_enough = request.or_fewer or len(other.stops) >= (count or 0)
        if has_enough and not _doubles_back(other):
            trip = other
    if count and len(trip.stops) < count and not request.or_fewer:
        raise UserError(PlanErrorCode.TOO_FEW_PLACES, stops=len(trip.stops))
    if len(trip.stops) == 1:  # it has all the nights, and nothing to return from
        trip = replace(trip, stops=(replace(trip.stops[0], nights_fixed=False),), returns=False)
    return _with_stops_on_the_way_in(share_nights(trip, world, worth), worth, world)


def arrange(trip: Trip, world: World) -> Trip:
    """Put stops in their best order, with each day trip behind its base."""
    return best_order(trip, world, group_day_trips(trip, world)) if len(trip.stops) > 1 else trip


def _given(request: PlanRequest, world: World) -> Trip:
    """Return the trip with only the stops that must be in it."""
    trip, last = request.trip, len(request.trip.stops) - 1
    stops = [
        stop if stop.nights_fixed else replace(stop, nights=None)
        for i, stop in enumerate(trip.stops)
        if stop.chosen or (i == 0 and trip.fixed_start) or (i == last and trip.fixed_end)
    ]
    held = {stop.place for stop in stops}
    at = len(stops) - trip.fixed_end
    stops[at:at] = [Stop(place, chosen=False) for place in request.also if place not in held]
    return arrange(replace(trip, stops=tuple(stops)), world)


def _check_possible(given: Trip, world: World) -> None:
    if len(given.stops) > 1 and rules_out_flying(given.transport):
        for leg in trip_legs(given, world.router):
            if leg.mode is Mode.FLIGHT:
                ends = {"origin": leg.origin, "destination": leg.destination}
                raise UserError(PlanErrorCode.NO_WAY_OVERLAND, **ends)
    if len(given.stops) > 1 and (needed := least_days(given, world)) > (given.days or MAX_DAYS):
        if needed > MAX_DAYS:
            raise UserError(TripErrorCode.DAYS_OUT_OF_RANGE, limit=MAX_DAYS)
        raise UserError(PlanErrorCode.TOO_FEW_DAYS, days=needed)


def _draft(given: Trip, worth: Mapping[Place, float], request: PlanRequest, world: World) -> Trip:
    trip = choose_stops(given, worth, request, world)
    if given.returns and not given.stops:  # now that there is a start, make a loop of it
        trip = choose_stops(replace(trip, stops=trip.stops[:1]), worth, request, world)
    return _within_days(arrange(trip, world), given, worth, world)


def _with_stops_on_the_way_in(trip: Trip, worth: Mapping[Place, float], world: World) -> Trip:
    """See a day trip's place before its base, if the way there passes it: Pompeii before Amalfi."""
    moved = before_their_bases(trip, world)
    if moved == trip:
        return trip
    shared = share_nights(moved, world, worth)
    passed, meant = ({s.place for s in one.stops if s.in_passing} for one in (shared, moved))
    return shared if shared.days == trip.days and passed >= meant else trip


def _cause_of_doubling_back(trip: Trip, given: Trip, worth: Mapping[Place, float]) -> Place | None:
    """Find a minor stop so awkward that the quickest order comes back across the map for it."""
    suspects = trip.places[1:] if len(trip.stops) <= _FEW_STOPS else trip.places[-1:]
    minor = [one for one in suspects if one not in given.places and worth[one] < _MINOR]
    if trip.returns or not minor or not _doubles_back(trip):
        return None

    def km_without(place: Place) -> float:
        others = [one for one in trip.places if one != place]
        return float(km_between(others, others).diagonal(1).sum())

    return min(minor, key=km_without)


def _doubles_back(trip: Trip) -> bool:
    """Say whether a trip is far longer, in straight lines, than its first stop makes it."""
    km = km_between(trip.places, trip.places)
    anywhere = np.zeros(len(km))
    order = shortest_path(km / 100, np.where(np.arange(len(km)), FORBIDDEN, 0), anywhere)
    least = km[order[:-1], order[1:]].sum()
    return bool(km.diagonal(1).sum() > max(_DOUBLING_BACK * least, least + _NO_DETOUR_KM))


def _within_days(trip: Trip, given: Trip, worth: Mapping[Place, float], world: World) -> Trip:
    """Drop the least of the added stops for as long as the final order does not fit."""
    while len(trip.stops) > 1 and least_days(trip, world) > (given.days or MAX_DAYS):
        added = [stop for stop in trip.stops if stop.place not in given.places]
        if not added:
            return given
        least = min(added, key=lambda stop: worth[stop.place])
        trip = arrange(replace(trip, stops=tuple(s for s in trip.stops if s is not least)), world)
    return trip
