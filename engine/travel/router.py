"""Hours and legs between any places, through the hubs nearest to them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.geography import distance_km, unit_vectors
from engine.places import Place
from engine.travel.choice import MODES, choose, felt_hours
from engine.travel.graphs import Graphs
from engine.travel.legs import Leg, Mode
from engine.travel.network import Network
from engine.trips.trip import Transport

_ROWS_KEPT = 160  # about 100 kB each
_LOCAL_KMH = 48  # as the crow flies, on the roads around a hub
_OPEN_ROAD_KMH = 70
_FASTEST_KMH = 100
_SETTING_OFF_HOURS = 0.15
_SHORTEST_FLIGHT_KM = 150  # where there is a way on the ground
_BENDS = {Mode.ROAD: 1.13, Mode.TRAIN: 1.12, Mode.FERRY: 1.1}  # beyond straight lines between hubs
_A_REAL_DRIVE_KM = 80
_FAR_STATION_HOURS, _FAR_AIRPORT_HOURS = 0.75, 1.75
_WINDING_KMH, _MOST_WINDING = 45, 1.5
_ABSURD = 2  # times the likeliest way's hours, and a day more
_CHARTER_HOURS, _CHARTER_KMH = 12, 500


class Router:
    """Safe to share between threads.

    No way passes through a country in ``no_transit``, though it may start or end in one.
    """

    def __init__(self, network: Network, no_transit: frozenset[str] = frozenset()) -> None:
        self.no_transit = no_transit
        self._network = network
        self._points = unit_vectors(network.lat, network.lon)
        self._graphs = lru_cache(4)(lambda no_exit: Graphs(network, no_exit))
        self._hubs_in = lru_cache(256)(lambda code: np.flatnonzero(network.country == code))
        self._hub = lru_cache(4096)(self._nearest_hub)
        self._row = lru_cache(_ROWS_KEPT)(self._hours_from)

    def hours_by_mode(self, origins: Sequence[Place], targets: Sequence[Place]) -> Floats:
        """Return hours by mode, origin and target; infinite where a mode cannot go."""
        network = self._network
        (a, lat_a, lon_a), (b, lat_b, lon_b) = self._located(origins), self._located(targets)
        hours = np.stack([self._row(hub)[:, b] for hub in a.tolist()], axis=1).astype(float)
        km = distance_km(lat_a[:, None], lon_a[:, None], lat_b, lon_b)
        hub_km = distance_km(
            network.lat[a, None], network.lon[a, None], network.lat[b], network.lon[b]
        )
        aside = np.add.outer(
            distance_km(lat_a, lon_a, network.lat[a], network.lon[a]),
            distance_km(lat_b, lon_b, network.lat[b], network.lon[b]),
        )
        road, train, ferry, flight = hours
        # A town on the way to its target is nearer than its hub, and one behind is further.
        road += (km - hub_km + aside / 4) / _OPEN_ROAD_KMH
        road[:] = np.where(a[:, None] == b, km / _LOCAL_KMH, np.maximum(road, km / _FASTEST_KMH))
        road += _SETTING_OFF_HOURS
        hours[1:] += aside / _OPEN_ROAD_KMH
        on_ground = np.isfinite(np.minimum(np.minimum(road, train), ferry))
        flight[on_ground & (km < _SHORTEST_FLIGHT_KM)] = np.inf
        uncharted = ~on_ground & np.isinf(flight)
        flight[uncharted] = _CHARTER_HOURS + km[uncharted] / _CHARTER_KMH
        hours[0, km == 0] = 0
        return hours

    def hours(
        self, origins: Sequence[Place], targets: Sequence[Place], transport: Transport | None = None
    ) -> Floats:
        """Return the hours of the leg from each origin to each target."""
        return choose(self.hours_by_mode(origins, targets), transport)[1]

    def leg(self, origin: Place, target: Place, transport: Transport | None = None) -> Leg:
        """Return the way that a traveller would take. It flies if nothing else goes."""
        mode, hours = choose(self.hours_by_mode([origin], [target]), transport)
        return self._leg(origin, target, MODES[mode.item()], hours.item())

    def ways(self, origin: Place, target: Place, transport: Transport | None = None) -> list[Leg]:
        """Return a leg for each mode that makes sense, the likeliest first."""
        hours = self.hours_by_mode([origin], [target]).ravel()
        order = felt_hours(hours, transport).argsort(kind="stable")
        longest = _ABSURD * hours[order[0]] + 24
        return [
            self._leg(origin, target, MODES[i], float(hours[i]))
            for i in order
            if hours[i] < longest
        ]

    def nearest_airport(self, place: Place) -> tuple[float, float] | None:
        """Return the latitude and longitude of the hub at the nearest airport that has flights."""
        network, hub = self._network, self._hub(place)
        if np.isinf(hours := network.airport_hours[hub]).all():
            return None
        at = network.airport_hub[network.airports[hub, hours.argmin()]]
        return float(network.lat[at]), float(network.lon[at])

    def _leg(self, origin: Place, target: Place, mode: Mode, hours: float) -> Leg:
        network, a, b = self._network, self._hub(origin), self._hub(target)
        graphs = self._graphs_from(a)
        is_charted = np.isfinite(self._row(a)[MODES.index(mode), b])
        nodes = graphs.nodes_between(a, b, mode) if is_charted else []
        between = [] if mode is Mode.FLIGHT else nodes[1:-1]
        lat = np.array([origin.lat, *network.lat[between], target.lat])
        lon = np.array([origin.lon, *network.lon[between], target.lon])
        km = distance_km(lat[:-1], lon[:-1], lat[1:], lon[1:]).sum() * _BENDS.get(mode, 1)
        path = tuple(zip(lat.tolist(), lon.tolist(), strict=True))
        via: list[str] = []
        has_a_drive = False
        if mode is Mode.ROAD:  # a road that is slow for its line on the map is a winding one
            km = np.clip(hours * _WINDING_KMH, km, _MOST_WINDING * km)
        elif mode is Mode.TRAIN:
            has_a_drive = network.station_hours[[a, b]].max() > _FAR_STATION_HOURS
        elif mode is Mode.FERRY:
            ports = [hub for step in pairwise(nodes) if graphs.is_crossing(*step) for hub in step]
            via = network.port_name[list(dict.fromkeys(ports))].tolist()
            lat, lon = network.lat[ports], network.lon[ports]
            afloat_km = distance_km(lat[::2], lon[::2], lat[1::2], lon[1::2]).sum()
            has_a_drive = km - afloat_km > max(afloat_km, _A_REAL_DRIVE_KM)
        elif nodes:
            via = network.airport_code[nodes].tolist()
            used = network.airports[[a, b]] == [nodes[:1], nodes[-1:]]
            to_airports = np.where(used, network.airport_hours[[a, b]], np.inf).min(axis=1)
            has_a_drive = to_airports.max() > _FAR_AIRPORT_HOURS
        return Leg(
            origin,
            target,
            mode,
            float(km),
            hours,
            has_a_drive=bool(has_a_drive),
            via=tuple(filter(None, via)),
            path=path,
        )

    def _located(self, places: Sequence[Place]) -> tuple[NDArray[np.intp], Floats, Floats]:
        hub, lat, lon = np.array([(self._hub(place), place.lat, place.lon) for place in places]).T
        return hub.astype(np.intp), lat, lon

    def _nearest_hub(self, place: Place) -> int:
        """Look in the place's own country, where the nearest hub is on the same island."""
        hubs = self._hubs_in(place.country_code)
        hubs = hubs if len(hubs) else np.arange(len(self._points))
        return int(hubs[(self._points[hubs] @ unit_vectors(place.lat, place.lon)).argmax()])

    def _hours_from(self, hub: int) -> NDArray[np.float16]:
        return self._graphs_from(hub).hours_from(hub).astype(np.float16)

    def _graphs_from(self, hub: int) -> Graphs:
        return self._graphs(self.no_transit - {str(self._network.country[hub])})
