"""Choosing stops from a shortlist, by putting a trip as a problem for the solver."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.places import Place
from engine.planning.costs import end_costs, leg_costs
from engine.planning.request import PlanRequest, World
from engine.planning.solver import FORBIDDEN, PathProblem, Visit, solve
from engine.planning.stays import days_lost, deserved_nights, stay_worth
from engine.trips.trip import MAX_DAYS, MAX_STOPS, Stop, Transport, Trip

_DAYS_A_STOP = 1.6
# A gateway may get a single night, only to arrive at, unless it is worth as much as Venice.
_EASY_START, _HIGHLIGHT = 0.6, 0.85
# A modest place is better than a tenth night at a good one. Each is a prize for a night put to
# use, and the next is tried while too many are idle.
_FOR_A_NIGHT, _MOST_IDLE = (0.15, 0.6), 0.35
_LEEWAY = 0.6  # days; a long afternoon on the road is no reason to drop a whole night
_FOR_THE_COUNT = 3.0  # a prize for any stop, which makes a plan take as many as were asked for


def rough_days(trip: Trip, stop_count: int | None) -> int:
    """Return a trip's days, or about as many as its stops will take."""
    return trip.days or math.ceil(_DAYS_A_STOP * (stop_count or 1))


def choose_stops(
    given: Trip, worth: Mapping[Place, float], request: PlanRequest, world: World
) -> Trip:
    """Add the stops that make the most of the days; their order is only provisional."""
    places = [*worth]
    stops = {places.index(stop.place): stop for stop in given.stops}
    required = [*stops]
    days = rough_days(given, request.stop_count)
    cost = leg_costs(worth, request, world, days)
    link_days = days_lost(world.router.hours(places, places, given.transport))
    start_cost, end_cost = end_costs(places, given, world)
    end_days = None
    if required and (given.fixed_start or given.returns):
        start_cost = np.where(np.arange(len(places)) == required[0], 0, FORBIDDEN)
    if required and given.returns:
        end_cost, end_days = cost[:, required[0]].copy(), link_days[:, required[0]]
        end_cost[required[0]] = 0
    elif given.fixed_end:
        end_cost = np.where(np.arange(len(places)) == required[-1], 0, FORBIDDEN)

    bonus = _FOR_THE_COUNT if request.stop_count else 0
    # On a drive between two ends, any place may break the way for one night.
    is_a_crossing = given.fixed_start and given.fixed_end and given.transport is Transport.CAR
    visits = []
    for i, (place, value) in enumerate(worth.items()):
        profile = world.profile_of(place)
        full, deserved = (
            deserved_nights(profile, given.pace, value, n) for n in (None, given.days)
        )
        only_to_arrive = start_cost[i] < _EASY_START and value < _HIGHLIGHT
        may_be_brief = bonus or only_to_arrive or is_a_crossing
        least = 1 if may_be_brief else min(math.ceil(full / 2), deserved)
        visits += [
            Visit(i, nights, _prize(value, deserved, nights, given) + bonus)
            for nights in _stays(least, deserved, stops.get(i), given)
        ]
    problem = PathProblem(
        visits=visits,
        required=required,
        cost=cost,
        start_cost=start_cost,
        end_cost=end_cost,
        link_days=link_days,
        end_days=end_days,
        most_days=(given.days or MAX_DAYS) - 1 + _LEEWAY,
        most_visits=request.stop_count or MAX_STOPS,
    )
    path = [visit.place for visit in _fill_days(problem, given.days, 600 + 15 * days)] or [0]
    return replace(given, stops=tuple(stops.get(i, Stop(places[i], chosen=False)) for i in path))


def _fill_days(problem: PathProblem, days: int | None, iterations: int) -> list[Visit]:
    if not days:
        return solve(problem, iterations)
    for prize in _FOR_A_NIGHT:
        visits = [one._replace(prize=one.prize + prize * one.days) for one in problem.visits]
        path = solve(replace(problem, visits=visits), iterations)
        if days - 1 - sum(visit.days for visit in path) <= max(_MOST_IDLE * days, 2):
            break
    return path


def _prize(worth: float, deserved: int, nights: int, trip: Trip) -> float:
    """With no limit on days, a place is no better for needing more of them."""
    if not trip.days:
        return float(worth * min(deserved, 2) ** 0.2)
    return stay_worth(worth, deserved, nights)


def _stays(least: int, deserved: int, stop: Stop | None, trip: Trip) -> range:
    """Return the lengths of stay that the solver may choose from."""
    if stop and stop.nights_fixed:
        days = stop.nights or int(stop != trip.stops[0])  # a day trip takes a day too
        return range(days, days + 1)
    if not trip.days:
        return range(deserved, deserved + 1)
    return range(1 if stop else min(least, max(trip.days - 1, 1)), deserved + 1)
