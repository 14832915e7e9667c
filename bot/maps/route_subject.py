"""What a route map shows, as a value that can key a cache."""

from dataclasses import dataclass

from bot.i18n.locale import Locale
from engine.travel.legs import Leg
from engine.trips.trip import Trip


@dataclass(frozen=True, slots=True)
class RouteSubject:
    """A trip of one or more stops, for one reader."""

    trip: Trip
    legs: tuple[Leg, ...]
    """Those between its stops, and any way out to an airport."""
    locale: Locale
    cautioned: frozenset[str] = frozenset()
    """The countries whose stops are marked."""
