"""The order of given stops that spends least time on the way, starting where one can arrive."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from engine.arrays import Floats, Mask
from engine.facts.profile import Arrival
from engine.places import Place
from engine.planning.altitude import steepness
from engine.planning.distances import km_between
from engine.planning.request import World
from engine.planning.solver import FORBIDDEN, PathProblem, Visit, solve
from engine.planning.way_out import hours_out
from engine.travel.choice import MODES, choose, rules_out_flying
from engine.travel.itinerary import total_hours, trip_legs
from engine.travel.legs import Mode
from engine.trips.trip import Stop, Trip

_FOR_HANDY_ENDS = 1.04  # how much longer the way may be, to fly less, climb gently and end well
_FOR_A_GATEWAY = 1.3  # and to start where visitors land, since they would have to come from there
_FLOWN_KM_AN_HOUR = 300  # what a flight's length adds in bother, so that none doubles back
_UNWANTED_FLIGHT_HOURS = 200
_START_HOURS = {Arrival.NONE: 30, Arrival.REGIONAL: 3, Arrival.GATEWAY: 0}
_NO_GATEWAY_HOURS = 0.5  # at the end
_STEEP_HOURS = 1.5  # for the square of the kilometres, so that two steps beat one leap
_EXACT_STOPS = 12
_EFFORT_TO_CHECK = 6  # iterations for each stop; a clearly better order is soon found


def best_order(trip: Trip, world: World, day_trips: Sequence[Sequence[Stop]] = ()) -> Trip:
    """Reorder a trip. Each of ``day_trips`` is a base and then the stops that stay behind it."""
    attached = {stop.place for _, *outings in day_trips for stop in outings}
    behind = {base.place: outings for base, *outings in day_trips}
    bases = [stop for stop in trip.stops if stop.place not in attached]
    order = _order_of_bases(replace(trip, stops=tuple(bases)), world)
    stops = [stop for i in order for stop in (bases[i], *behind.get(bases[i].place, ()))]
    return replace(trip, stops=tuple(stops))


def is_nearly_quickest(trip: Trip, world: World) -> bool:
    """Say whether no other order, from as handy a start, would save much time."""
    legs = trip_legs(trip, world.router)
    outings = {leg.destination for leg in legs if leg.is_day_trip}
    places = [place for place in trip.places if place not in outings]
    hours, _ = _hours(places, trip, world)
    arrival = [world.profile_of(place).arrival for place in places]
    start, end = _possible_ends(trip, arrival, hours)
    if not (trip.fixed_start or trip.returns):
        start = FORBIDDEN * np.less(arrival, arrival[0])
    order = shortest_path(hours, start, end, _EFFORT_TO_CHECK)
    spared = _length([*range(len(places))], hours, end) - _length(order, hours, end)
    return total_hours(legs) <= _FOR_HANDY_ENDS * (total_hours(legs) - spared)


def _hours(places: Sequence[Place], trip: Trip, world: World) -> tuple[Floats, Mask]:
    """Return the hours between places, which are many for a flight ruled out, and which fly."""
    mode, hours = choose(world.router.hours_by_mode(places, places), trip.transport)
    flies = mode == MODES.index(Mode.FLIGHT)
    return hours + _UNWANTED_FLIGHT_HOURS * flies * rules_out_flying(trip.transport), flies


def _length(order: Sequence[int], hours: Floats, end: Floats) -> float:
    return float(sum(hours[a, b] for a, b in pairwise(order)) + end[order[-1]])


def _order_of_bases(trip: Trip, world: World) -> list[int]:
    places, size = trip.places, len(trip.places)
    if size < 2:
        return [*range(size)]
    hours, flies = _hours(places, trip, world)
    arrival = [world.profile_of(place).arrival for place in places]
    start, end = _possible_ends(trip, arrival, hours)
    length = partial(_length, hours=hours, end=end)

    shortest = shortest_path(hours, start, end)
    if not (trip.fixed_start or trip.returns) and arrival[shortest[0]] is not Arrival.GATEWAY:
        at_gateway = np.where(np.equal(arrival, Arrival.GATEWAY), start, FORBIDDEN)
        order = shortest_path(hours, at_gateway, end)
        if not at_gateway[order[0]] and length(order) <= _FOR_A_GATEWAY * length(shortest):
            start, shortest = at_gateway, order
    height = np.array([world.profile_of(place).elevation_m or 0 for place in places])
    awkward_start = _STEEP_HOURS * steepness(0, height) ** 2
    awkward_start += [_START_HOURS[one] for one in arrival]
    awkward_leg = flies * (1 + km_between(places, places) / _FLOWN_KM_AN_HOUR)
    awkward_leg += _STEEP_HOURS * steepness(height[:, None], height) ** 2
    awkward_end = _NO_GATEWAY_HOURS * np.less(arrival, Arrival.GATEWAY)
    awkward_end = (awkward_end + hours_out(places, trip.transport, world)) * (not trip.returns)
    # Of two equal ways, such as a route and its reverse, the one that starts as given wins.
    as_given = np.arange(size) / 1000
    for care in (1, 0.3, 0.05):
        bother = hours + care * awkward_leg
        order = shortest_path(
            bother, start + care * awkward_start + as_given, end + care * awkward_end
        )
        if length(order) <= _FOR_HANDY_ENDS * length(shortest):
            return order
    return shortest


def _possible_ends(trip: Trip, arrival: Sequence[Arrival], hours: Floats) -> tuple[Floats, Floats]:
    """Return the hours that starting at each stop adds, and ending there."""
    size = len(hours)
    start, end = np.zeros((2, size))
    if trip.fixed_start or trip.returns:
        start[1:] = FORBIDDEN
    elif any(arrival[: size - trip.fixed_end]):
        start[np.equal(arrival, Arrival.NONE)] = FORBIDDEN
    if trip.returns:
        end = hours[:, 0]
    elif trip.fixed_end:
        end[:-1] = FORBIDDEN
    return start, end


def shortest_path(hours: Floats, start: Floats, end: Floats, effort: int = 25) -> list[int]:
    """Return the quickest order of all the places, given what it costs to start and end at each."""
    size = len(hours)
    if size > _EXACT_STOPS:
        everything = range(size)
        problem = PathProblem(
            visits=[*map(Visit, everything)],
            required=everything,
            cost=hours,
            start_cost=start,
            end_cost=end,
        )
        return [visit.place for visit in solve(problem, iterations=effort * size)]

    # Held and Karp's dynamic programme: the least cost of each set of places and last of them.
    bit, sets = 1 << np.arange(size), np.arange(1 << size)
    least = np.full((len(sets), size), np.inf)
    least[bit, range(size)] = start
    for count in range(2, size + 1):
        layer = sets[np.bitwise_count(sets) == count]
        # Without a place that it lacks, a set grows instead, and its cost is still infinite.
        least[layer] = (least[layer[:, None] ^ bit] + hours.T).min(axis=2)
    order: list[int] = []
    left = sets[-1]
    while left:
        order.append(int((least[left] + (hours[:, order[-1]] if order else end)).argmin()))
        left ^= bit[order[-1]]
    return order[::-1]
