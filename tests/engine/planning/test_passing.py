from dataclasses import replace
from datetime import date

import pytest

from engine.trips.dates import arrival_dates
from engine.trips.trip import Trip
from tests.support.plans import plans, wish
from tests.support.travel import names, place, travel, trip_through


def shared(*stops, days):
    trip = trip_through(*stops, days=days)
    planned = (replace(stop, chosen=False) for stop in trip.stops)
    return plans().share_nights(replace(trip, stops=tuple(planned)))


def passed(trip):
    return [stop.place.name for stop in trip.stops if stop.in_passing]


CORDOBA = "Córdoba, Spain"


def test_a_day_trip_between_two_beds_is_seen_on_the_day_of_leaving():
    trip = shared("Seville", CORDOBA, "Granada", days=7).starting_on(date(2030, 5, 1))
    assert [(leg.origin.name, leg.is_day_trip) for leg in travel().legs(trip)] == [
        ("Seville", False),
        ("Córdoba", False),
    ]
    _, in_passing, at_granada = arrival_dates(trip)
    assert in_passing == at_granada


@pytest.mark.parametrize(
    "stops", [("Madrid", "Toledo", "Barcelona"), ("Lisbon", "Sintra", "Madeira")]
)
def test_a_day_trip_behind_its_base_or_before_a_flight_comes_back(stops):
    assert travel().legs(shared(*stops, days=9))[0].is_day_trip


def test_a_stop_is_a_day_trip_again_if_asked_or_once_nothing_follows():
    trip = shared("Seville", CORDOBA, "Granada", days=7)
    assert passed(trip) == ["Córdoba"]
    assert not passed(plans().share_nights(trip.remove([place("Granada")])))
    assert not passed(plans().share_nights(trip.with_nights(place(CORDOBA), 0)))


def test_a_sight_before_its_base_is_seen_on_the_way_in():
    trip = plans().plan(Trip(days=10), wish("Italy"))
    assert (names(trip)[-2:], passed(trip)) == (["Pompeii", "Amalfi Coast"], ["Pompeii"])
