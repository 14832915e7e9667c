"""A trip as a value. Every edit returns a new one, which is valid, or raises ``UserError``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto
from typing import Self

from engine.errors import ErrorCode, UserError
from engine.places import Place
from engine.spots.saved import SavedSpot

MAX_STOPS = 30
MAX_DAYS = 90
MAX_SAVED_SPOTS = 200
MAX_NAME_LENGTH = 60


class TripErrorCode(ErrorCode):
    """Why an edit cannot be made."""

    TOO_MANY_STOPS = auto()
    TOO_MANY_SPOTS = auto()
    DAYS_OUT_OF_RANGE = auto()
    NIGHTS_OUT_OF_RANGE = auto()
    ALREADY_A_STOP = auto()
    NOT_A_STOP = auto()
    NEEDS_TWO_STOPS = auto()


class Transport(StrEnum):
    """How a traveller wants to get about."""

    CAR = auto()
    TRAIN = auto()
    OVERLAND = auto()
    """Anything but flying."""
    FLIGHT = auto()


class Pace(StrEnum):
    """How long to linger at each stop."""

    SLOW = auto()
    USUAL = auto()
    FAST = auto()


@dataclass(frozen=True, slots=True)
class Stop:
    """A place on a trip, held whole so that the trip outlives any change to the gazetteer."""

    place: Place
    nights: int | None = None
    """Unknown until the trip has a length. A stop with none is seen in passing or on a day trip."""
    chosen: bool = True
    """Whether the traveller picked it, so that every new plan keeps it."""
    nights_fixed: bool = False
    """Whether the traveller set the nights, so that sharing them out again leaves these."""
    in_passing: bool = False
    """Whether a stop with no night is seen on the way to the next, with no way back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """Where, when and how someone means to travel. No place is a stop twice."""

    name: str = ""
    stops: tuple[Stop, ...] = ()
    fixed_start: bool = False
    fixed_end: bool = False
    returns: bool = False
    """Whether it ends back at its first stop."""
    days: int | None = None
    month: int | None = None
    first_date: date | None = None
    region: str | None = None
    transport: Transport | None = None
    pace: Pace = Pace.USUAL
    saved_spots: tuple[SavedSpot, ...] = ()

    def __post_init__(self) -> None:
        if len(self.stops) > MAX_STOPS:
            raise UserError(TripErrorCode.TOO_MANY_STOPS, limit=MAX_STOPS)
        if len(self.saved_spots) > MAX_SAVED_SPOTS:
            raise UserError(TripErrorCode.TOO_MANY_SPOTS, limit=MAX_SAVED_SPOTS)
        if self.days is not None and not 1 <= self.days <= MAX_DAYS:
            raise UserError(TripErrorCode.DAYS_OUT_OF_RANGE, limit=MAX_DAYS)
        for position, place in enumerate(self.places):
            if self.position_of(place.id) != position:
                raise UserError(TripErrorCode.ALREADY_A_STOP, place=place)

    @property
    def places(self) -> tuple[Place, ...]:
        """Each stop's place, once."""
        return tuple(stop.place for stop in self.stops)

    @property
    def route(self) -> tuple[Place, ...]:
        """The places as they are travelled, with the first again at the end of a round trip."""
        return self.places + self.places[: self.returns and len(self.stops) > 1]

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing in it worth keeping."""
        return not (self.stops or self.saved_spots)

    @property
    def is_planned(self) -> bool:
        """Whether any of its stops was the planner's choice."""
        return not all(stop.chosen for stop in self.stops)

    @property
    def has_one_base(self) -> bool:
        """Whether every stop but the first is a day trip."""
        return not self.fixed_end and all(stop.nights == 0 for stop in self.stops[1:])

    @property
    def is_stay(self) -> bool:
        """Whether it has a length, and spends it all at the place where it is to start."""
        return bool(self.days and self.fixed_start and self.stops and self.has_one_base)

    def position_of(self, place_id: int) -> int | None:
        """Return a stop's position from 0, if the place is one."""
        return next((i for i, stop in enumerate(self.stops) if stop.place.id == place_id), None)

    def append(self, places: Sequence[Place]) -> Self:
        """Add stops at the end, or just before a fixed one."""
        return self.insert(places, len(self.stops) - self.fixed_end)

    def insert(self, places: Sequence[Place], position: int) -> Self:
        """Add stops so that the first of them has this position."""
        position = max(position, 0)
        return self.with_stops([*self.stops[:position], *map(Stop, places), *self.stops[position:]])

    def remove(self, places: Iterable[Place]) -> Self:
        """Take stops out."""
        gone = {self._require(place) for place in places}
        return self.with_stops(stop for i, stop in enumerate(self.stops) if i not in gone)

    def replace_stop(self, old: Place, new: Place) -> Self:
        """Put another place in a stop's position, with any nights that were set for it."""
        return self._with_stop(old, place=new, chosen=True)

    def move(self, place: Place, position: int) -> Self:
        """Move a stop so that it has this position, or the nearest that exists."""
        stops = list(self.stops)
        stop = stops.pop(self._require(place))
        stops.insert(max(position, 0), replace(stop, chosen=True))
        return self.with_stops(stops)

    def reverse(self) -> Self:
        """Travel the other way. A round trip still starts where it did."""
        self._require_two_stops()
        if self.returns:
            return replace(self, stops=(self.stops[0], *self.stops[:0:-1]))
        return replace(
            self, stops=self.stops[::-1], fixed_start=self.fixed_end, fixed_end=self.fixed_start
        )

    def reorder(self, places: Sequence[Place]) -> Self:
        """Visit the same stops in this order."""
        self._require_two_stops()
        rank = {place.id: position for position, place in enumerate(places)}
        return self.with_stops(sorted(self.stops, key=lambda stop: rank[stop.place.id]))

    def with_return(self, *, returns: bool) -> Self:
        """End back at the first stop, or no longer."""
        if returns:
            self._require_two_stops()
        return replace(self, returns=returns, fixed_end=self.fixed_end and not returns)

    def with_nights(self, place: Place, nights: int) -> Self:
        """Fix the nights at one stop, lengthening the trip if they would not fit."""
        if not 0 <= nights < MAX_DAYS:
            raise UserError(TripErrorCode.NIGHTS_OUT_OF_RANGE, limit=MAX_DAYS - 1)
        trip = self._with_stop(place, nights=nights, nights_fixed=True, chosen=True)
        fixed = sum(stop.nights or 0 for stop in trip.stops if stop.nights_fixed)
        return replace(trip, days=trip.days and max(trip.days, fixed + 1))

    def in_month(self, month: int | None) -> Self:
        """Set or drop the month. A first date in any other month goes."""
        keeps_date = self.first_date and self.first_date.month == month
        return replace(self, month=month, first_date=self.first_date if keeps_date else None)

    def starting_on(self, first_date: date) -> Self:
        """Set the first date, and with it the month."""
        return replace(self, month=first_date.month, first_date=first_date)

    def renamed(self, name: str) -> Self:
        """Give the trip a name of the traveller's own."""
        return replace(self, name=" ".join(name.split())[:MAX_NAME_LENGTH])

    def with_stops(self, stops: Iterable[Stop]) -> Self:
        """Take other stops. A start or an end stays fixed only while it keeps its position."""
        stops = tuple(stops)
        before, after = self.places, tuple(stop.place for stop in stops)
        return replace(
            self,
            stops=stops,
            fixed_start=self.fixed_start and before[:1] == after[:1],
            fixed_end=self.fixed_end and before[-1:] == after[-1:],
            returns=self.returns and len(stops) > 1,
        )

    def save_spot(self, spot: SavedSpot) -> Self:
        """Keep a spot, unless the same place is kept already."""
        if any(saved.is_same_place(spot) for saved in self.saved_spots):
            return self
        return replace(self, saved_spots=(*self.saved_spots, spot))

    def remove_spot(self, lat: float, lon: float) -> Self:
        """Drop the saved spot at exactly this position."""
        kept = tuple(spot for spot in self.saved_spots if (spot.lat, spot.lon) != (lat, lon))
        return replace(self, saved_spots=kept)

    def _with_stop(self, at: Place, **changes: Place | int | bool) -> Self:
        stops = list(self.stops)
        position = self._require(at)
        stops[position] = replace(stops[position], **changes)  # type: ignore[arg-type]
        return replace(self, stops=tuple(stops))

    def _require(self, place: Place) -> int:
        if (position := self.position_of(place.id)) is None:
            raise UserError(TripErrorCode.NOT_A_STOP, place=place)
        return position

    def _require_two_stops(self) -> None:
        if len(self.stops) < 2:
            raise UserError(TripErrorCode.NEEDS_TWO_STOPS)
