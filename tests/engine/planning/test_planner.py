from dataclasses import replace

import numpy as np
import pytest

from engine.errors import UserError
from engine.facts.themes import Theme
from engine.planning.request import PlanErrorCode
from engine.travel.legs import Mode
from engine.trips.trip import Transport, Trip
from storage.facts.facts import profile_of
from tests.support.places import gazetteer
from tests.support.plans import countries, nights, plans, wish
from tests.support.travel import CAUTIONED, names, place, travel, trip_through


def refusal(trip, query=None, stop_count=None):
    with pytest.raises(UserError) as raised:
        plans().plan(trip, query or wish(), stop_count)
    return raised.value.code, raised.value.arguments


@pytest.mark.parametrize(
    ("start", "expected", "allowed"),
    [
        ("Cairo", {"Luxor", "Aswan"}, {"EG", "JO"}),
        ("Amman", {"Petra", "Wadi Rum"}, {"JO", "IL"}),
        ("Kraków", {"Warsaw"}, {"PL", "CZ", "SK", "AT", "HU", "DE"}),
        ("Cusco", {"Machu Picchu"}, {"PE", "BO"}),
    ],
)
def test_a_plan_goes_on_to_the_highlights_around_its_start(start, expected, allowed):
    trip = plans().plan(trip_through(start, fixed_start=True), wish(), 7)
    assert (names(trip)[0], len(trip.stops)) == (start, 7)
    assert expected <= set(names(trip))
    assert countries(trip) <= allowed


def test_the_silk_road_is_central_asia_and_no_war():
    trip = plans().plan(Trip(), wish("Silk Road"), 10)
    assert {"Samarkand", "Bukhara", "Khiva"} <= set(names(trip))
    assert not countries(trip) & CAUTIONED


def test_a_cautioned_country_is_planned_when_it_is_named():
    assert "Isfahan" in names(plans().plan(Trip(days=10), wish("Iran")))


def test_a_trip_starts_where_one_can_arrive():
    assert names(plans().plan(Trip(), wish("Peru"), 6))[0] in {"Lima", "Cusco"}


@pytest.mark.parametrize(
    ("region", "days", "expected"),
    [
        ("Italy", 7, {"Venice", "Florence", "Rome"}),
        ("Georgia", 7, {"Tbilisi", "Kazbegi", "Sighnaghi"}),
        ("Montenegro", 7, {"Kotor", "Budva", "Durmitor"}),
        ("Morocco", 10, {"Marrakesh", "Merzouga", "Fez"}),
    ],
)
def test_a_short_trip_cuts_its_stays_and_not_its_highlights(region, days, expected):
    assert expected <= set(names(plans().plan(Trip(days=days), wish(region))))


def test_a_base_keeps_only_two_day_trips_that_would_repay_a_night():
    trip = plans().plan(Trip(days=12), wish("Netherlands"))
    outings = [leg for leg in travel().legs(trip) if not nights(trip)[leg.destination.name]]
    cut_short = [leg.origin.name for leg in outings if profile_of(leg.destination).nights]
    assert cut_short.count("Amsterdam") == 2


def test_a_long_day_trip_is_not_made_to_a_sight_that_has_a_nearer_base():
    trip = plans().share_nights(trip_through("Lagos", "Sintra", days=5))
    assert nights(trip)["Sintra"]


def test_the_nile_is_followed_in_one_direction():
    trip = plans().plan(Trip(), wish("Egypt", themes=("temples",), without=["Alexandria"]), 5)
    assert names(trip) == ["Cairo", "Luxor", "Edfu", "Aswan", "Abu Simbel"]
    assert nights(trip)["Abu Simbel"] == 0


@pytest.mark.parametrize(
    ("region", "theme"), [("Italy", "beaches"), ("Europe", "beaches"), ("Alps", "skiing")]
)
def test_every_stop_but_the_way_in_suits_the_wish(region, theme):
    trip = plans().plan(Trip(), wish(region, themes=(theme,), without=["Rome"]), 5)
    assert all(Theme(theme) in profile_of(one).themes for one in trip.places[1:])


def test_the_month_decides_where_to_go():
    winter, summer = (
        plans().plan(Trip(days=10, month=month), wish(themes=("beaches",))) for month in (1, 7)
    )
    assert max(one.lat for one in winter.places) < 27
    assert set(winter.places).isdisjoint(summer.places)


def test_the_gap_between_two_ends_is_filled_along_the_railway():
    asked = trip_through(
        "Milan", "Rome", fixed_start=True, fixed_end=True, days=10, transport=Transport.TRAIN
    )
    trip = plans().plan(asked, wish())
    assert names(trip)[:: len(trip.stops) - 1] == ["Milan", "Rome"]
    assert {"Venice", "Florence"} <= set(names(trip))
    assert {leg.mode for leg in travel().legs(trip)} == {Mode.TRAIN}
    assert trip == plans().plan(asked, wish())


def test_a_long_way_overland_is_broken_into_days():
    asked = trip_through(
        "Berlin",
        "Istanbul",
        fixed_start=True,
        fixed_end=True,
        days=21,
        transport=Transport.OVERLAND,
    )
    assert max(leg.hours for leg in travel().legs(plans().plan(asked, wish()))) < 10


def test_a_long_country_is_travelled_from_one_end_to_the_other():
    lat = [one.lat for one in plans().plan(Trip(days=21), wish("Vietnam")).places]
    assert np.abs(np.diff(lat)).sum() < 1.3 * np.ptp(lat)


def test_a_detour_earns_its_hours_when_the_length_is_free():
    own = "Black Forest", "Lauterbrunnen", "Zermatt"
    trip = plans().plan(trip_through(*own, fixed_start=True, returns=True), wish(), 5)
    assert max(leg.hours for leg in travel().legs(trip)) < 5.5
    assert all(nights(trip)[name] for name in own)


def test_each_named_country_is_visited():
    assert countries(plans().plan(Trip(days=12), wish("Thailand", "Laos"))) == {"TH", "LA"}


def test_a_photos_best_match_is_in_its_plan():
    similarity = np.full(len(gazetteer().destinations), -12.0)
    similarity[gazetteer().index_of(place("Ohrid").id)] = 0
    assert "Ohrid" in names(plans().plan(Trip(), wish(similarity=similarity), 5))


def test_no_night_is_spent_at_home():
    asked = trip_through("Munich", fixed_start=True, returns=True, days=5)
    trip = plans().plan(asked, wish(home=place("Munich")))
    assert (nights(trip)["Munich"], trip.route[-1].name, trip.days) == (0, "Munich", 5)


@pytest.mark.parametrize("days", [1, 2, 90])
def test_the_shortest_and_the_longest_trips_add_up(days):
    trip = plans().plan(Trip(days=days), wish("Portugal"))
    assert (trip.days, sum(nights(trip).values())) == (days, days - 1)


def test_too_few_days_names_the_fewest_that_do():
    asked = trip_through("Lisbon", "Madrid", "Paris", "Rome", days=3)
    assert refusal(asked) == (PlanErrorCode.TOO_FEW_DAYS, {"days": 5})
    assert plans().plan(trip_through(*names(asked), days=5), wish()).days == 5


def test_an_ocean_cannot_be_crossed_by_train():
    code, ends = refusal(trip_through("London", "New York", days=9, transport=Transport.TRAIN))
    assert code is PlanErrorCode.NO_WAY_OVERLAND
    assert {one.name for one in ends.values()} == {"London", "New York"}


def test_a_small_country_has_only_so_many_stops():
    assert refusal(Trip(), wish("Malta"), 6) == (PlanErrorCode.TOO_FEW_PLACES, {"stops": 2})
    assert refusal(Trip(), wish("Malta", without=["Valletta", "Gozo"]))[0] is (
        PlanErrorCode.NO_PLACE_SUITS
    )


def test_a_stay_keeps_to_one_bed_and_makes_day_trips():
    assert nights(plans().plan_stay(trip_through("Lisbon", days=3), wish())) == {
        "Lisbon": 2,
        "Sintra": 0,
    }
    assert nights(plans().plan_stay(trip_through("Lisbon", days=2), wish())) == {"Lisbon": 1}


def test_a_plan_can_be_steered():
    query = wish("Spain")
    trip = plans().plan(trip_through("Madrid", fixed_start=True, days=12), query)
    slower, faster = (plans().change_pace(trip, query, faster=one) for one in (False, True))
    second = plans().another_version(trip, query)
    third = plans().another_version(second, query)
    assert len(slower.stops) < len(trip.stops) < len(faster.stops)
    assert len({frozenset(one.places) for one in (trip, second, third)}) == 3
    assert {(names(one)[0], one.days) for one in (slower, faster, second, third)} == {
        ("Madrid", 12)
    }


@pytest.mark.parametrize(
    ("region", "sight", "season", "theme"),
    [("Hokkaido", "Niseko", 2, Theme.SKIING), ("Netherlands", "Keukenhof", 4, Theme.TULIPS)],
)
def test_a_place_with_one_season_is_added_only_then_or_for_a_wish(region, sight, season, theme):
    def is_in(month, *themes):
        return sight in names(plans().plan(Trip(days=10, month=month), wish(region, themes=themes)))

    assert [is_in(None), is_in(9), is_in(season), is_in(None, theme)] == [False, False, True, True]


def test_a_week_has_room_for_the_desert():
    assert "Merzouga" in names(plans().plan(Trip(days=7), wish("Morocco")))


def test_a_long_drive_takes_in_the_highlights_beside_the_straight_line():
    ends = {"fixed_start": True, "fixed_end": True, "transport": Transport.CAR}
    trip = plans().plan(trip_through("Seattle", "San Diego", days=12, **ends), wish())
    assert "San Francisco" in names(trip)


def test_a_loop_crosses_a_near_border():
    loop = trip_through("Munich", days=9, fixed_start=True, returns=True, transport=Transport.CAR)
    assert "Salzburg" in names(plans().plan(loop, wish()))


def test_a_sight_beside_the_end_is_no_day_trip_from_further_off():
    trip = trip_through("Évora", "Sintra", "Lisbon", days=7, fixed_start=True, fixed_end=True)
    trip = replace(trip, stops=tuple(replace(stop, chosen=False) for stop in trip.stops))
    assert nights(plans().share_nights(trip))["Sintra"] > 0


def test_the_start_stays_first_even_if_another_would_fit_the_days_better():
    ends = {"fixed_start": True, "returns": True}
    asked = trip_through("Asheville", "Trinidad, CU", "Orlando", days=4, month=10, **ends)
    assert names(plans().plan(asked, wish(without=["Miami", "Key West"])))[0] == "Asheville"


def test_a_minor_stop_in_the_middle_is_no_reason_to_double_back():
    start = trip_through("Samarkand", fixed_start=True)
    stops = names(plans().plan(start, wish("Silk Road"), 5, or_fewer=True))
    assert stops[stops.index("Bukhara") + 1] == "Khiva"


def test_a_long_drive_is_broken_where_there_is_somewhere_to_stay():
    ends = {"fixed_start": True, "fixed_end": True, "transport": Transport.CAR}
    trip = plans().plan(trip_through("Vancouver", "Calgary", days=6, **ends), wish())
    assert not any(leg.is_a_long_drive for leg in travel().legs(trip))


def test_a_trip_overland_to_nowhere_in_particular_is_a_loop_from_home():
    weekend, home = Trip(days=2, transport=Transport.TRAIN), place("Warsaw")
    trip = plans().plan(weekend, wish(home=home))
    assert (trip.route[0], trip.route[-1], trip.stops[0].nights) == (home, home, 0)
    assert max(leg.hours for leg in travel().legs(trip)) < 4
    assert countries(plans().plan(weekend, wish("Italy", home=home))) == {"IT"}


def test_home_is_no_holiday():
    assert "London" not in names(plans().plan(Trip(days=2), wish(home=place("London"))))


def test_a_stay_makes_no_long_day_trip_to_a_sight_with_a_nearer_base():
    assert "Pompeii" not in names(plans().plan_stay(trip_through("Florence", days=10), wish()))


@pytest.mark.parametrize(("name", "is_idle"), [("Etosha", True), ("Lisbon", False)])
def test_a_long_stay_has_days_to_spare_only_at_a_place_that_is_soon_seen(name, is_idle):
    stay = plans().plan_stay(trip_through(name, days=9), wish())
    assert bool(plans().fewer_days_would_do(stay)) is is_idle
