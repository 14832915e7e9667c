"""The warning at a stop that is suddenly high, for the chat, the command line and exports."""

from bot.i18n.catalogue import N_
from bot.i18n.locale import Locale
from engine.places import Place
from engine.planning.altitude import sudden_climbs
from engine.trips.trip import Trip
from storage.facts.facts import profile_of


def altitude_notes(trip: Trip, locale: Locale) -> dict[Place, str]:
    """Return a line for each stop that a trip climbs to suddenly."""
    sentence = N_(
        "{place} is about {height} up, high enough for altitude sickness. "
        "Take it slowly at first, and go down if you feel worse."
    )
    notes = {}
    for place in sudden_climbs(trip.stops, profile_of):
        height = locale.height(profile_of(place).elevation_m or 0)
        notes[place] = f"⛰ {locale.tr(sentence, place=place, height=height)}"
    return notes
