"""Changing a plan without naming places: another version, pace, length or way to travel."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.errors import UserError
from engine.planning.planner import plan
from engine.planning.request import PlanErrorCode, PlanRequest, World
from engine.planning.stays import appeal_worth
from engine.travel.choice import rules_out_flying
from engine.travel.itinerary import total_hours, trip_legs
from engine.travel.legs import Mode
from engine.trips.trip import Pace, Trip

_SEEN_ALREADY = (0.55, 0.25, 0.02)  # what the last plan's stops keep of their worth, on each try
_NOISE = 0.25  # on the logarithm of worth, so that a third version is not the first again
_PACES = (Pace.SLOW, Pace.USUAL, Pace.FAST)


def another_version(request: PlanRequest, world: World) -> Trip:
    """Plan the same request with other stops than the trip has; the traveller's own stay."""
    before = set(request.trip.places)
    seed = sorted(place.id for place in before)
    noise = np.random.default_rng(seed).lognormal(0, _NOISE, len(request.worth))
    for share in _SEEN_ALREADY:
        worth = {
            place: one * luck * (share if place in before else 1)
            for (place, one), luck in zip(request.worth.items(), noise.tolist(), strict=True)
        }
        trip = plan(replace(request, worth=worth), world)
        if len(before - set(trip.places)) >= len(before) / 3:
            break
    if set(trip.places) == before:
        raise UserError(PlanErrorCode.NO_OTHER_VERSION)
    return trip


def change_pace(request: PlanRequest, world: World, *, faster: bool) -> Trip:
    """Plan the same days with more stops, or with fewer."""
    before, step = request.trip, 1 if faster else -1
    pace = _PACES[min(max(_PACES.index(before.pace) + step, 0), len(_PACES) - 1)]
    request = replace(request, trip=replace(before, pace=pace), stop_count=None)
    trip = plan(request, world)
    if len(trip.stops) > len(before.stops) if faster else _is_calmer(trip, before, world):
        return trip
    if not faster:  # new places could lie further apart, so it is the old ones less one
        kept = {place: one for place, one in request.worth.items() if place in before.places}
        request = replace(request, worth=kept)
    if count := len(before.stops) + step:
        with suppress(UserError):
            return plan(replace(request, stop_count=count), world)
    raise UserError(PlanErrorCode.NO_FASTER if faster else PlanErrorCode.NO_SLOWER)


def adjust(request: PlanRequest, world: World, *, before: Trip) -> Trip:
    """Plan other days or transport, keeping as much of the plan as still makes sense."""
    trip = request.trip
    flies = any(leg.mode is Mode.FLIGHT for leg in trip_legs(before, world.router))
    if not (flies and rules_out_flying(trip.transport)):
        with suppress(UserError):
            if (trip.days or 0) >= (before.days or 0):
                return plan(replace(request, also=trip.places), world)
            # A later wish, made to find one more stop, is no reason to drop the great sights.
            kept = {
                place: max(one, appeal_worth(world.profile_of(place)))
                for place, one in request.worth.items()
                if place in trip.places
            }
            return plan(replace(request, worth=kept, also=()), world)
    return plan(replace(request, also=()), world)


def _is_calmer(trip: Trip, before: Trip, world: World) -> bool:
    hours, hours_before = (total_hours(trip_legs(one, world.router)) for one in (trip, before))
    return len(trip.stops) < len(before.stops) and hours <= hours_before
