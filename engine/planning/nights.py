"""Sharing a trip's nights among its stops, in the order that they have."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine.places import Place
from engine.planning.altitude import sudden_climbs
from engine.planning.day_trips import MOST_CUT_SHORT, can_visit_from, furthest_hours
from engine.planning.passing import with_stops_in_passing
from engine.planning.request import World
from engine.planning.stays import (
    appeal_worth,
    days_lost,
    deserved_nights,
    nights_on_the_way,
    stay_worth,
)
from engine.planning.way_out import hours_out
from engine.travel.itinerary import LONGEST_DAY_TRIP_HOURS
from engine.trips.trip import MAX_DAYS, Stop, Trip

_REST_DAYS = 0.5


@dataclass(slots=True)
class _Base:
    """A stop that is slept at."""

    position: int
    worth: float
    deserved: int
    nights: int
    fixed: bool
    taken: float = 0
    """How many of its nights go on day trips, long legs and getting used to the height."""
    cut_short: int = 0
    """How many of its day trips go to places that would repay a night."""
    is_for_resting: bool = False
    """Whether it is where one lands in thin air, so that its second night comes before others."""

    def gain(self) -> tuple[bool, float]:
        """Return whether one more night is needed at all, and how much it adds."""
        own = self.nights - self.taken
        if self.is_for_resting and self.nights < 2:
            return True, math.inf
        if own + 0.5 < self.deserved:
            more, less = (stay_worth(self.worth, self.deserved, max(own + n, 0)) for n in (1, 0))
            return True, more - less + (own < 0.7)
        return False, self.deserved * self.worth**0.15 / (own + 1)


def least_days(trip: Trip, world: World) -> int:
    """Return how few days will do: a night at each stop, a day for each day trip, and long legs."""
    return 1 + sum(base.nights for base in _bases(trip, world, {}))


def share_nights(trip: Trip, world: World, worth: Mapping[Place, float] | None = None) -> Trip:
    """Give every stop its nights, which add up to one less than the days.

    A trip with no length takes what its stops deserve. One that is too short grows, and one whose
    nights are all fixed takes their length.
    """
    if not trip.stops:
        return trip
    bases = _bases(trip, world, worth or {})
    free = [base for base in bases if not base.fixed]
    wanted = sum(b.nights if b.fixed else max(round(b.deserved + b.taken), b.nights) for b in bases)
    total = min(trip.days - 1 if trip.days else wanted, MAX_DAYS - 1)
    if len(trip.stops) == 1 and free:
        free[0].nights = total
    while free and sum(base.nights for base in bases) < total:
        max(free, key=_Base.gain).nights += 1
    while sum(base.nights for base in bases) >= MAX_DAYS:
        max(free or bases, key=lambda base: base.nights).nights -= 1
    nights = {base.position: base.nights for base in bases}
    stops = (replace(stop, nights=nights.get(i, 0)) for i, stop in enumerate(trip.stops))
    shared = replace(trip, stops=tuple(stops), days=sum(nights.values()) + 1)
    return with_stops_in_passing(shared, world)


def _bases(trip: Trip, world: World, worth: Mapping[Place, float]) -> list[_Base]:
    """Return the stops that are no day trips, each with the fewest nights that it can have."""
    places = trip.places
    hours = world.router.hours(places, places, trip.transport)
    is_outing = can_visit_from(places, trip, world)
    bases: list[_Base] = []

    lost, on_the_way = days_lost(hours), nights_on_the_way(hours)

    def set_aside(base: _Base, days: float, nights: float) -> None:
        base.taken += days
        base.nights += 0 if base.fixed else int(nights)

    def is_day_trip(i: int, base: _Base) -> bool:
        stop, away = trip.stops[i], hours[base.position, i]
        if trip.fixed_end and i == len(places) - 1:
            return False
        if stop.nights_fixed:
            return not stop.nights and away <= LONGEST_DAY_TRIP_HOURS
        # What was a day trip stays one, and whoever stays in one city would sooner not move.
        settled = stop.nights == 0 or (stop.nights is None and was_a_stay)
        furthest = furthest_hours(world.profile_of(stop.place), for_a_stay=True) if settled else 0
        has_a_day = not base.fixed or base.nights > base.taken
        has_room = base.cut_short < MOST_CUT_SHORT or not world.profile_of(stop.place).nights
        return has_a_day and bool((has_room and is_outing[base.position, i]) or away < furthest)

    was_a_stay = trip.fixed_start and [bool(stop.nights) for stop in trip.stops] == [
        i == 0 for i in range(len(places))
    ]
    for i, stop in enumerate(trip.stops):
        before = bases[-1].position if bases else i
        profile = world.profile_of(stop.place)
        if bases and is_day_trip(i, bases[-1]):
            set_aside(bases[-1], 1, 1)
            bases[-1].cut_short += profile.nights > 0
            continue
        own_worth = worth.get(stop.place, appeal_worth(profile))
        least = (stop.nights or 0) if stop.nights_fixed else 1
        deserved = deserved_nights(profile, trip.pace, worth.get(stop.place, 1), trip.days)
        base = _Base(i, own_worth, deserved, least, stop.nights_fixed)
        set_aside(base, lost[before, i], on_the_way[before, i])
        bases.append(base)
    _rest_after_climbs(bases, trip, world)
    if trip.returns:
        last = bases[-1]
        set_aside(last, lost[last.position, 0], on_the_way[last.position, 0])
    elif not trip.fixed_end:
        out = hours_out([places[bases[-1].position]], trip.transport, world)
        set_aside(bases[-1], min(days_lost(out).item(), 1), 0)
    return bases


def _rest_after_climbs(bases: Sequence[_Base], trip: Trip, world: World) -> None:
    """Set time aside on landing in thin air. At a high camp, a longer stay is no help."""
    beds = [Stop(trip.stops[base.position].place, base.nights) for base in bases]
    climbs = sudden_climbs(beds, world.profile_of)
    for base, bed in zip(bases, beds, strict=True):
        if bed.place in climbs and world.profile_of(bed.place).arrival:
            base.taken += _REST_DAYS
            base.is_for_resting = True
