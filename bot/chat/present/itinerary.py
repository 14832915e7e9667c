"""A trip on its map."""

from collections.abc import Iterator, Sequence

from bot.chat.answers.trips import CityStay, Itinerary
from bot.chat.intents.edits import AddStops
from bot.chat.intents.spots import FindSpots
from bot.chat.intents.trips import ExportTrip
from bot.chat.present import next_steps
from bot.chat.present.albums import album_buttons
from bot.chat.present.cautions import caution_lines, marked
from bot.chat.present.compose import (
    Part,
    bold,
    clipped,
    italic,
    joined,
    lines,
    paragraphs,
    rich,
)
from bot.chat.present.plans import steering_buttons
from bot.chat.present.view import View, present
from bot.chat.present.wish_parts import wish_parts
from bot.chat.replies import Keyboard, Map, Message, Reply, RichText
from bot.i18n.altitude import altitude_notes
from bot.i18n.legs import (
    MODE_SYMBOLS,
    leg_text,
    long_drives,
    time_on_the_way,
    way_out_text,
    without_trains,
)
from bot.i18n.place_facts import known_for
from bot.i18n.places import capitalised
from bot.i18n.spots import spot_name
from bot.i18n.trips import stay, trip_heading
from engine.places import Place
from engine.travel.legs import Leg
from engine.trips.dates import arrival_dates
from engine.trips.trip import Trip
from storage.facts.facts import climate_of, profile_of

_LISTED_SPOTS = 12
_SIGHTS_BY_STOPS = {2: 5, 6: 3, 12: 2}  # the longer the trip, the fewer; beyond that, none
_PLAIN_FROM_THE_STOPS = {"month", "region", "regions"}
_INDENT = "\N{EM SPACE}"


@present.register
async def _itinerary(answer: Itinerary, view: View) -> Sequence[Reply]:
    trip, locale = answer.trip, view.locale
    legs = [*answer.legs, *filter(None, [answer.way_out])]
    text = paragraphs(
        lines(bold(trip_heading(trip, locale)), _wish(view) if trip.is_planned else None),
        lines(*_stops(answer, view)),
        _city_stay(answer.city_stay, view) if answer.city_stay else None,
        lines(*_saved_spots(trip, None, view)),
        without_trains(legs, trip.transport, locale),
        long_drives(legs, locale),
        italic(time_on_the_way(legs, locale)) if len(legs) > 1 else None,
        lines(*altitude_notes(trip, locale).values()),
        caution_lines(trip.places, view),
    )
    if not trip.stops:
        return [Message(text, _keyboard(answer, view))]
    picture = await view.maps.route(trip, legs, view.cautions, locale)
    return [Map(picture, text, _keyboard(answer, view))]


def _wish(view: View) -> str:
    """Say what steered a plan, since a wish outlasts the request that made it."""
    parts = (part.label for part in wish_parts(view) if part.drop.name not in _PLAIN_FROM_THE_STOPS)
    return capitalised(view.locale.separated(*parts))


def _stops(answer: Itinerary, view: View) -> Iterator[Part]:
    locale, trip = view.locale, answer.trip
    arriving = {leg.destination: leg for leg in answer.legs}
    sights = next((n for most, n in _SIGHTS_BY_STOPS.items() if len(trip.stops) <= most), 0)
    country = None
    for position, (stop, day) in enumerate(zip(trip.stops, arrival_dates(trip), strict=True)):
        place, leg = stop.place, arriving.get(stop.place) if position else None
        if leg:
            yield _leg(leg, trip.places[position - 1], view)
        name = locale.place(place) if place.country_code == country else locale.label(place)
        country = place.country_code
        month = day.month if day else trip.month
        weather = climate_of(place).in_month(month) if month else None
        is_day_trip = leg and leg.is_day_trip
        facts = locale.separated(
            locale.day(day, "MMMd") if day else None,
            stay(stop, locale) if stop.nights or stop.in_passing or is_day_trip else None,
            # A mountain village may be far colder than the low ground that its figures are for.
            locale.temperature(weather.high_c) if weather and not weather.is_regional else None,
            locale.tr("rainy season") if profile_of(place).is_rainy_season(month) else None,
        )
        yield joined(
            locale.separator,
            [bold(marked(locale.numbered(position + 1, name), place, view)), facts],
        )
        if place == answer.newest and (
            themes := known_for(profile_of(place).known_for[:4], locale)
        ):
            yield themes
        if (trip.days or place == answer.newest) and (best := locale.sights(place)[:sights]):
            yield locale.series(best)
        yield from _saved_spots(trip, place, view)
    if trip.returns and (home := arriving.get(trip.places[0])):
        yield _leg(home, trip.places[-1], view)
        yield locale.tr("Back to {place}", place=home.destination)
    if answer.way_out:
        yield _leg(answer.way_out, trip.places[-1], view)
        yield way_out_text(answer.way_out, locale)


def _leg(leg: Leg, listed_above: Place, view: View) -> RichText:
    """After a day trip, a leg starts from the base, so it names its ends."""
    locale = view.locale
    ends = locale.span(locale.place(leg.origin), locale.place(leg.destination))
    text = locale.separated(ends if leg.origin != listed_above else None, leg_text(leg, locale))
    return rich(f"{_INDENT}{MODE_SYMBOLS[leg.mode]} ", italic(text))


def _city_stay(city: CityStay, view: View) -> RichText:
    locale = view.locale
    spots = locale.series(spot_name(spot.name, locale) for spot in city.spots)
    outings = locale.series(map(locale.place, city.other_day_trips))
    return lines(
        spots and locale.tr("Away from the crowds: {spots}", spots=spots),
        outings and locale.tr("Also good for a day trip: {places}", places=outings),
    )


def _saved_spots(trip: Trip, stop: Place | None, view: View) -> Iterator[str]:
    """List the spots saved at a stop, or with None those that are near no stop."""
    spots = [spot for spot in trip.saved_spots if spot.stop_among(trip.places) == stop]
    shown = max(_LISTED_SPOTS // (len(trip.stops) or 1), 2)
    for spot in spots[:shown]:
        yield f"★ {clipped(spot_name(spot.name, view.locale), 60)}"
    if others := len(spots[shown:]):
        yield view.locale.tr_plural("and {count} more", "and {count} more", others)


def _keyboard(answer: Itinerary, view: View) -> Keyboard:
    locale, trip, city = view.locale, answer.trip, answer.city_stay
    slept_at = [stop.place for stop in trip.stops if stop.nights != 0] or trip.places
    here = answer.newest or (slept_at[0 if trip.days else -1] if slept_at else None)
    spots = (
        [view.button(locale.tr("Hidden spots"), FindSpots(here.id, like_wish=True))] if here else []
    )
    if city:
        outings = (
            view.button(f"+ {locale.place(place)}", AddStops((place.id,)))
            for place in city.other_day_trips
        )
        steering: Keyboard = (
            tuple(outings),
            (next_steps.edit_trip(view), *spots, next_steps.next_stop(view)),
        )
    elif trip.is_planned:
        steering = (*steering_buttons(view), (next_steps.edit_trip(view), *spots))
    else:
        steering = (
            (next_steps.next_stop(view), *spots),
            (next_steps.edit_trip(view), next_steps.plan_trip(view)),
        )
    rows = (
        *steering[:-1],
        tuple(next_steps.about(place, view) for place in filter(None, [answer.newest])),
        *(album_buttons(answer.newest, answer.more_albums, view) if answer.newest else ()),
        steering[-1],
        (
            view.button(locale.tr("Export"), ExportTrip()),
            next_steps.my_trips(view),
            *next_steps.undo_and_redo(view),
        ),
    )
    return tuple(filter(None, rows))
