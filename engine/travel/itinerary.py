"""The legs of a whole trip."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.travel.legs import Leg, Mode
from engine.trips.trip import Trip

if TYPE_CHECKING:
    from engine.travel.router import Router

LONGEST_DAY_TRIP_HOURS = 4.25
"""One way. The planner keeps its own shorter, except for the likes of Abu Simbel."""


def trip_legs(trip: Trip, router: "Router") -> list[Leg]:
    """Return the leg that arrives at each stop after the first, and then any return.

    A stop with no night is a day trip from the last stop that has some, and the next leg leaves
    from there too. One that is on the way, or too far for that, is seen in passing.
    """
    legs: list[Leg] = []
    route = trip.route
    if not route:
        return legs
    base = route[0]
    for position, place in enumerate(route[1:], 1):
        leg = router.leg(base, place, trip.transport)
        is_day_trip = (
            position < len(trip.stops)
            and trip.stops[position].nights == 0
            and not trip.stops[position].in_passing
            and not (trip.fixed_end and position == len(trip.stops) - 1)
            and leg.hours <= LONGEST_DAY_TRIP_HOURS
            and leg.mode is not Mode.FLIGHT
        )
        if place != base:  # a round trip from one base is back already
            legs.append(replace(leg, is_day_trip=is_day_trip))
        if not is_day_trip:
            base = place
    return legs


def total_hours(legs: Sequence[Leg]) -> float:
    """Add up the time on the way, with a day trip's out and back."""
    return sum(leg.hours * (1 + leg.is_day_trip) for leg in legs)
