"""A short list of next stops, each with the facts that explain it."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Mask
from engine.facts.climate import Weather
from engine.facts.profile import Profile
from engine.facts.seasons import OutOfSeason
from engine.facts.themes import Theme
from engine.geography import distance_km
from engine.places import Place
from engine.tour.limits import Limit
from engine.tour.ranking import Step, Suggestion

_ENOUGH_GOOD = 3
_CONSIDERED = 60
_SAME_COUNTRY_COST = 0.03  # of the score, for each place there that is on the list already
_NEIGHBOUR_COST = 0.03
_NEIGHBOUR_KM = 120
_CIRCLES_KM = (300, 600, 1200, 2500, 5000)
_DETOUR_RATIO, _DETOUR_KM = 1.2, 80
_MIDDLE_SHARE = 0.7


@dataclass(frozen=True, slots=True)
class Offer:
    """A suggested place, and why."""

    suggestion: Suggestion
    profile: Profile
    themes: tuple[Theme, ...]
    """The wished themes that it has, strongest first."""
    out_of_season: tuple[OutOfSeason, ...]
    """Those of them that it has only in other months."""
    weather: Weather | None
    """In the month, if one is set."""
    falls_short: tuple[Limit, ...]
    """The conditions that it meets only poorly. Any makes it a weak match."""
    looks_alike: bool = False
    """Whether it resembles the photo in itself, and not merely more than the others do."""
    is_same_feel_abroad: bool = False

    @property
    def place(self) -> Place:
        """The place on offer."""
        return self.suggestion.place

    @property
    def is_rainy_season(self) -> bool:
        """Whether rain or storms are likely to spoil a visit in the month."""
        return self.profile.is_rainy_season(self.weather.month if self.weather else None)


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The answer to a wish."""

    offers: tuple[Offer, ...]
    out_of_season: tuple[OutOfSeason, ...] = ()
    emptied_by: Limit | None = None
    """What to drop, if there are no offers."""
    has_more: bool = False

    @property
    def is_all_weak(self) -> bool:
        """Whether the offers are only the best of a poor lot."""
        return all(one.falls_short for one in self.offers)


def choose(step: Step, good: Mask, top: int, *, varied: bool) -> list[int]:
    """Pick the rows to offer. Weak matches come last, and only if good ones are scarce."""
    pick = _varied if varied else Step.best
    rows = pick(step, good, top)
    if len(rows) < min(_ENOUGH_GOOD, top):
        rows += pick(step, ~good, top - len(rows))
    return rows


def closest_circle(km: Floats, good: Mask, enough: int = _ENOUGH_GOOD) -> Mask:
    """Take “near” to mean the smallest circle with enough good places in it."""
    circles = [km <= radius for radius in _CIRCLES_KM]
    return next(
        (inside for inside in circles if (inside & good).sum() >= enough), np.ones(len(good), bool)
    )


def on_the_way(from_start: Floats, from_end: Floats, km: float) -> Mask:
    """Say which places break a journey of ``km``: little out of the way, and not at either end."""
    is_direct = from_start + from_end <= _DETOUR_RATIO * km + _DETOUR_KM
    return np.asarray(is_direct & (np.abs(from_start - from_end) <= _MIDDLE_SHARE * km))


def _varied(step: Step, among: Mask, top: int) -> list[int]:
    """Spread a first list about, so that five beaches are not five bays of one coast."""
    rows = step.best(among, max(_CONSIDERED, top))
    places = [step.places[row] for row in rows]
    lat, lon = np.array([(place.lat, place.lon) for place in places]).reshape(-1, 2).T
    country = np.array([place.country_code for place in places])
    merit = step.score[rows]
    picked = []
    for _ in range(min(top, len(rows))):
        picked.append(best := int(merit.argmax()))
        merit -= _SAME_COUNTRY_COST * (country == country[best])
        merit -= _NEIGHBOUR_COST * (distance_km(lat[best], lon[best], lat, lon) < _NEIGHBOUR_KM)
        merit[best] = -np.inf
    return [rows[index] for index in sorted(picked)]
