"""What going from one stop to the next costs, in units of a night at a highlight."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.arrays import Floats
from engine.facts.profile import Arrival, Profile
from engine.facts.themes import AUDIENCES, Theme
from engine.places import Place
from engine.planning.day_trips import can_visit_from
from engine.planning.request import PlanRequest, World
from engine.planning.solver import FORBIDDEN
from engine.planning.stays import days_lost
from engine.planning.way_out import hours_out
from engine.tour.weights import DEFAULT_WEIGHTS
from engine.travel.choice import MODES, choose, rules_out_flying
from engine.travel.legs import Mode
from engine.trips.trip import Pace, Transport, Trip

_AN_HOUR = 0.038
_LONG_LEG_HOURS, _LONG_LEG = 7.0, 0.05  # on top, for the square of the hours beyond
_LONGEST_LEG_HOURS = 30
_A_DAY_LOST = 0.6
_NEW_HOTEL = {Pace.SLOW: 0.25, Pace.USUAL: 0.08, Pace.FAST: 0.0}
_FLIGHT = 0.02
_FLIGHT_ABROAD = 0.6  # on a trip of ten days; it matters less on a longer one
_BORDER = 0.08
_ON_A_ROAD_TRIP = 0.6  # times the hours, since the drive is part of the point
_A_DAY_AT_THE_WHEEL, _AN_HOUR_TOO_LONG = 8.0, 0.3
_NOT_BY_TRAIN = 2.5  # times the hours, when trains were asked for
_RARELY_COMBINED = 0.06
_MORE_OF_THE_SAME = 0.2  # of the lesser place's worth, for twins side by side
_SECOND_BEST = 0.5  # of its worth, for the twin of a better place
_ONE_OF_A_KIND = (82, 90)  # the appeal from which a place repeats none: Florence is not Rome again
_NIGHT_AT_A_SIGHT = 0.3  # of its worth, for a day trip's place that no base precedes
_ARRIVING = {Arrival.NONE: 2.0, Arrival.REGIONAL: 0.9, Arrival.GATEWAY: 0.0}
_DULL_START = 0.01  # a point of appeal: one lands at Cairo for the temples, not at Hurghada
_AN_HOUR_OUT, _NO_GATEWAY = 0.05, 0.08  # at the end: to reach an airport, and to fly on from it


def leg_costs(
    worth: Mapping[Place, float], request: PlanRequest, world: World, days: int
) -> Floats:
    """Return the cost of each leg: eq. 10's proximity and co-visitedness, and an agent's sense."""
    places, trip = [*worth], request.trip
    value, profiles = np.array([*worth.values()]), [*map(world.profile_of, places)]
    mode, hours = choose(world.router.hours_by_mode(places, places), trip.transport)
    flies = mode == MODES.index(Mode.FLIGHT)
    country = np.array([place.country_code for place in places])
    abroad = country[:, None] != country

    beyond = np.clip(hours, _LONG_LEG_HOURS, _LONGEST_LEG_HOURS) - _LONG_LEG_HOURS
    by_train = mode == MODES.index(Mode.TRAIN)
    time = _AN_HOUR * hours * (_ON_A_ROAD_TRIP if trip.transport is Transport.CAR else 1)
    if trip.transport is Transport.TRAIN:
        time *= np.where(by_train, 0.8, _NOT_BY_TRAIN)
    if not trip.days:  # nothing else then makes a detour pay for the days that it adds
        time += _AN_HOUR * hours / 2 + _A_DAY_LOST * days_lost(hours)
    time += _LONG_LEG * beyond**2 * np.select([flies, by_train], [0.22, 0.6], 1)
    if trip.days and trip.transport is Transport.CAR:  # one can doze on a bus, not at the wheel
        time += _AN_HOUR_TOO_LONG * np.clip(hours - _A_DAY_AT_THE_WHEEL, 0, _LONG_LEG_HOURS)
    if trip.transport is not Transport.FLIGHT:
        time += flies * np.where(abroad, _FLIGHT_ABROAD * min(10 / days, 1.5) ** 0.7, _FLIGHT)
    weights = request.weights
    cost = (
        (time + _BORDER * abroad) * (weights.proximity + 0.05) / (DEFAULT_WEIGHTS.proximity + 0.05)
    )
    unusual = 1 - world.covisitedness(places)
    cost += _RARELY_COMBINED * unusual * weights.covisitedness / DEFAULT_WEIGHTS.covisitedness

    is_outing = can_visit_from(places, trip, world)
    is_sight = np.array([profile.nights == 0 for profile in profiles])
    cost += _NEW_HOTEL[trip.pace] * ~is_outing
    cost += _NIGHT_AT_A_SIGHT * value * (is_sight & ~is_outing & (hours > 1.5))
    twins = _likeness(profiles) ** 3 * ~(is_outing | is_outing.T)
    cost += _MORE_OF_THE_SAME * np.minimum.outer(value, value) * twins
    if rules_out_flying(trip.transport):
        cost[flies] = FORBIDDEN
    return np.asarray(cost)


def without_repetition(worth: Mapping[Place, float], world: World) -> dict[Place, float]:
    """Mark down each place that is much like a better one: one beach resort is often enough."""
    value = np.array([*worth.values()])
    profiles = [*map(world.profile_of, worth)]
    twins = _likeness(profiles) ** 3 * (value[:, None] > value)
    twins *= np.interp([one.appeal for one in profiles], _ONE_OF_A_KIND, (1, 0))
    return dict(zip(worth, (value * (1 - _SECOND_BEST * twins.max(axis=0))).tolist(), strict=True))


def end_costs(places: Sequence[Place], trip: Trip, world: World) -> tuple[Floats, Floats]:
    """Return the cost of starting at each place, and of ending there."""
    profiles = [*map(world.profile_of, places)]
    arriving = np.array([_ARRIVING[one.arrival] for one in profiles])
    arriving += [_DULL_START * max(80 - one.appeal, 0) for one in profiles]
    leaving = _AN_HOUR_OUT * np.minimum(
        hours_out(places, trip.transport, world), _LONGEST_LEG_HOURS
    )
    return arriving, leaving + [_NO_GATEWAY * (one.arrival < Arrival.GATEWAY) for one in profiles]


def _likeness(profiles: Sequence[Profile]) -> Floats:
    """Return the cosine between each two places' themes."""
    themes = [theme for theme in Theme if theme not in AUDIENCES and theme is not Theme.MONSOON]
    strength = np.array(
        [[p.themes[t].strength ** 2 if t in p.themes else 0 for t in themes] for p in profiles]
    )
    unit = strength / np.maximum(np.linalg.norm(strength, axis=1, keepdims=True), 1)
    return np.asarray(unit @ unit.T)
