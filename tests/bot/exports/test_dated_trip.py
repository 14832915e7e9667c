"""The calendar is read back with vobject, which had no part in writing it."""

from datetime import date
from html.parser import HTMLParser

import pytest
import vobject

from bot.exports.calendar import calendar
from bot.exports.page import trip_page
from bot.exports.sheet import TripSheet
from bot.i18n.locale import ENGLISH, Locale
from bot.services.travel import TravelService
from engine.spots.saved import SavedSpot
from engine.trips.trip import Stop, Transport, Trip
from storage.cautions import Cautions
from storage.gazetteer.gazetteer import Gazetteer
from tests.support.maps import MARKUP


@pytest.fixture
def sheet_of(settings):
    gazetteer = Gazetteer.open(settings.cache_dir)

    def build(nights, locale=ENGLISH, **details):
        stops = tuple(Stop(gazetteer.require(name), count) for name, count in nights.items())
        trip = Trip(stops=stops, days=sum(nights.values()) + 1, **details)
        legs = TravelService().legs(trip)
        return TripSheet.of(trip, legs, Cautions.load(settings.data_dir), locale)

    return build


def events(sheet):
    found = vobject.readOne(calendar(sheet).decode()).vevent_list
    return [(one.summary.value, one.dtstart.value.day, one.dtend.value.day) for one in found]


def test_each_stop_is_an_event_and_together_they_cover_the_trip(sheet_of):
    nights, first = {"Lisbon": 3, "Sintra": 0, "Porto": 2}, date(2027, 5, 10)

    one_way = events(sheet_of(nights, first_date=first))
    round_trip = events(sheet_of(nights, first_date=first, returns=True))

    assert one_way == [("Lisbon", 10, 13), ("Sintra", 12, 13), ("Porto", 13, 16)]
    assert round_trip[2:] == [("Porto", 13, 15), ("Back to Lisbon", 15, 16)]


def test_a_trip_without_dates_has_no_calendar(sheet_of):
    assert calendar(sheet_of({"Lisbon": 3}, month=5)) is None


def test_a_name_cannot_add_to_a_calendar(sheet_of):
    spot = SavedSpot("a,b;c\r\nEND:VEVENT\r\nBEGIN:VEVENT", 38.72, -9.14)
    sheet = sheet_of({"Lisbon": 1}, first_date=date(2027, 5, 10), saved_spots=(spot,))

    [event] = vobject.readOne(calendar(sheet).decode()).vevent_list

    assert "a,b;c END:VEVENT BEGIN:VEVENT" in event.description.value


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.text = {}, ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags[tag] = dict(attrs)

    def handle_data(self, data):
        self.text += data


def test_the_page_holds_the_whole_trip_and_shows_markup_as_text(sheet_of):
    spots = (SavedSpot("By the citadel", 36.2, 37.16), SavedSpot(f"Far {MARKUP}", 0, 0))
    sheet = sheet_of({"Aleppo": 2, "Amman": 1}, month=5, name=MARKUP, saved_spots=spots)

    page = Page(trip_page(sheet, b"jpeg"))

    assert "script" not in page.tags and page.tags["img"]["src"].startswith("data:image/jpeg")
    for part in (
        "Day 3",
        "2 nights",
        "°C",
        "about",
        "Syria:",
        "Citadel",
        "By the citadel",
        f"Far {MARKUP}",
        "GeoNames",
    ):
        assert part in page.text


def test_the_page_runs_right_to_left_in_persian(sheet_of):
    page = Page(trip_page(sheet_of({"Shiraz": 2}, Locale("fa")), b""))

    assert page.tags["html"] == {"lang": "fa", "dir": "rtl"} and "شیراز" in page.text


def test_the_page_and_the_calendar_warn_of_a_sudden_climb(sheet_of):
    sheet = sheet_of({"Lima": 1, "Cusco": 2}, first_date=date(2027, 5, 10))
    lima, cusco = vobject.readOne(calendar(sheet).decode()).vevent_list
    text = Page(trip_page(sheet, b"")).text

    assert "altitude" not in lima.description.value
    assert "Cusco is about 3,400 m up" in cusco.description.value
    assert text.count("altitude sickness") == 1
    assert "LIM–CUZ" in text


def test_the_page_praises_a_place_only_for_what_is_in_season(sheet_of):
    june, december = (Page(trip_page(sheet_of({"Nuremberg": 2}, month=n), b"")) for n in (6, 12))
    assert "Christmas markets" in december.text
    assert "Christmas markets" not in june.text


@pytest.mark.parametrize(("end", "warns"), [("Brisbane", True), ("Canberra", False)])
def test_the_page_warns_of_a_drive_too_long_for_a_day(sheet_of, end, warns):
    page = trip_page(sheet_of({"Sydney": 2, end: 2}, transport=Transport.CAR), b"").decode()
    assert ("Too long on the road" in page) is warns
