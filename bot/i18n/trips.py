"""A trip in words, for the chat, maps and exports alike."""

from bot.i18n.legs import transport_name
from bot.i18n.locale import Locale
from engine.trips.trip import Stop, Trip


def trip_title(trip: Trip, locale: Locale) -> str:
    """Return the traveller's name for a trip, or else say where it goes."""
    if trip.name:
        return trip.name
    if len(trip.stops) < 2 or trip.has_one_base:
        return locale.place(trip.places[0]) if trip.stops else locale.tr("New trip")
    if trip.returns:
        return locale.tr("Round trip from {place}", place=trip.places[0])
    overnight = [stop.place for stop in trip.stops[1:] if stop.nights != 0]
    overnight += trip.places[-1:] * trip.fixed_end
    return locale.tr("{first} to {last}", first=trip.places[0], last=overnight[-1])


def trip_heading(trip: Trip, locale: Locale) -> str:
    """Add how long, when and how to the title: ``Milan to Rome · 10 days · May · by train``."""
    when = trip.month and locale.month(trip.month)
    parts = [
        trip_title(trip, locale),
        trip.days and locale.tr_plural("{count} day", "{count} days", trip.days),
        locale.day(trip.first_date) if trip.first_date else when,
        trip.transport and transport_name(trip.transport, locale),
    ]
    return locale.separator.join(str(part) for part in parts if part)


def stop_count(trip: Trip, locale: Locale) -> str:
    """Say how many stops a trip has."""
    return locale.tr_plural("{count} stop", "{count} stops", len(trip.stops))


def stay(stop: Stop, locale: Locale) -> str:
    """Say how long a stop lasts, or nothing while that is unknown."""
    if stop.nights is None:
        return ""
    if stop.nights == 0:
        return locale.tr("on the way") if stop.in_passing else locale.tr("day trip")
    return locale.tr_plural("{count} night", "{count} nights", stop.nights)
