"""A trip as one page to print or forward. It holds its map, and loads nothing."""

from base64 import b64encode
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bot.exports.leg_links import check_link
from bot.exports.links import openstreetmap_url
from bot.exports.sheet import SheetStop, TripSheet
from bot.i18n.countries import language_and_currency
from bot.i18n.legs import MODE_SYMBOLS, leg_text, long_drives, time_on_the_way
from bot.i18n.locale import Locale
from bot.i18n.place_facts import theme_list, weather_line
from bot.i18n.places import kind_name
from bot.i18n.spots import spot_name, spot_reason
from bot.i18n.trips import stay, trip_heading, trip_title
from storage.facts.facts import profile_of

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


def trip_page(sheet: TripSheet, map_jpeg: bytes) -> bytes:
    """Write the page."""
    trip, locale = sheet.trip, sheet.locale
    legs = [*sheet.legs, *filter(None, [sheet.way_out])]
    title = trip_title(trip, locale)
    wording = (leg_text, spot_name, spot_reason, stay, _about, _days, weather_line)
    page = _TEMPLATES.get_template("page.html").render(
        {one.__name__.lstrip("_"): partial(one, locale=locale) for one in wording},
        sheet=sheet,
        locale=locale,
        title=title,
        subtitle=trip_heading(trip, locale).removeprefix(title).removeprefix(locale.separator),
        map=b64encode(map_jpeg).decode(),
        total=time_on_the_way(legs, locale) if legs else "",
        long_drives=long_drives(legs, locale),
        other_spots=locale.tr("Other saved spots"),
        countries={
            locale.country(one): language_and_currency(one.country_code, locale)
            for one in trip.places
        },
        credits=locale.tr(
            "Times and weather are estimates, and the notes on places are model-written. "
            "Check timetables and official travel advice before you go."
        ),
        symbols=MODE_SYMBOLS,
        check_link=check_link,
        map_link=openstreetmap_url,
    )
    return page.encode(errors="replace")


def _about(entry: SheetStop, locale: Locale) -> str:
    place = entry.stop.place
    profile = profile_of(place)
    month = entry.weather.month if entry.weather else None
    themes = theme_list(profile.also_known_for(month)[:4], locale)
    return locale.separated(kind_name(profile.kind, locale), locale.country(place), themes)


def _days(entry: SheetStop, locale: Locale) -> str:
    if entry.arrival:
        return locale.day(entry.arrival, "MMMEd")
    return locale.tr("Day {number}", number=entry.day) if entry.day else ""
