"""How a trip that ends in the mountains gets back to an airport or a main line."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.facts.profile import Arrival
from engine.places import Place
from engine.planning.distances import km_between
from engine.planning.request import World
from engine.travel.choice import MODES, choose, rules_out_flying
from engine.travel.legs import Leg, Mode
from engine.trips.trip import Transport, Trip

_NEAREST = 6  # airports, in a straight line
_NO_GATEWAY, _BORDER, _FLIGHT = 1.5, 3.0, 4.0  # the further hours that avoiding each is worth
_SMALL_AIRPORT = 4.0  # and for one whose town is no destination, since a further flight follows


def way_out(trip: Trip, world: World) -> Leg | None:
    """Return the last day's journey, for a trip with a length that names no end and needs one."""
    last = next((stop.place for stop in reversed(trip.stops) if stop.nights), None)
    has_its_end = trip.fixed_end or trip.returns or trip.is_stay
    if not last or has_its_end or world.profile_of(last).arrival:
        return None
    [airport], _ = _handiest([last], trip.transport, world)
    leg = world.router.leg(last, airport, trip.transport)
    return None if leg.mode is Mode.FLIGHT and rules_out_flying(trip.transport) else leg


def hours_out(places: Sequence[Place], transport: Transport | None, world: World) -> Floats:
    """Return how long the way out takes from each place; 0 where there is no need of one."""
    hours = np.zeros(len(places))
    if remote := [i for i, place in enumerate(places) if not world.profile_of(place).arrival]:
        _, hours[remote] = _handiest([places[i] for i in remote], transport, world)
    return hours


def _handiest(
    places: Sequence[Place], transport: Transport | None, world: World
) -> tuple[list[Place], Floats]:
    """Return the best airport for each place, and the hours to it, with any further flight."""
    shunned = world.router.no_transit - {place.country_code for place in places}
    airports = [one for one in world.airports if one.country_code not in shunned]
    nearest = np.unique(km_between(places, airports).argpartition(_NEAREST)[:, :_NEAREST])
    airports = [airports[i] for i in nearest]
    mode, hours = choose(world.router.hours_by_mode(places, airports), transport)
    flies = mode == MODES.index(Mode.FLIGHT)
    is_minor = np.array([world.profile_of(one).arrival < Arrival.GATEWAY for one in airports])
    abroad = np.not_equal.outer(*([p.country_code for p in some] for some in (places, airports)))
    best = (hours + _NO_GATEWAY * is_minor + _BORDER * abroad + _FLIGHT * flies).argmin(axis=1)
    exits, hours = [airports[i] for i in best], hours[range(len(places)), best]
    for i in np.flatnonzero(hours > _SMALL_AIRPORT).tolist():
        if position := world.router.nearest_airport(places[i]):
            town = world.town_at(*position)
            near = world.router.hours([places[i]], [town], transport).item()
            if town != places[i] and near + _SMALL_AIRPORT < hours[i]:
                exits[i], hours[i] = town, near + _SMALL_AIRPORT
    return exits, hours
