"""``farflung plan``."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.cli import output
from bot.cli.tours import Steering, print_cautions, query_for, save_route_map, with_photo
from bot.exports.sheet import TripSheet
from bot.i18n.altitude import altitude_notes
from bot.i18n.legs import leg_text, long_drives, way_out_text, without_trains
from bot.i18n.locale import ENGLISH
from bot.i18n.trips import stay, trip_heading
from bot.services.assembly import Services
from bot.services.tours import TourQuery
from bot.terminal.trip_json import trip_json
from engine.errors import FarflungError
from engine.travel.itinerary import total_hours
from engine.travel.legs import Leg
from engine.trips.trip import Stop, Transport, Trip

_USUAL_STOPS = 5


@dataclass(frozen=True, slots=True)
class TripFlags:
    """The flags that shape a trip, as typed."""

    stops: int | None
    days: int | None
    month: str | None
    start: str | None
    end: str | None
    by: str | None


async def plan(
    services: Services,
    photo: Path | None,
    steering: Steering,
    flags: TripFlags,
    map_file: Path | None,
    gpx_file: Path | None,
    *,
    as_json: bool,
) -> None:
    """Plan a trip, and report it beside the paper's greedy tour."""
    from bot.exports.gpx import gpx

    output.check_target(map_file, output.PICTURE_SUFFIXES)
    query = query_for(services, steering)
    asked = _trip(services, query, flags)
    query = await with_photo(services, query, photo) if photo else query
    trip = _planned(services, asked, query, flags)
    if as_json:
        output.print_json(trip_json(trip, services))
    else:
        _print_trip(services, trip, query)
    if map_file:
        await save_route_map(services, trip, map_file)
    if gpx_file:
        gpx_file.write_bytes(
            gpx(TripSheet.of(trip, services.travel.legs(trip), services.cautions, ENGLISH))
        )


def _trip(services: Services, query: TourQuery, flags: TripFlags) -> Trip:
    start, end = (
        services.gazetteer.require(one) if one else None for one in (flags.start, flags.end)
    )
    first = [*dict.fromkeys(filter(None, [start, *query.stops]))]
    returns = bool(first) and first[0] == end
    places = first if returns or not end else [*(place for place in first if place != end), end]
    return Trip(
        stops=tuple(map(Stop, places)),
        fixed_start=bool(first),
        fixed_end=bool(end) and not returns,
        returns=returns,
        days=flags.days,
        month=_month(flags.month) if flags.month else None,
        transport=Transport(flags.by) if flags.by else None,
    )


def _planned(services: Services, trip: Trip, query: TourQuery, flags: TripFlags) -> Trip:
    """Keep the ``--after`` stops first and in order, by planning on from the last of them."""
    count = flags.stops or (None if flags.days else max(_USUAL_STOPS, len(trip.stops) + 1))
    behind = trip.stops[: max(len(trip.stops) - trip.fixed_end - 1, 0)]
    if not behind or trip.returns or flags.days:
        return services.plans.plan(trip, query, count, or_fewer=not flags.days)
    if count and count < len(trip.stops):
        raise FarflungError(f"The trip already has {len(trip.stops)} stops.")
    onward = services.plans.plan(
        replace(trip, stops=trip.stops[len(behind) :]),
        replace(query, avoid_places=frozenset(stop.place.id for stop in behind)),
        count and count - len(behind),
        or_fewer=True,
    )
    return services.plans.with_length(replace(onward, stops=behind + onward.stops))


def _month(text: str) -> int:
    for number in range(1, 13):
        names = (calendar.month_name[number], calendar.month_abbr[number], f"{number:02}", number)
        if text.lower() in (str(name).lower() for name in names):
            return number
    raise FarflungError(f"No month is called “{text}”. Give its English name, or 1 to 12.")


def _print_trip(services: Services, trip: Trip, query: TourQuery) -> None:
    legs = services.travel.legs(trip)
    ways = ["", *(f"{leg_text(leg, ENGLISH)}, {ENGLISH.distance(leg.km)}" for leg in legs)]
    stays = [*(stay(stop, ENGLISH) for stop in trip.stops), ""]
    rows = list(zip((place.label for place in trip.route), stays, ways, strict=False))
    output.print_table(trip_heading(trip, ENGLISH), ["Stop", "Stay", "Leg"], rows)
    if out := services.plans.way_out(trip):
        output.print_lines(f"{way_out_text(out, ENGLISH)}: {leg_text(out, ENGLISH)}.")
    notes = [without_trains(legs, trip.transport, ENGLISH), long_drives(legs, ENGLISH)]
    for note in filter(None, [*notes, *altitude_notes(trip, ENGLISH).values()]):
        output.print_lines(note)
    greedy = list(query.stops or (trip.places[:1] if query.similarity is None else ()))
    while len(greedy) < len(trip.stops) and (
        best := services.tours.rank(replace(query, stops=tuple(greedy)), 1)
    ):
        greedy.append(best[0].place)
    greedy_legs = services.travel.legs(Trip(stops=tuple(map(Stop, dict.fromkeys(greedy)))))
    output.print_lines(
        f"This plan: {_length(legs)}.", f"Greedy, one stop at a time: {_length(greedy_legs)}."
    )
    print_cautions(services, trip.places)


def _length(legs: Sequence[Leg]) -> str:
    km = sum(leg.km * (1 + leg.is_day_trip) for leg in legs)
    return f"{ENGLISH.distance(km)}, about {total_hours(legs):.0f} h on the way"
