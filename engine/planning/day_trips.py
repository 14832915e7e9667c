"""Which stops are better seen from another, with no change of hotel."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.arrays import Mask
from engine.facts.profile import Arrival, Profile
from engine.places import Place
from engine.planning.request import World
from engine.planning.way_out import hours_out
from engine.travel.choice import MODES, choose
from engine.travel.itinerary import LONGEST_DAY_TRIP_HOURS
from engine.travel.legs import Mode
from engine.trips.trip import Stop, Trip

MOST_CUT_SHORT = 2
"""How many of a base's day trips may go to places that would repay a night."""

_USUAL_HOURS = 2.6  # one way, to somewhere that needs no night
_SHORT_HOURS = 1.55  # to somewhere that would repay one
_FROM_A_STAY_HOURS = 1.75  # to somewhere that would repay two, for those who will not move
_WORTH_A_LONG_DAY = 75  # points of appeal
_AS_NEAR_HOURS = 0.5


def furthest_hours(profile: Profile, *, for_a_stay: bool = False) -> float:
    """Return how far a day trip to a place may go, or 0 if it needs nights of its own."""
    if profile.nights == 0:
        return LONGEST_DAY_TRIP_HOURS if profile.appeal >= _WORTH_A_LONG_DAY else _USUAL_HOURS
    if for_a_stay:
        return {1: _USUAL_HOURS, 2: _FROM_A_STAY_HOURS}.get(profile.nights, 0)
    return _SHORT_HOURS if profile.nights == 1 and profile.arrival < Arrival.GATEWAY else 0


def longest_day_hours(place: Place, trip: Trip, world: World) -> float:
    """Keep a long day for a sight with no better base: Abu Simbel from Aswan, not from Luxor."""
    [nearest] = hours_out([place], trip.transport, world)
    return max(_USUAL_HOURS, float(nearest) + _AS_NEAR_HOURS)


def can_visit_from(places: Sequence[Place], trip: Trip, world: World) -> Mask:
    """Say, for each base and each place, whether the place makes a day trip from there."""
    mode, hours = choose(world.router.hours_by_mode(places, places), trip.transport)
    profiles = [*map(world.profile_of, places)]
    nights = np.array([profile.nights for profile in profiles])
    in_reach = hours <= [*map(furthest_hours, profiles)]
    for far in np.flatnonzero((in_reach & (hours > _USUAL_HOURS)).any(axis=0)).tolist():
        in_reach[:, far] &= hours[:, far] <= longest_day_hours(places[far], trip, world)
    if trip.fixed_end and (end := trip.places[-1]) in places:
        # Nothing follows the end, so a sight at its door is seen on the way in.
        in_reach &= hours <= hours[places.index(end)] + _AS_NEAR_HOURS
    picked = [stop.place for stop in trip.stops if stop.chosen]
    in_reach &= ~((nights > 0) & [place in picked for place in places])  # it gets its night
    arrival = np.array([profile.arrival for profile in profiles])
    in_reach &= (nights == 0) | (arrival[:, None] >= arrival)  # Bern is no outing from a village
    return np.asarray(in_reach & (nights[:, None] > nights) & (mode != MODES.index(Mode.FLIGHT)))


def group_day_trips(trip: Trip, world: World) -> list[list[Stop]]:
    """Return each base that has day trips, followed by them."""
    stops, places = trip.stops, trip.places
    possible = can_visit_from(places, trip, world)
    possible[:, [bool(stop.nights_fixed and stop.nights) for stop in stops]] = False
    possible[[stop.nights_fixed and not stop.nights for stop in stops]] = False
    # A stop in passing takes its own place in the order, between the beds on either side.
    passed = [stop.in_passing and stop.nights == 0 for stop in stops]
    possible[passed] = possible[:, passed] = False
    possible[:, 0] &= not (trip.fixed_start or trip.returns)
    if trip.fixed_end:  # the end has to come last, so nothing can follow it
        possible[-1] = possible[:, -1] = False
    possible[possible.any(axis=0)] = False  # a day trip is no base
    nights = np.array([world.profile_of(place).nights for place in places])
    hours = world.router.hours(places, places, trip.transport)
    base = np.where(possible, hours - nights[:, None] / 4, np.inf).argmin(axis=0)
    groups: dict[int, list[Stop]] = {}
    cut_short = Counter[int]()
    outings = np.flatnonzero(possible.any(axis=0))
    for outing in outings[hours[base[outings], outings].argsort(kind="stable")]:
        cut_short[base[outing]] += nights[outing] > 0
        if not nights[outing] or cut_short[base[outing]] <= MOST_CUT_SHORT:
            groups.setdefault(base[outing], [stops[base[outing]]]).append(stops[outing])
    return [*groups.values()]
