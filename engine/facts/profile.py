"""What a place is, what it is good for, and what it asks of a visitor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto

from engine.facts.months import ALL_YEAR, Months
from engine.facts.themes import AUDIENCES, Theme

_BRIEF_MONTHS = 3


class PlaceKind(StrEnum):
    """What one would call a place."""

    CITY = auto()
    TOWN = auto()
    VILLAGE = auto()
    ISLAND = auto()
    COAST = auto()
    LAKE = auto()
    MOUNTAINS = auto()
    PARK = auto()
    DESERT = auto()
    VALLEY = auto()
    RUINS = auto()
    LANDMARK = auto()


THEME_OF_KIND = {
    PlaceKind.ISLAND: Theme.ISLANDS,
    PlaceKind.COAST: Theme.COAST,
    PlaceKind.LAKE: Theme.LAKES,
    PlaceKind.MOUNTAINS: Theme.MOUNTAINS,
    PlaceKind.DESERT: Theme.DESERT,
    PlaceKind.RUINS: Theme.RUINS,
    PlaceKind.VILLAGE: Theme.VILLAGES,
    PlaceKind.CITY: Theme.BIG_CITY,
}


class Arrival(IntEnum):
    """How well a trip can start at a place."""

    NONE = 0
    """It is reached from somewhere else."""
    REGIONAL = 1
    """It has regular flights, or is a hub on a main line."""
    GATEWAY = 2
    """Visitors from abroad usually land here."""


@dataclass(frozen=True, slots=True)
class ThemeRating:
    """How good a place is for one theme, and when."""

    strength: int
    """1 is decent if one is there, 2 a real reason to come, and 3 among the best anywhere."""
    months: Months = ALL_YEAR


@dataclass(frozen=True, slots=True)
class Profile:
    """A destination's model-written profile, or what can be assumed of any other town."""

    kind: PlaceKind
    appeal: int
    """From 1 to 100. From 70, it is on nearly every first visit to its country."""
    nights: int
    """What a first visit deserves; 0 for somewhere seen on a day trip."""
    arrival: Arrival
    best_months: Months
    price: int | None = None
    """From 1, very cheap, to 5, very dear."""
    crowds: int | None = None
    """From 1, hardly any tourists, to 5, overrun in season."""
    elevation_m: int | None = None
    themes: Mapping[Theme, ThemeRating] = field(default_factory=dict)
    sights: tuple[str, ...] = ()

    @property
    def known_for(self) -> list[Theme]:
        """What there is to come for, strongest first."""
        reasons = [t for t in self.themes if t not in AUDIENCES and t is not Theme.MONSOON]
        return sorted(reasons, key=lambda theme: -self.themes[theme].strength)

    @property
    def is_ski_resort(self) -> bool:
        """Whether skiing is the first reason to come."""
        return self.known_for[:1] == [Theme.SKIING]

    @property
    def only_season(self) -> Months | None:
        """The only months with something to come for, as at tulip fields or ski slopes."""
        if self.is_ski_resort:
            snow = self.themes[Theme.SKIING].months
            return snow if self.best_months <= snow else None
        is_brief = not self.nights and len(self.best_months) <= _BRIEF_MONTHS
        return self.best_months if is_brief else None

    def also_known_for(self, month: int | None) -> list[Theme]:
        """Return what there is to come for in a month, beyond what its kind says already."""
        return [
            theme
            for theme in self.known_for
            if theme is not THEME_OF_KIND.get(self.kind)
            and (month is None or month in self.themes[theme].months)
        ]

    def is_rainy_season(self, month: int | None) -> bool:
        """Say whether rain or storms are likely to spoil a visit in a month."""
        rains = self.themes.get(Theme.MONSOON)
        return bool(rains and rains.strength > 1 and month in rains.months)

    @property
    def suits(self) -> list[Theme]:
        """Whom it suits well."""
        return [t for t, rating in self.themes.items() if t in AUDIENCES and rating.strength > 1]
