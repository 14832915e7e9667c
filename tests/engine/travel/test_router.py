import numpy as np
import pytest

from engine.geography import distance_km
from engine.travel.choice import MODES
from engine.travel.itinerary import total_hours
from engine.travel.legs import Mode
from engine.travel.router import Router
from engine.trips.trip import Transport
from storage.travel.network import read_network
from tests.support.places import gazetteer
from tests.support.travel import place, travel, trip_through
from tools.travel.known_roads import with_known_roads
from tools.travel.tables import CountryRules, read_hops


def modes(origin, target):
    return {leg.mode for leg in travel().ways(place(origin), place(target))}


@pytest.mark.parametrize(
    ("origin", "target", "mode", "least", "most"),
    [
        ("Tokyo", "Kyoto", Mode.TRAIN, 2, 3),
        ("London", "Paris", Mode.TRAIN, 2, 3),
        ("Cusco", "Machu Picchu", Mode.TRAIN, 3, 4.5),
        ("Amman", "Petra", Mode.ROAD, 2.5, 4),
        ("Radebeul", "Meissen", Mode.ROAD, 0.2, 0.8),
        ("Helsinki", "Tallinn", Mode.FERRY, 2, 3.5),
        ("Naxos", "Santorini", Mode.FERRY, 1.5, 3),
        ("Lima", "Cusco", Mode.FLIGHT, 3, 5),
        ("London", "Sydney", Mode.FLIGHT, 22, 30),
    ],
)
def test_well_known_journeys(origin, target, mode, least, most):
    leg = travel().leg(place(origin), place(target))
    assert leg.mode is mode
    assert least < leg.hours < most


def test_a_long_drive_with_a_short_crossing_is_not_called_a_voyage():
    drive, voyage = (
        travel().leg(place(origin), place(target), Transport.CAR)
        for origin, target in [("Naples", "Taormina"), ("Helsinki", "Tallinn")]
    )
    assert (drive.mode, drive.has_a_drive) == (Mode.FERRY, True)
    assert (voyage.mode, voyage.has_a_drive) == (Mode.FERRY, False)


@pytest.mark.parametrize(
    ("origin", "target"),
    [
        ("Naples", "Palermo"),
        ("Barcelona", "Mallorca"),
        ("Tarifa", "Tangier"),
        ("Liverpool", "Dublin"),
        ("Wellington", "Christchurch"),
        ("Busan", "Fukuoka"),
        ("Portsmouth", "Ryde, GB"),
        ("Split", "Jelsa, HR"),
    ],
)
def test_the_sea_is_crossed_only_by_boat_or_by_air(origin, target):
    assert Mode.FERRY in modes(origin, target) <= {Mode.FERRY, Mode.FLIGHT}


@pytest.mark.parametrize(
    ("origin", "target"),
    [("Yerevan", "Baku"), ("Fez", "Algiers"), ("Seoul", "Pyongyang"), ("Panama City", "Cartagena")],
)
def test_a_closed_border_leaves_only_flights(origin, target):
    assert modes(origin, target) == {Mode.FLIGHT}


def test_no_link_of_the_network_crosses_a_closed_border():
    network, rules = read_network(), CountryRules()
    for links, hub in ((network.roads, slice(None)), (network.rails, network.rail_hub)):
        country = network.country[hub]
        borders = set(zip(country[links["a"]], country[links["b"]], strict=True))
        assert ("FR", "ES") in borders or ("ES", "FR") in borders
        assert not [pair for pair in borders if rules.is_closed(*pair)]


def test_a_cautioned_country_can_be_reached_but_is_never_passed_through():
    ends = [place("Van")], [place("Ashgabat"), place("Tabriz")]
    road = MODES.index(Mode.ROAD)
    anywhere = Router(read_network()).hours_by_mode(*ends)[road, 0]
    cautious = travel().router().hours_by_mode(*ends)[road, 0]
    assert anywhere[0] < 40 < cautious[0]
    assert cautious[1] == anywhere[1] < 10


def test_mountains_are_driven_round():
    assert travel().leg(place("Mount Cook"), place("Franz Josef Glacier")).hours > 4


def test_the_way_of_travelling_decides_the_mode_wherever_there_is_a_choice():
    ends = place("Paris"), place("Madrid")
    chosen = [travel().leg(*ends, by).mode for by in (Transport.CAR, Transport.TRAIN, None)]
    assert chosen == [Mode.ROAD, Mode.TRAIN, Mode.FLIGHT]
    assert travel().leg(place("Lisbon"), place("Madeira"), Transport.CAR).mode is Mode.FLIGHT


def test_any_two_places_have_a_leg_that_agrees_with_the_matrix():
    random = np.random.default_rng(0)
    towns = [gazetteer().nearest_town(*at) for at in random.uniform((-50, -180), (70, 180), (8, 2))]
    places = [*{*towns}, *random.choice(gazetteer().destinations, 4), place("South Georgia")]
    hours = travel().hours(places, places)
    assert np.isfinite(hours).all()
    assert not hours.diagonal().any()
    for a, b in (random.choice(len(places), 2, replace=False) for _ in range(25)):
        leg = travel().leg(places[a], places[b])
        straight = distance_km(*leg.path[0], *leg.path[-1])
        assert leg.hours == pytest.approx(hours[a, b])
        assert straight - 1e-6 <= leg.km
        assert straight / leg.hours < 850


def test_the_network_was_built_from_todays_tables():
    for hop in list(read_hops("ferries.tsv", gazetteer()))[::-12]:
        assert travel().router().hours_by_mode([hop.origin], [hop.target]).min() < hop.hours + 0.7


def test_every_listed_road_takes_about_its_listed_hours():
    hops = list(read_hops("roads.tsv", gazetteer()))
    by_mode = (travel().router().hours_by_mode([hop.origin], [hop.target]) for hop in hops)
    for hop, hours in zip(hops, by_mode, strict=True):
        assert 0.85 * hop.hours < hours[MODES.index(Mode.ROAD)].item() < hop.hours + 0.3, hop


def test_a_mapped_short_cut_is_slowed_to_the_listed_road_and_no_other_link_is():
    mapped = {(0, 1): 1.0, (1, 2): 2.0, (2, 3): 1.0}
    roads = with_known_roads(mapped, {(0, 2): 6.0}, size=4)
    assert roads == {(0, 1): 2.0, (1, 2): 4.0, (2, 3): 1.0, (0, 2): 6.0}


def test_the_leg_after_a_day_trip_leaves_from_the_base():
    legs = travel().legs(trip_through(("Lisbon", 3), ("Sintra", 0), ("Porto", 2), returns=True))
    assert [(leg.origin.name, leg.destination.name, leg.is_day_trip) for leg in legs] == [
        ("Lisbon", "Sintra", True),
        ("Lisbon", "Porto", False),
        ("Porto", "Lisbon", False),
    ]
    assert total_hours(legs) == pytest.approx(sum(leg.hours for leg in legs) + legs[0].hours)


def test_a_far_stop_with_no_night_is_seen_in_passing():
    legs = travel().legs(trip_through(("Lisbon", 3), ("Madrid", 0), ("Barcelona", 2)))
    assert [(leg.origin.name, leg.is_day_trip) for leg in legs] == [
        ("Lisbon", False),
        ("Madrid", False),
    ]


@pytest.mark.parametrize(
    ("origin", "target", "mode", "has_a_drive"),
    [
        ("Marrakesh", "Chefchaouen", Mode.TRAIN, True),
        ("Marrakesh", "Tangier", Mode.TRAIN, False),
        ("Lima", "Machu Picchu", Mode.FLIGHT, True),
        ("Machu Picchu", "Lima", Mode.FLIGHT, True),
        ("Lima", "Cusco", Mode.FLIGHT, False),
    ],
)
def test_a_leg_owns_up_to_a_far_station_or_airport(origin, target, mode, has_a_drive):
    leg = travel().leg(place(origin), place(target))
    assert (leg.mode, leg.has_a_drive) == (mode, has_a_drive)


def test_a_mountain_road_is_much_longer_than_its_line_on_the_map():
    assert 125 < travel().leg(place("Potosí"), place("Sucre")).km < 170
