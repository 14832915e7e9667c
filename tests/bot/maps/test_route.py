from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.i18n.locale import ENGLISH
from bot.maps.canvas import INK
from bot.maps.layout import spread
from bot.maps.legs import COLOURS
from bot.maps.lettering import text_width
from bot.maps.relief import open_relief
from bot.maps.route import RouteMap, draw_route
from bot.maps.route_subject import RouteSubject
from bot.maps.views import HEIGHT, WIDTH, great_circle
from engine.geography import distance_km
from engine.travel.legs import Leg, Mode
from engine.trips.trip import Trip
from tests.support.maps import place

TOKYO, HONOLULU = place("Tokyo", 35.69, 139.69), place("Honolulu", 21.31, -157.86)
BRUGES, GHENT = place("Bruges", 51.21, 3.22), place("Ghent", 51.05, 3.72)
ITALY = [
    place("Florence", 43.78, 11.25),
    place("Pisa", 43.71, 10.4),
    place("Lucca", 43.84, 10.5),
    place("Siena", 43.32, 11.33),
    place("San Gimignano", 43.47, 11.04),
]
WORLD = [
    place("Łódź", 51.77, 19.47),
    place("İzmir", 38.41, 27.14),
    place("Đà Nẵng", 16.07, 108.22),
    HONOLULU,
    place("São Paulo", -23.55, -46.64),
    BRUGES,
]


@pytest.fixture
def relief(settings):
    return open_relief(settings.cache_dir)


def subject(places, mode=Mode.ROAD, **details):
    places = [replace(one, id=number) for number, one in enumerate(places)]
    legs = [
        Leg(a, b, Mode.FLIGHT if km > 2000 else mode, km, km / 80)
        for a, b in pairwise(places)
        for km in [float(distance_km(a.lat, a.lon, b.lat, b.lon))]
    ]
    return RouteSubject(Trip().append(places), tuple(legs), ENGLISH, **details)


def colour_at(drawn, lat, lon):
    return np.array(drawn.canvas.image.getpixel(tuple(drawn.view.pixels(lat, lon).astype(int))))


@pytest.mark.parametrize(
    "stops",
    [
        [TOKYO],
        [BRUGES, GHENT],
        [TOKYO, replace(TOKYO, id=2)],
        WORLD,
        [*ITALY, TOKYO],
        [BRUGES, GHENT, *ITALY],
    ],
    ids=["one", "near", "same", "world", "cluster", "regional"],
)
def test_every_stop_is_named_and_no_name_covers_anything(stops, relief):
    drawn = RouteMap(subject(stops), relief, [])
    assert [label.text for label in drawn.names] == [stop.name for stop in stops]
    boxes = drawn.layout.boxes
    for label in drawn.names:
        half = np.array([text_width(label.text, label.size), label.size]) / 2
        touched = (np.abs(boxes[:, :2] - label.at) < boxes[:, 2:] / 2 + half).all(axis=1)
        assert touched.sum() == 1  # its own box


def test_the_pacific_is_crossed_by_the_great_circle(relief):
    drawn = RouteMap(subject([TOKYO, HONOLULU]), relief, [])
    lat, lon = great_circle(TOKYO.lat, TOKYO.lon, HONOLULU.lat, HONOLULU.lon)
    colours = np.array([colour_at(drawn, *position) for position in zip(lat, lon, strict=True)])
    assert (np.abs(colours - ImageColor.getrgb(COLOURS[Mode.FLIGHT])).max(axis=1) < 30).sum() > 10


def test_a_way_out_is_in_view_and_ends_at_a_dot(relief):
    shown = subject([BRUGES, GHENT, paris := place("Paris", 48.85, 2.35)])
    drawn = RouteMap(replace(shown, trip=shown.trip.remove(shown.trip.places[-1:])), relief, [])
    assert tuple(colour_at(drawn, paris.lat, paris.lon)) == ImageColor.getrgb(INK)


def test_each_mode_is_drawn_in_its_own_way(relief):
    for mode, colour in COLOURS.items():
        drawn = RouteMap(subject([BRUGES, GHENT], mode), relief, [])
        pixels = np.asarray(drawn.canvas.image)[:HEIGHT]
        others = RouteMap(
            subject([BRUGES, GHENT], next(m for m in Mode if m is not mode)), relief, []
        )
        counts = [
            (one == ImageColor.getrgb(colour)).all(axis=2).sum()
            for one in (pixels, np.asarray(others.canvas.image)[:HEIGHT])
        ]
        assert counts[0] > counts[1] + 100


def test_a_stop_is_labelled_with_its_nights_and_any_caution(relief):
    shown = subject([BRUGES, GHENT], cautioned=frozenset([BRUGES.country_code]))
    trip = shown.trip.with_nights(shown.trip.places[0], 2)

    bruges, ghent = RouteMap(replace(shown, trip=trip), relief, []).names

    assert (bruges.text, bruges.note, ghent.note) == ("⚠ Bruges", "2 nights", "")


@pytest.mark.parametrize(
    ("stops", "land", "water"),
    [
        ([BRUGES, GHENT], (50.7, 3.0), (51.5, 2.5)),
        ([TOKYO, HONOLULU], (48, 130), (20, 170)),
        ([place("Suva", -18.14, 178.44)], (-16.6, 179.4), (-19, -179)),
        ([place("Chicago", 41.85, -87.65)], (41, -90), (43.5, -87)),
    ],
    ids=["coast", "globe", "date line", "lake"],
)
def test_land_and_water_are_where_they_belong(stops, land, water, relief):
    drawn = RouteMap(subject(stops), relief, [])
    blueness = [colour_at(drawn, *position) @ (-1, 0, 1) for position in (land, water)]
    assert blueness[0] < 15
    assert blueness[1] > 40


def test_only_landmarks_in_view_are_drawn(settings):
    def draw(*landmarks):
        return draw_route(subject([BRUGES, GHENT]), settings.cache_dir, landmarks)

    assert Image.open(BytesIO(draw())).size == (WIDTH, 960)
    assert draw(TOKYO, BRUGES) == draw() != draw(place("Brussels", 50.85, 4.35))


def test_markers_at_one_point_fan_out_and_a_lone_one_stays():
    moved = spread(np.array([(400.0, 400)] * 6 + [(900, 300)]), 20)
    gaps = np.linalg.norm(moved[:, None] - moved, axis=2)[np.triu_indices(7, 1)]
    assert gaps.min() >= 40
    assert moved[-1] == pytest.approx((900, 300), abs=0.1)
