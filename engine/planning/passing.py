"""Day trips that lie on the way to the next bed, and so need no way back."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.planning.ordering import is_nearly_quickest
from engine.planning.request import World
from engine.travel.choice import MODES, choose
from engine.travel.legs import Mode
from engine.trips.trip import Stop, Trip

_LONGEST_DAY_HOURS = 6.0  # on the way, which leaves some for the visit
_AS_FAR = 1.05
_MOST_DETOUR = 0.35  # of the hours there and back


def with_stops_in_passing(trip: Trip, world: World) -> Trip:
    """Make a day trip of each base a stop on the way to the next, wherever one lies there."""
    stops = [replace(stop, in_passing=False) for stop in trip.stops]
    plain = replace(trip, stops=tuple(stops))
    beds = [i for i, stop in enumerate(stops) if stop.nights]
    for base, onward in pairwise(beds + [len(stops)] * trip.returns):
        target = stops[onward % len(stops)]
        outings = stops[base + 1 : onward]
        if passed := _on_the_way(stops[base], outings, target, trip, world):
            outings.remove(passed)
            stops[base + 1 : onward] = [*outings, replace(passed, in_passing=True)]
    passing = replace(trip, stops=tuple(stops))
    return passing if passing != plain and is_nearly_quickest(passing, world) else plain


def before_their_bases(trip: Trip, world: World) -> Trip:
    """Move each day trip that lies on the way to its base in front of it, as a stop in passing."""
    stops = [*trip.stops]
    beds = [i for i, stop in enumerate(stops) if stop.nights]
    for before, base, onward in zip(beds, beds[1:], [*beds[2:], len(stops)], strict=False):
        if trip.stops[base - 1].in_passing:
            continue
        outings = [stop for stop in trip.stops[base + 1 : onward] if not stop.in_passing]
        if passed := _on_the_way(trip.stops[before], outings, trip.stops[base], trip, world):
            stops.remove(passed)
            stops.insert(base, replace(passed, in_passing=True))
    return replace(trip, stops=tuple(stops))


def _on_the_way(
    base: Stop, outings: list[Stop], target: Stop, trip: Trip, world: World
) -> Stop | None:
    # Whoever asked for a day trip gets one.
    if not outings or base == target or any(stop.nights_fixed for stop in outings):
        return None
    places = [stop.place for stop in (base, *outings, target)]
    mode, hours = choose(world.router.hours_by_mode(places, places), trip.transport)
    out, on = hours[0, 1:-1], hours[1:-1, -1]
    detour = out + on - hours[0, -1]
    suits = (out + on <= _LONGEST_DAY_HOURS) & (detour <= _MOST_DETOUR * 2 * out)
    suits &= np.maximum(out, on) <= _AS_FAR * hours[0, -1]  # neither behind nor beyond
    suits &= mode[1:-1, -1] != MODES.index(Mode.FLIGHT)
    if mode[0, -1] == MODES.index(Mode.TRAIN):  # nobody gives up a train to carry bags by bus
        suits &= (mode[0, 1:-1] == mode[0, -1]) | (mode[1:-1, -1] == mode[0, -1])
    return outings[np.where(suits, detour - 2 * out, np.inf).argmin()] if suits.any() else None
