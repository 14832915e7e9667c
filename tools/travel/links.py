"""Hours between pairs of nodes, while the network is being built."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from engine.travel.graphs import both_ways
from engine.travel.network import LINK, Links

Neighbours: TypeAlias = dict[tuple[int, int], float]


def pair_of(a: int, b: int) -> tuple[int, int]:
    """Return the key of a link, which is the same from either end."""
    return int(min(a, b)), int(max(a, b))


def as_links(links: Neighbours) -> Links:
    """Return links as the network stores them."""
    return np.array([(*pair, hours) for pair, hours in sorted(links.items())], LINK)


def as_graph(links: Neighbours, size: int) -> csr_array:
    """Return links as a graph to search."""
    return both_ways(as_links(links), size)
