"""``python -m tools.travel SHAPEFILES FLIGHTS``; docs/travel.md says where both come from."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import typer
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from bot.settings import load_settings
from engine.arrays import Ints
from engine.geography import distance_km
from engine.travel.network import CHANGE_TRAINS_HOURS, Network
from storage.gazetteer.gazetteer import Gazetteer
from storage.travel.network import write_network
from tools.travel.air import add_light_flights, airports_of_hubs, read_air
from tools.travel.ground import Ground
from tools.travel.hubs import Hubs, choose_hubs
from tools.travel.known_roads import with_known_roads
from tools.travel.land import Land
from tools.travel.links import Neighbours, as_graph, as_links, pair_of
from tools.travel.tables import CountryRules, Hop, find_place, read_hops

_BOARDING_HOURS = 0.5
_LOCAL_BOAT_KMH = 25
_LONGEST_LOCAL_BOAT_KM = 90
_FURTHEST_STATION_HOURS = 8


def build(land: Land, flights: Path, gazetteer: Gazetteer) -> Network:
    """Work out the whole network; this takes a few minutes and some gigabytes."""
    rules = CountryRules()
    tables = [
        list(read_hops(f"{name}.tsv", gazetteer))
        for name in ("roads", "ferries", "railways", "light_flights")
    ]
    known_roads, known_ferries, railways, light_flights = tables
    roadless = [find_place(label, gazetteer) for label in rules.roadless_places]
    named = [place for table in tables for hop in table for place in (hop.origin, hop.target)]
    required = list(dict.fromkeys([*gazetteer.destinations, *named, *roadless]))
    hub_of = {place.id: hub for hub, place in enumerate(required)}
    hubs = choose_hubs(required, land)
    ground, size = Ground(land, hubs, rules), len(hubs.lat)

    def listed(hops: Sequence[Hop], wait: float = 0) -> Neighbours:
        return {pair_of(hub_of[h.origin.id], hub_of[h.target.id]): h.hours + wait for h in hops}

    def wait_at_border(pair: tuple[int, int]) -> float:
        return rules.border_hours(*hubs.country[[*pair]])

    def at_home(links: Neighbours) -> Neighbours:
        return {pair: hours for pair, hours in links.items() if not wait_at_border(pair)}

    cut_off = {hub_of[place.id] for place in roadless}
    roads = {
        pair: hours + wait_at_border(pair)
        for pair, hours in ground.roads().items()
        if cut_off.isdisjoint(pair) and not rules.is_closed(*hubs.country[[*pair]])
    }
    roads = with_known_roads(roads, listed(known_roads), size)
    ferries = listed(known_ferries, _BOARDING_HOURS)
    ferries |= _local_boats(hubs, as_graph(roads | ferries, size))
    rail_hub, rails, halls = _railways(at_home(ground.regional_trains()), railways, hub_of)
    station_hours, _, station = dijkstra(
        as_graph(at_home(roads), size),
        indices=rail_hub[:halls],
        return_predecessors=True,
        min_only=True,
        limit=_FURTHEST_STATION_HOURS,
    )

    air = read_air(flights, hubs, land, rules)
    add_light_flights(air, light_flights, hubs, hub_of)
    by_rail_only = {pair: time for pair, time in listed(railways).items() if cut_off & {*pair}}
    to_airports = by_rail_only | ferries | roads
    airports, airport_hours = airports_of_hubs(
        air, as_graph(at_home(to_airports), size), as_graph(to_airports, size)
    )
    ports = {hub_of[p.id]: p.name for hop in known_ferries for p in (hop.origin, hop.target)}
    return Network(
        lat=hubs.lat,
        lon=hubs.lon,
        country=hubs.country,
        port_name=np.array([ports.get(hub, "") for hub in range(size)]),
        roads=as_links(roads),
        ferries=as_links(ferries),
        rail_hub=rail_hub,
        rails=as_links(rails),
        station=np.searchsorted(rail_hub[:halls], station),
        station_hours=station_hours.round(2),
        airport_hub=np.array(air.hub),
        airport_code=np.array(air.code),
        flights=as_links(air.flights),
        airports=airports,
        airport_hours=airport_hours,
    )


def _local_boats(hubs: Hubs, connected: csr_array) -> Neighbours:
    """Assume a slow boat from each island without a listed ferry to a larger piece of land."""
    _, piece = connected_components(connected)
    size = np.bincount(piece)[piece]
    rank = size * len(piece) + piece
    boats = {}
    for island in np.unique(piece[size < 30]):
        own = np.flatnonzero(piece == island)
        km = distance_km(hubs.lat[own, None], hubs.lon[own, None], hubs.lat, hubs.lon)
        km[(hubs.country[own, None] != hubs.country) | (rank[own, None] >= rank)] = np.inf
        km[hubs.landmass[own, None] == hubs.landmass] = np.inf
        port, shore = np.unravel_index(km.argmin(), km.shape)
        if km.min() < _LONGEST_LOCAL_BOAT_KM:
            boats[pair_of(own[port], shore)] = 2 * _BOARDING_HOURS + km.min() / _LOCAL_BOAT_KMH
    return boats


def _railways(
    regional: Neighbours, lines: Sequence[Hop], hub_of: Mapping[int, int]
) -> tuple[Ints, Neighbours, int]:
    """Return each node's hub, the links, and how many of the nodes, the first, are halls."""
    steps = [(-1, a, b, hours) for (a, b), hours in regional.items()]
    steps += [(hop.row, hub_of[hop.origin.id], hub_of[hop.target.id], hop.hours) for hop in lines]
    platforms = sorted({(hub, line) for line, a, b, _ in steps for hub in (a, b)})
    halls = sorted({hub for hub, _ in platforms})
    node = {key: number for number, key in enumerate([*halls, *platforms])}
    links = {(node[hub], node[hub, line]): CHANGE_TRAINS_HOURS / 2 for hub, line in platforms}
    links |= {(node[a, line], node[b, line]): hours for line, a, b, hours in steps}
    return np.array([*halls, *(hub for hub, _ in platforms)]), links, len(halls)


def main(shapefiles: Path, flights: Path) -> None:
    """Replace the network that ships."""
    write_network(build(Land(shapefiles), flights, Gazetteer.open(load_settings().cache_dir)))


if __name__ == "__main__":
    typer.run(main)
