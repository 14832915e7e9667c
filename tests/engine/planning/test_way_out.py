import pytest

from engine.trips.trip import Transport
from tests.support.plans import plans
from tests.support.travel import trip_through


@pytest.mark.parametrize(
    ("stops", "ends"),
    [
        ([("Cusco", 2), ("Machu Picchu", 1)], ("Machu Picchu", "Cusco")),
        ([("Kyoto", 2), ("Mount Fuji", 1)], ("Mount Fuji", "Tokyo")),
        ([("Rome", 1), ("Amalfi Coast", 2), ("Pompeii", 0)], ("Amalfi Coast", "Naples")),
    ],
)
def test_a_trip_that_ends_far_from_an_airport_goes_on_from_its_last_bed(stops, ends):
    leg = plans().way_out(trip_through(*stops, days=4))
    assert (leg.origin.name, leg.destination.name) == ends


@pytest.mark.parametrize("ending", [{"fixed_end": True}, {"returns": True}, {"days": None}])
def test_a_trip_with_its_own_end_or_with_no_length_has_no_way_out(ending):
    trip = trip_through(("Cusco", 2), ("Machu Picchu", 1), **{"days": 4} | ending)
    assert plans().way_out(trip) is None


def test_a_day_trip_from_an_airport_needs_no_way_out():
    assert plans().way_out(trip_through(("Porto", 1), ("Lisbon", 2), ("Sintra", 0), days=4)) is None


def test_nobody_who_will_not_fly_is_flown_out():
    trip = trip_through(("Arusha", 1), ("Serengeti", 2), days=4, transport=Transport.CAR)
    assert plans().way_out(trip).mode == "road"


@pytest.mark.parametrize(
    ("last", "airport"), [("Lake Malawi", "Lilongwe"), ("Tana Toraja", "Makassar")]
)
def test_a_small_airport_serves_where_every_destinations_is_far(last, airport):
    assert plans().way_out(trip_through((last, 3), days=4)).destination.name == airport
