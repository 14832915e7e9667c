"""The few dozen places that a plan is chosen from, and what each is worth to this trip."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from engine.arrays import Floats
from engine.facts.profile import Arrival
from engine.geography import distance_km
from engine.places import Place
from engine.planning.distances import km_between
from engine.planning.request import PlanRequest, World
from engine.planning.stays import appeal_worth
from engine.travel.choice import MODES, rules_out_flying
from engine.travel.legs import Mode
from engine.trips.trip import Transport

_KM_A_DAY = 75  # how far a trip ranges, for each of its days
_DETOUR_KM_A_DAY = 65
_ABROAD = 0.38  # what a place is worth in a country that nobody mentioned
_CENTRES_TRIED = 60
_PLACES_TO_REACH = 5
_NEXT_DOOR_HOURS, _ONLY_BY_AIR = 6, 0.6  # a place abroad is worth less still if it is further
_NO_TRAIN = 0.4  # what a place is worth off the rails, when trains were asked for
_NEGLIGIBLE = 0.03
_A_DAYS_KM = 220
_WINDING = 0.15  # of a long way; a road that follows a coast is this much longer, and no detour
_OVER_THE_BORDER_KM = 150  # Salzburg is hardly abroad from Munich
_MANY_COUNTRIES, _A_CONTINENTS_PLACES = 5, 110
_CHOSEN = 1.4  # whatever the traveller picked matters more to them than a highlight


def shortlist(
    request: PlanRequest, world: World, given: Sequence[Place], days: int
) -> dict[Place, float]:
    """Return the given places and then the likeliest others, with their worth.

    Worth is scaled so that the places that such a trip has room for come to about 1.
    """
    places = [place for place in request.worth if place not in given]
    if not places:
        return dict.fromkeys(given, 1.0)
    worth = np.array([request.worth[place] for place in places])
    if request.bounded and not given:
        worth *= _centrality(places)
    room = max(round(days / 2.5), 2)
    anchors = given or [_best_centre(places, worth, days, room)]
    nearness = _nearness(places, anchors, days, request)
    nearness *= _ease(places, anchors, days, request.trip.transport, world)
    merit = worth * nearness
    # Within a region that was asked for, a far place is still wanted.
    worth *= nearness ** (0.5 * bool(given) if request.bounded else 1)

    kept = {place: _own_worth(place, request.worth, world) for place in given}
    ranked = [i for i in np.argsort(-merit, kind="stable").tolist() if nearness[i]]
    size = len(given) + 16 + min(days, 50)
    needed = _ways_in(ranked, places, world)
    if rules_out_flying(request.trip.transport):
        needed += _stepping_stones(ranked, merit, places, given)
    # Florence is no use to a beach holiday, however handy its airport.
    worthwhile = [i for i in ranked[: 2 * size] if merit[i] > _NEGLIGIBLE * merit[ranked[0]]]
    enough = ranked[: max(len(worthwhile), (request.stop_count or days // 2) + 4)]
    for i in [*enough, *needed]:
        if (len(kept) < size or i in needed) and not overlaps(places[i], [*kept], world):
            kept[places[i]] = float(worth[i])
    others = sorted((kept[place] for place in kept if place not in given), reverse=True)
    unit = float(np.mean(others[:room])) if others else 1
    return {place: max(one / unit, _CHOSEN * (place in given)) for place, one in kept.items()}


def _ease(
    places: Sequence[Place],
    anchors: Sequence[Place],
    days: int,
    transport: Transport | None,
    world: World,
) -> Floats:
    """Return how well each place can be reached on the ground, where that matters; 0 for not."""
    by_mode = world.router.hours_by_mode(anchors, places).min(axis=1)
    hours = np.delete(by_mode, MODES.index(Mode.FLIGHT), axis=0).min(axis=0)
    if not rules_out_flying(transport):
        at_home = np.isin([p.country_code for p in places], [a.country_code for a in anchors])
        return np.where(at_home | (hours < _NEXT_DOOR_HOURS + days / 5), 1, _ONLY_BY_AIR)
    ease = (hours < 8 * days) / (1 + (np.minimum(hours, 1000) / (2 * days)) ** 2)
    off_the_rails = np.isinf(by_mode[MODES.index(Mode.TRAIN)]) & (hours > 0)
    return np.asarray(ease * np.where(off_the_rails & (transport is Transport.TRAIN), _NO_TRAIN, 1))


def _ways_in(ranked: Sequence[int], places: Sequence[Place], world: World) -> list[int]:
    """Return the gateway and the airport nearest to each of the best places, however dull."""
    arrival = [world.profile_of(places[i]).arrival for i in ranked]
    best, found = [places[i] for i in ranked[:_PLACES_TO_REACH]], []
    for least in (Arrival.GATEWAY, Arrival.REGIONAL):
        if rows := [i for i, one in zip(ranked, arrival, strict=True) if one >= least]:
            found += [
                rows[i] for i in km_between(best, [places[row] for row in rows]).argmin(axis=1)
            ]
    return found


def _stepping_stones(
    ranked: list[int], merit: Floats, places: Sequence[Place], given: Sequence[Place]
) -> list[int]:
    """Return the best place in each day's stretch of the long ways between given stops."""
    stones: list[int] = []
    for ends in pairwise(given):
        done, left = km_between(ends, places)[:, ranked]
        direct = km_between(ends[:1], ends[1:]).item()
        handy = merit[ranked] / (1 + ((done + left - direct) / (0.01 * direct + 15)) ** 2)
        stretches = (np.round(done / _A_DAYS_KM) == n for n in range(1, round(direct / _A_DAYS_KM)))
        stones += [ranked[np.where(one, handy, -1).argmax()] for one in stretches if one.any()]
    return stones


def _centrality(places: Sequence[Place]) -> Floats:
    """Favour the heart of a region of many countries: Samarkand is the Silk Road, Cairo hardly."""
    if len({place.country_code for place in places}) < _MANY_COUNTRIES:
        return np.ones(len(places))
    km = km_between(places[:: len(places) // 100 + 1], places)
    from_middle = km[km.sum(axis=1).argmin()]
    rim = 0.8 if len(places) > _A_CONTINENTS_PLACES else 0.3  # a continent has no heart
    return np.asarray(rim + (1 - rim) / (1 + (from_middle / (1.2 * np.median(from_middle))) ** 3))


def _own_worth(place: Place, worth: Mapping[Place, float], world: World) -> float:
    return worth.get(place, appeal_worth(world.profile_of(place)) / 4)


def _best_centre(places: Sequence[Place], worth: Floats, days: int, room: int) -> Place:
    """Return the place with the most worth in and around it."""
    centres = np.argsort(-worth, kind="stable")[:_CENTRES_TRIED]
    km = km_between([places[i] for i in centres], places)
    country = np.array([place.country_code for place in places])
    around = worth * np.where(country[centres, None] == country, 1, _ABROAD)
    around /= 1 + (km / (_KM_A_DAY * days)) ** 2
    return places[int(centres[np.sort(around, axis=1)[:, -room:].sum(axis=1).argmax()])]


def _nearness(
    places: Sequence[Place], anchors: Sequence[Place], days: int, request: PlanRequest
) -> Floats:
    """Return 1 for a place at an anchor or on the way between two, and less for any further."""
    km = km_between(anchors, places)
    at_home = np.isin([p.country_code for p in places], [a.country_code for a in anchors])
    reach = _KM_A_DAY * days * np.where(at_home, 2, 1)
    if request.bounded and at_home.all():
        reach *= 3
    abroad = np.full(len(places), _ABROAD)
    if not request.bounded and request.trip.returns:  # a loop is about three times as long as wide
        reach = reach / 3
        abroad += (1 - _ABROAD) / (1 + (km.min(axis=0) / _OVER_THE_BORDER_KM) ** 4)
    nearness = np.where(at_home, 1, abroad) / (1 + (km.min(axis=0) / reach) ** 2)
    if len(anchors) == 1:
        return np.asarray(nearness)
    apart = km_between(anchors, anchors)
    detour = np.min([km[a] + km[b] - apart[a, b] for a, b in pairwise(range(len(km)))], axis=0)
    spare_km: float = _DETOUR_KM_A_DAY * days
    if rules_out_flying(request.trip.transport):
        direct_km = apart.diagonal(1).sum()
        spare_km = max(spare_km - direct_km / 2, _A_DAYS_KM / 2, _WINDING * direct_km)
    on_the_way = 1 / (1 + (detour / spare_km) ** 2)
    if len({anchor.country_code for anchor in anchors}) == 1:
        on_the_way *= np.where(at_home, 1, _ABROAD)
    trip = request.trip
    aside = 0.15 if trip.fixed_start and trip.fixed_end else 0.8
    return np.asarray(np.maximum(on_the_way, aside * nearness))


def overlaps(place: Place, others: Sequence[Place], world: World) -> bool:
    """Say whether a place is one of the others, or a part or a suburb of one."""
    return any(
        other.country_code == place.country_code
        and abs(other.lat - place.lat) < 1
        and distance_km(place.lat, place.lon, other.lat, other.lon)
        < min(world.radius_km(place), world.radius_km(other), 12)
        for other in others
    )
