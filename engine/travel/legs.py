"""One journey between two places."""

from dataclasses import dataclass
from enum import StrEnum

from engine.places import Place

_A_DAYS_DRIVE_HOURS = 9


class Mode(StrEnum):
    """What carries the traveller."""

    ROAD = "road"
    TRAIN = "train"
    FERRY = "ferry"
    """Any journey with a boat in it, together with the roads to and from the ports."""
    FLIGHT = "flight"


@dataclass(frozen=True, slots=True)
class Leg:
    """An estimate, never a timetable."""

    origin: Place
    destination: Place
    mode: Mode
    km: float
    """Along the way on the ground; along the great circle for a flight."""
    hours: float
    """One way, from centre to centre. A flight's include getting to and through the airports."""
    is_day_trip: bool = False
    """The traveller comes back to ``origin`` the same day, and goes on from there."""
    has_a_drive: bool = False
    """Whether most of a ferry's way is by road, or a station or airport is far from its end."""
    via: tuple[str, ...] = ()
    """A flight's airports as IATA codes, or a ferry's ports, from first to last."""
    path: tuple[tuple[float, float], ...] = ()
    """Latitudes and longitudes from ``origin`` to ``destination``, some tens of km apart."""

    @property
    def is_a_long_drive(self) -> bool:
        """Whether it is mostly by road, and more than most would do in a day."""
        by_road = self.mode is Mode.ROAD or (self.mode is Mode.FERRY and self.has_a_drive)
        return by_road and self.hours > _A_DAYS_DRIVE_HOURS
