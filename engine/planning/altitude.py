"""Where a trip climbs faster than a body gets used to."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.arrays import Floats
from engine.facts.profile import Profile
from engine.places import Place
from engine.trips.trip import Stop

_THIN_AIR_M = 2750
_EASY_CLIMB_M = 1000
_BEDS_REMEMBERED = 3  # a few stops lower down, and the body has forgotten


def steepness(from_m: Floats | float, to_m: Floats | float) -> Floats:
    """Return the kilometres of a climb into thin air that are beyond an easy one."""
    beyond = np.maximum(np.subtract(to_m, from_m) - _EASY_CLIMB_M, 0)
    return np.asarray(np.greater_equal(to_m, _THIN_AIR_M) * beyond / 1000)


def sudden_climbs(stops: Sequence[Stop], profile_of: Callable[[Place], Profile]) -> list[Place]:
    """Return the stops that lie far above the last few beds, for someone who lives low down."""
    beds: list[int] = []
    climbs = []
    for position, stop in enumerate(stops):
        height = profile_of(stop.place).elevation_m or 0
        is_home = position == 0 and stop.nights == 0
        if not is_home and steepness(max(beds[-_BEDS_REMEMBERED:], default=0), height):
            climbs.append(stop.place)
        if is_home or stop.nights != 0:
            beds.append(height)
    return climbs
