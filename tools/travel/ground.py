"""Hours between neighbouring hubs, by the quickest way over the grid."""

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from engine.arrays import Floats, Ints, Mask
from engine.geography import KM_PER_DEGREE, distance_km
from tools.travel.hubs import Hubs
from tools.travel.land import (
    CELLS_PER_DEGREE,
    OTHER_ROAD,
    SHAPE,
    Land,
    barrier_grid,
    cells_at,
    ruggedness_grid,
)
from tools.travel.links import Neighbours
from tools.travel.tables import CountryRules

_MOUNTAIN_DELAY = np.array([0.35, 1.25, 1.7], np.float32)  # by kind of road, as a share
_WILDERNESS_CELLS = 14  # this far from any mapped road, there is hardly a track
_WILDERNESS_KMH = 18
_UNMAPPED_CROSSING_HOURS = 2.0
_LONGEST_LINK_HOURS = 24
_WITHOUT_ZIGZAGS = 0.84  # a real road neither follows the grid nor calls at every hub


class Ground:
    """The grid, with every hub's own cell made its land and its country."""

    def __init__(self, land: Land, hubs: Hubs, rules: CountryRules) -> None:
        self._land, self._hubs, self._rules = land, hubs, rules
        codes, country = np.unique(hubs.country, return_inverse=True)
        self._codes = ["", *codes.tolist()]
        self._cells = cells_at(hubs.lat, hubs.lon)
        self._landmass, self._country = land.landmass_grid(), land.country_grid(codes.tolist())
        self._landmass[tuple(axis[::-1] for axis in self._cells)] = hubs.landmass[::-1]
        self._country[tuple(axis[::-1] for axis in self._cells)] = country[::-1] + 1
        self._ruggedness = ruggedness_grid()

    def roads(self) -> Neighbours:
        """Link hubs by road."""
        kind = self._land.road_grid()
        kmh = np.array([self._rules.road_kmh(code) for code in self._codes], np.float32)
        kmh = kmh[self._country, kind] / (1 + _MOUNTAIN_DELAY[kind] * self._ruggedness)
        unmapped = kind == OTHER_ROAD
        wild = cv2.distanceTransform(unmapped.astype(np.uint8), cv2.DIST_L2, 3) > _WILDERNESS_CELLS
        cells_of = np.bincount(self._landmass.ravel())
        kmh[wild & (cells_of[self._landmass] > 1000)] = _WILDERNESS_KMH  # islands' are not mapped
        roadless = np.isin(self._codes, ["", *self._rules.roadless_countries])
        passable = (self._landmass > 0) & ~roadless[self._country] & ~barrier_grid()
        links = self._neighbours(kmh / _WITHOUT_ZIGZAGS, passable, unmapped)
        return links | self._last_stretches({hub for pair in links for hub in pair})

    def regional_trains(self) -> Neighbours:
        """Link the hubs that lie on railways, in the countries that have stopping trains."""
        rail = self._land.rail_grid()
        kmh = np.array([self._rules.regional_train_kmh.get(code, 0) for code in self._codes])
        kmh = kmh[self._country] * np.where(rail, 1, 0.4) / (1 + 0.3 * self._ruggedness)
        near = cv2.dilate(rail, None) > 0  # the map is out by a cell here and there
        return self._neighbours(kmh, near & (kmh > 0) & (self._landmass > 0), rail == 0)

    def _last_stretches(self, linked: set[int]) -> Neighbours:
        """Link the hubs whose own cell is cut off, by a lake or an inlet, to the nearest."""
        hubs, links = self._hubs, {}
        for hub in sorted(set(range(len(hubs.lat))) - linked):
            km = distance_km(hubs.lat[hub], hubs.lon[hub], hubs.lat, hubs.lon)
            km[(hubs.landmass != hubs.landmass[hub]) | (hubs.country != hubs.country[hub])] = np.inf
            km[hub] = np.inf
            if km.min() < 150 and hubs.country[hub] not in self._rules.roadless_countries:
                for other in km.argsort()[:2]:
                    if km[other] < 150:
                        links[hub, int(other)] = km[other] / self._rules.road_kmh("*")[1]
        return links

    def _neighbours(self, kmh: Floats, passable: Mask, unmapped: Mask) -> Neighbours:
        """Grow each hub's district within its country, and link the districts that meet."""
        cells = np.flatnonzero(passable)
        number = np.full(passable.size, -1, np.int32)
        number[cells] = np.arange(len(cells))
        a, b, hours = self._steps(cells, number, kmh.ravel()[cells])
        country = self._country.ravel()[cells]
        home = country[a] == country[b]
        graph = coo_array((hours[home], (a[home], b[home])), (len(cells),) * 2).tocsr()

        start = number[np.ravel_multi_index(self._cells, SHAPE)]
        on_grid = np.flatnonzero(start >= 0)
        hub_at = np.full(len(cells), -1)
        hub_at[start[on_grid[::-1]]] = on_grid[::-1]
        reach, _, source = dijkstra(
            graph, False, np.unique(start[on_grid]), return_predecessors=True, min_only=True
        )
        meet = (source[a] != source[b]) & (source[a] >= 0) & (source[b] >= 0)
        a, b, hours, home = a[meet], b[meet], hours[meet], home[meet]
        off_road = unmapped.ravel()[cells]
        hours = hours + reach[a] + reach[b]
        hours += _UNMAPPED_CROSSING_HOURS * (~home & off_road[a] & off_road[b])

        links = {(int(hub_at[start[hub]]), int(hub)): 0.15 for hub in on_grid}  # sharing a cell
        for i in np.argsort(hours):
            pair = sorted([int(hub_at[source[a[i]]]), int(hub_at[source[b[i]]])])
            links.setdefault((pair[0], pair[1]), float(hours[i]))
        landmass = self._hubs.landmass
        return {
            (x, y): time
            for (x, y), time in links.items()
            if x != y and landmass[x] == landmass[y] and time < _LONGEST_LINK_HOURS
        }

    def _steps(self, cells: Ints, number: Ints, kmh: Floats) -> tuple[Ints, Ints, Floats]:
        """Return the pairs of cells that touch on one landmass, and the hours between them."""
        width, landmass = SHAPE[1], self._landmass.ravel()
        narrowing = np.cos(np.radians(90 - cells // width / CELLS_PER_DEGREE)).astype(np.float32)
        steps = []
        for south, east in ((0, 1), (1, -1), (1, 0), (1, 1)):
            beside = np.minimum(cells + south * width + east, len(number) - 1)
            a = np.flatnonzero((number[beside] >= 0) & (landmass[beside] == landmass[cells]))
            b = number[beside[a]]
            km = np.hypot(south, east * narrowing[a]) * KM_PER_DEGREE / CELLS_PER_DEGREE
            steps.append((a.astype(np.int32), b, (km / kmh[a] + km / kmh[b]) / 2))
        a, b, hours = map(np.concatenate, zip(*steps, strict=True))
        return a, b, hours
