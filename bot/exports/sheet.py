"""A trip with everything that the exports say about it, worded once for all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from bot.i18n.altitude import altitude_notes
from bot.i18n.cautions import MARK, caution_text
from bot.i18n.legs import leg_text, way_out_text
from bot.i18n.locale import Locale
from bot.i18n.trips import stay
from engine.facts.climate import Weather
from engine.spots.saved import SavedSpot
from engine.travel.legs import Leg
from engine.trips.dates import arrival_dates
from engine.trips.trip import Stop, Trip
from storage.cautions import Cautions
from storage.facts.facts import climate_of

_ANY_FIRST_DATE = date(2001, 1, 1)  # to count the days of a trip that has no dates


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetStop:
    """One stop."""

    number: int
    stop: Stop
    name: str
    """With the mark of any caution."""
    leg: Leg | None
    """The journey that arrives here."""
    day: int | None
    """The day of arrival, from 1, if the trip has a length."""
    arrival: date | None
    weather: Weather | None
    sights: tuple[str, ...]
    spots: tuple[SavedSpot, ...]
    altitude: str
    caution: str


@dataclass(frozen=True, slots=True)
class TripSheet:
    """A whole trip, for one reader."""

    trip: Trip
    legs: tuple[Leg, ...]
    locale: Locale
    stops: tuple[SheetStop, ...]
    way_out: Leg | None
    """From a remote last stop to an airport or a main line."""

    @classmethod
    def of(
        cls,
        trip: Trip,
        legs: Sequence[Leg],
        cautions: Cautions,
        locale: Locale,
        way_out: Leg | None = None,
    ) -> Self:
        """Gather the facts of each stop."""
        arriving = {leg.destination: leg for leg in legs}
        first = trip.first_date or _ANY_FIRST_DATE
        altitude = altitude_notes(trip, locale)
        stops = []
        for position, day in enumerate(arrival_dates(trip.starting_on(first))):
            stop = trip.stops[position]
            place, arrival = stop.place, day if trip.first_date else None
            month, caution = arrival.month if arrival else trip.month, cautions.of(place)
            stops.append(
                SheetStop(
                    number=position + 1,
                    stop=stop,
                    name=locale.place(place) + (f" {MARK}" if caution else ""),
                    leg=arriving.get(place) if position else None,
                    day=(day - first).days + 1 if day else None,
                    arrival=arrival,
                    weather=climate_of(place).in_month(month) if month else None,
                    sights=locale.sights(place),
                    spots=tuple(s for s in trip.saved_spots if s.stop_among(trip.places) == place),
                    altitude=altitude.get(place, ""),
                    caution=caution_text(caution, place, locale) if caution else "",
                )
            )
        return cls(trip, tuple(legs), locale, tuple(stops), way_out)

    @property
    def way_home(self) -> Leg | None:
        """The leg after the last stop: back to the start, or out to an airport."""
        back = (leg for leg in self.legs if leg.destination == self.trip.places[0])
        return next(back, self.way_out)

    @property
    def ending(self) -> str:
        """Where :attr:`way_home` goes, and why."""
        if self.way_out:
            return way_out_text(self.way_out, self.locale)
        return self.locale.tr("Back to {place}", place=self.trip.places[0])

    @property
    def last_date(self) -> date | None:
        """The trip's last day, if it has dates."""
        trip = self.trip
        return trip.first_date + timedelta(trip.days - 1) if trip.first_date and trip.days else None

    @property
    def other_spots(self) -> list[SavedSpot]:
        """The saved spots that belong to no stop."""
        return [one for one in self.trip.saved_spots if not one.stop_among(self.trip.places)]

    def notes(self, entry: SheetStop) -> list[str]:
        """Describe a stop in a few plain lines."""
        locale = self.locale
        lines = [
            locale.label(entry.stop.place),
            stay(entry.stop, locale),
            leg_text(entry.leg, locale) if entry.leg else "",
            locale.series(entry.sights),
            entry.altitude,
            entry.caution,
        ]
        return list(filter(None, lines))
