"""A journey in words, for the chat, maps and exports alike."""

from collections.abc import Sequence

from bot.i18n.catalogue import N_
from bot.i18n.locale import Locale
from engine.travel.itinerary import total_hours
from engine.travel.legs import Leg, Mode
from engine.trips.trip import Transport

MODE_SYMBOLS = {Mode.ROAD: "🚗", Mode.TRAIN: "🚆", Mode.FERRY: "⛴", Mode.FLIGHT: "✈"}

_LEGS = {
    Mode.ROAD: N_("by road, about {time}"),
    Mode.TRAIN: N_("by train, about {time}"),
    Mode.FERRY: N_("by ferry, about {time}"),
    Mode.FLIGHT: N_("by air, about {time} with the airports"),
}
_WITH_A_DRIVE = {
    Mode.TRAIN: N_("by train and road, about {time}"),
    Mode.FERRY: N_("by road and ferry, about {time}"),
    Mode.FLIGHT: N_("by air and overland, about {time} in all"),
}
_MODES = {
    Mode.ROAD: N_("road"),
    Mode.TRAIN: N_("train"),
    Mode.FERRY: N_("ferry"),
    Mode.FLIGHT: N_("flight"),
}
_TRANSPORT = {
    Transport.CAR: N_("by car"),
    Transport.TRAIN: N_("by train"),
    Transport.OVERLAND: N_("without flying"),
    Transport.FLIGHT: N_("with flights"),
}


def leg_text(leg: Leg, locale: Locale) -> str:
    """Say how a leg is travelled and how long it takes: ``by train, about 2½ h``."""
    way = (_WITH_A_DRIVE if leg.has_a_drive else _LEGS)[leg.mode]
    text = locale.tr(way, time=locale.hours(leg.hours))
    return locale.tr("{journey} each way", journey=text) if leg.is_day_trip else text


def way_out_text(leg: Leg, locale: Locale) -> str:
    """Say where a trip's last day has to go."""
    return locale.tr("Then to {place} for the journey home", place=leg.destination)


def without_trains(legs: Sequence[Leg], transport: Transport | None, locale: Locale) -> str:
    """Own up to the legs that are not by train, if trains were asked for."""
    if transport is not Transport.TRAIN or all(leg.mode is Mode.TRAIN for leg in legs):
        return ""
    return locale.tr("Where a leg is not by train, I know no good train for it.")


def long_drives(legs: Sequence[Leg], locale: Locale) -> str:
    """Own up to the legs that are too long on the road for one day."""
    too_long = [
        locale.span(locale.place(leg.origin), locale.place(leg.destination))
        for leg in legs
        if leg.is_a_long_drive
    ]
    if not too_long:
        return ""
    return locale.tr(
        "Too long on the road for one easy day: {legs}. Start early, or allow a night on the way.",
        legs=locale.series(too_long),
    )


def mode_name(mode: Mode, locale: Locale) -> str:
    """Name a mode, as in a map's legend."""
    return locale.tr(_MODES[mode])


def transport_name(transport: Transport, locale: Locale) -> str:
    """Name a way of travelling."""
    return locale.tr(_TRANSPORT[transport])


def time_on_the_way(legs: Sequence[Leg], locale: Locale) -> str:
    """Add up a trip's legs, and say that they are estimates."""
    km = sum(leg.km * (1 + leg.is_day_trip) for leg in legs)
    return locale.tr(
        "An estimated {time} on the way in all, over {distance}.",
        time=locale.hours(total_hours(legs)),
        distance=locale.distance(km),
    )
