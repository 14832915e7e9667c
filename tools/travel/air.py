"""Airports, the flights between them, and which airports each hub uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from engine.arrays import Floats, Ints
from engine.geography import distance_km
from engine.travel.network import CHANGE_PLANES_HOURS
from tools.travel.hubs import Hubs
from tools.travel.land import Land
from tools.travel.links import Neighbours
from tools.travel.tables import CountryRules, Hop

_CRUISING_KMH = 820
_TAXI_AND_CLIMB_HOURS = 0.6
_THIN_ROUTE_HOURS = 1.0  # a route with few callsigns seldom leaves when one wants
_AIRPORTS_A_HUB = 5
_FURTHEST_HUB_KM = 90
_JUST_OVER_THE_BORDER_HOURS = 2
_SAME_TOWN_KM = 45
_WORTH_THE_DRIVE_HOURS = 4


@dataclass
class Air:
    """Airports by number, and the flights between them."""

    hub: list[int]
    code: list[str]
    km_from_hub: list[float]
    flights: Neighbours


def read_air(folder: Path, hubs: Hubs, land: Land, rules: CountryRules) -> Air:
    """Keep the routes that look alive: many listed with one or two callsigns are cargo or dead."""
    air, number, where = Air([], [], [], {}), {}, {}
    airports = pl.read_csv(folder / "airports.csv.gz").drop_nulls(["iata", "country"])
    landmass = land.landmass_at(airports["lat"].to_numpy(), airports["lon"].to_numpy())
    for row, mass in zip(airports.iter_rows(named=True), landmass, strict=True):
        km = distance_km(row["lat"], row["lon"], hubs.lat, hubs.lon)
        km[hubs.country != row["country"]] = np.inf
        km[(hubs.landmass != mass) & (km > 15)] = np.inf  # many runways are on made land
        if km.min() < _FURTHEST_HUB_KM:
            number[row["code"]], where[row["code"]] = len(air.hub), row
            air.hub.append(int(km.argmin()))
            air.code.append(row["iata"])
            air.km_from_hub.append(float(km.min()))

    routes = pl.read_csv(folder / "flights.csv.gz").select("a", "b", "callsigns").rows()
    for a, b, callsigns in routes:
        if a not in number or b not in number:
            continue
        countries = where[a]["country"], where[b]["country"]
        if callsigns > len({*countries}) and rules.may_fly(*countries):
            km = distance_km(where[a]["lat"], where[a]["lon"], where[b]["lat"], where[b]["lon"])
            hours = _TAXI_AND_CLIMB_HOURS + float(km) / _CRUISING_KMH + CHANGE_PLANES_HOURS
            air.flights[number[a], number[b]] = hours + _THIN_ROUTE_HOURS * (callsigns < 4)
    return air


def add_light_flights(air: Air, hops: Sequence[Hop], hubs: Hubs, hub_of: Mapping[int, int]) -> None:
    """Add the listed flights, from the busiest airport near each end or else from an airstrip."""
    for hop in hops:
        ends = []
        for place in (hop.origin, hop.target):
            km = distance_km(place.lat, place.lon, hubs.lat[air.hub], hubs.lon[air.hub])
            near = (km < _SAME_TOWN_KM) & (hubs.country[air.hub] == place.country_code)
            if near.any():
                ends.append(int(np.where(near, _routes(air), -1).argmax()))
            else:
                ends.append(len(air.hub))
                air.hub.append(hub_of[place.id])
                air.code.append("")
                air.km_from_hub.append(10)
        air.flights[ends[0], ends[1]] = hop.hours + CHANGE_PLANES_HOURS


def airports_of_hubs(air: Air, at_home: csr_array, anywhere: csr_array) -> tuple[Ints, Floats]:
    """Give each hub its nearest airport and the best others; abroad only if close or needed."""
    routes = _routes(air)
    live = np.flatnonzero(routes)
    last_stretch = 0.2 + np.array(air.km_from_hub)[live, None] / 70
    hours = dijkstra(at_home, indices=np.array(air.hub)[live], limit=24)
    stranded = np.isinf(hours).all(axis=0)
    abroad = dijkstra(anywhere, indices=np.array(air.hub)[live], limit=30)
    hours = np.where(stranded | (abroad < _JUST_OVER_THE_BORDER_HOURS), abroad, hours)
    hours += last_stretch
    nearest = hours == hours.min(axis=0)
    hours[~nearest & (hours > _WORTH_THE_DRIVE_HOURS)] = np.inf
    merit = hours - 0.5 * np.log(routes[live, None]) - 10 * nearest
    best = np.argpartition(merit, _AIRPORTS_A_HUB, axis=0)[:_AIRPORTS_A_HUB]
    hours = np.take_along_axis(hours, best, axis=0).T
    return np.where(np.isfinite(hours), live[best].T, 0), hours.round(2)


def _routes(air: Air) -> Ints:
    return np.bincount(np.ravel([*air.flights]), minlength=len(air.hub))
