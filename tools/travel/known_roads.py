"""Making the map's roads agree with the listed ones."""

from scipy.sparse.csgraph import dijkstra

from tools.travel.links import Neighbours, as_graph, pair_of

_NEAR_ENOUGH = 0.95  # of a listed road's hours
_MOST_SHORT_CUTS = 12  # for each listed road


def with_known_roads(mapped: Neighbours, known: Neighbours, size: int) -> Neighbours:
    """Add the listed roads, and slow the mapped ones that would be short cuts past them.

    The grid knows no hairpins, so it finds ways over a range that beat the only real road.
    """
    roads = mapped | known
    for (origin, target), hours in sorted(known.items(), key=lambda road: road[1]):
        for _ in range(_MOST_SHORT_CUTS):
            way = _quickest_way(roads, origin, target, size)
            to_spare = hours - sum(roads[link] for link in way)
            guessed = [link for link in way if link not in known]
            if to_spare < (1 - _NEAR_ENOUGH) * hours or not guessed:
                break
            slower = 1 + to_spare / sum(roads[link] for link in guessed)
            roads |= {link: roads[link] * slower for link in guessed}
    return roads


def _quickest_way(roads: Neighbours, origin: int, target: int, size: int) -> list[tuple[int, int]]:
    _, before = dijkstra(as_graph(roads, size), indices=origin, return_predecessors=True)
    way = []
    while target != origin:
        way.append(pair_of(before[target], target))
        target = before[target]
    return way
