import pytest

from engine.planning.altitude import sudden_climbs
from storage.facts.facts import profile_of
from tests.support.plans import nights, plans
from tests.support.travel import names, trip_through


@pytest.mark.parametrize(
    ("stops", "expected"),
    [
        ([("La Paz", 2), ("Salar de Uyuni", 2)], ["La Paz"]),
        ([("Lima", 1), ("Machu Picchu", 1), ("Sacred Valley", 2), ("Cusco", 2)], []),
        ([("Cusco", 2), ("Lima", 1), ("Lake Titicaca", 2)], ["Cusco"]),
        ([("Quito", 2), "Lima", "Paracas", "Nazca", "Cusco"], ["Quito", "Cusco"]),
        ([("Lima", 1), ("Rainbow Mountain", 0), ("Cusco", 2)], ["Rainbow Mountain", "Cusco"]),
        ([("La Paz", 0), ("Cusco", 2)], []),
        ([("Denver", 2), ("Aspen", 2), ("Radebeul", 1)], []),
    ],
)
def test_a_climb_is_sudden_if_no_recent_bed_or_home_was_nearly_as_high(stops, expected):
    assert [one.name for one in sudden_climbs(trip_through(*stops).stops, profile_of)] == expected


def test_the_one_spare_night_goes_to_where_one_lands_in_thin_air():
    trip = trip_through("Buenos Aires", "Quito", "Cartagena", days=5)
    assert nights(plans().share_nights(trip))["Quito"] == 2


def test_a_loop_is_travelled_in_the_direction_that_climbs_gently():
    trip = trip_through("Lima", "Lake Titicaca", "Arequipa", returns=True)
    assert names(plans().best_order(trip)) == ["Lima", "Arequipa", "Lake Titicaca"]
