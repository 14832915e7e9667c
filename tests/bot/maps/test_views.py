import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.maps.stitching import Mosaic
from bot.maps.views import HEIGHT, WIDTH, Flat, Globe, great_circle, route_view
from engine.geography import distance_km
from tests.support.maps import flat_image

positions = st.tuples(st.floats(-78, 78), st.floats(-180, 180))


def view_of(*stops):
    ends = list(zip(stops, stops[1:], strict=False))  # noqa: RUF007
    where = np.transpose(stops).astype(float)
    path = np.concatenate([where, *(great_circle(*a, *b) for a, b in ends)], axis=1)
    return route_view(where, path, max((distance_km(*a, *b) for a, b in ends), default=0))


@given(positions, positions)
@example((10, 20), (10, 20))
@example((10, 20), (-10, -160))
def test_a_great_circle_joins_its_ends_by_the_shortest_way(start, end):
    lat, lon = great_circle(*start, *end)
    assert distance_km(lat[[0, -1]], lon[[0, -1]], *np.transpose([start, end])).max() < 0.01
    walked = distance_km(lat[:-1], lon[:-1], lat[1:], lon[1:]).sum()
    assert walked == pytest.approx(distance_km(*start, *end), abs=0.01)


@given(st.lists(positions, min_size=1, max_size=8))
@example([(10, 20), (-10, -160)])
@example([(78, 15), (-55, -68), (-78, 166), (64, -148)])
def test_every_stop_is_in_view(stops):
    view, where = view_of(*stops), np.transpose(stops)
    pixels = view.pixels(*where)
    assert ((pixels >= 0) & (pixels <= (WIDTH, HEIGHT))).all()
    assert isinstance(view, Flat) or view.faces(*where).all()


def test_a_short_leg_over_the_date_line_is_one_short_line():
    suva, apia = (-18.1, 178.4), (-13.8, -171.8)
    view = view_of(suva, apia)
    [line] = view.strokes(*great_circle(*suva, *apia))
    assert view.km_per_px < 2
    assert (np.diff(line[:, 0]) > 0).all()


def test_a_polar_leg_lies_across_a_globe():
    stops = (25.1, 55.3), (37.8, -122.4)
    view = view_of(*stops)
    assert isinstance(view, Globe)
    across, down = np.ptp(view.pixels(*np.transpose(stops)), axis=0)
    assert across > 5 * down


def test_a_leg_that_leaves_the_world_map_returns_on_the_other_side():
    lines = Flat(0.5, 0.5, WIDTH).strokes(*great_circle(35, 140, 21, -158))
    assert sorted(round(line[:, 0].mean() / WIDTH) for line in lines) == [0, 1]


@given(st.floats(0, 1), st.floats(0.3, 0.7), st.floats(11, 24))
def test_a_mosaic_lists_exactly_the_tiles_that_cover_the_view(x, y, zoom):
    mosaic, read, tile = Mosaic(Flat(x, y, 2**zoom), 256, 12), set(), flat_image("red", "BMP")
    picture = mosaic.stitch(lambda name: read.add(name) or tile)
    assert sorted(read) == mosaic.tiles()
    assert picture.getcolors() == [(WIDTH * HEIGHT, (255, 0, 0))]


def test_tiles_meet_where_the_view_says_they_do():
    view = Flat(0.5013, 0.4991, 256 * 2**8 * 1.7)
    picture = Mosaic(view, 256, 18).stitch(
        lambda tile: flat_image((255 * (tile[1] >= 128), 255 * (tile[2] >= 128), 0))
    )
    west, north = (np.asarray(picture)[..., :2] < 128).mean(axis=(0, 1)) * (WIDTH, HEIGHT)
    assert (west, north) == pytest.approx(view.pixels(0, 0), abs=1)
