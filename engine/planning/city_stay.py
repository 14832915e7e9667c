"""Some days in one place, with the day trips that they leave room for."""

from dataclasses import replace

from engine.places import Place
from engine.planning.day_trips import furthest_hours, longest_day_hours
from engine.planning.request import PlanRequest, World
from engine.planning.shortlist import overlaps
from engine.planning.stays import deserved_nights
from engine.travel.choice import MODES, choose
from engine.travel.legs import Mode
from engine.trips.trip import Stop, Trip

_LEAST_APPEAL = 45
_UNMISSABLE_APPEAL = 75  # such a day trip is made even from a stay too short for the city itself
_MOST_DAY_TRIPS = 6


def plan_stay(request: PlanRequest, world: World) -> Trip:
    """Give the trip's first stop all the nights, and add day trips from it."""
    trip = request.trip
    base = trip.places[0]
    deserved = deserved_nights(world.profile_of(base), trip.pace)
    nights = trip.days - 1 if trip.days else deserved
    own = [replace(stop, in_passing=False) for stop in trip.stops[1:] if stop.chosen]
    outings = [p for p in day_trips_from(base, request, world) if all(p != s.place for s in own)]
    unmissable = any(world.profile_of(place).appeal >= _UNMISSABLE_APPEAL for place in outings[:1])
    count = min(max(nights + 1 - deserved, unmissable), nights - 1, _MOST_DAY_TRIPS)
    stops = [
        Stop(base, nights),
        *own,
        *(Stop(place, 0, chosen=False) for place in outings[: max(count - len(own), 0)]),
    ]
    return replace(
        trip, stops=tuple(stops), days=nights + 1, fixed_start=True, fixed_end=False, returns=False
    )


def day_trips_from(base: Place, request: PlanRequest, world: World) -> list[Place]:
    """Return the places that repay a day out, best first."""
    places = [place for place in request.worth if place != base]
    if not places:
        return []
    by_mode = world.router.hours_by_mode([base], places)[:, 0]
    merit = {}
    for place, mode, hours in zip(places, *choose(by_mode, request.trip.transport), strict=True):
        profile = world.profile_of(place)
        in_reach = hours <= furthest_hours(profile, for_a_stay=True)
        in_reach &= MODES[mode] is not Mode.FLIGHT
        in_reach = in_reach and hours <= longest_day_hours(place, request.trip, world)
        if in_reach and profile.appeal >= _LEAST_APPEAL and not overlaps(place, [base], world):
            merit[place] = request.worth[place] / (2 + hours) / max(profile.nights, 1)
    return sorted(merit, key=lambda place: -merit[place])
