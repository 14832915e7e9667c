from dataclasses import replace

import numpy as np
import pytest

from engine.tour.potentials import stop_shares
from engine.tour.ranking import StepRequest, rank
from engine.tour.weights import DEFAULT_WEIGHTS, PotentialWeights
from tests.support.places import candidates, towns_along_the_equator

# From A: B looks most alike, C is hottest, D is nearest, and three people went on to E.
A, B, C, D, E = PLACES = towns_along_the_equator(0, 900, 800, 100, 700)
WORLD = candidates(
    PLACES,
    *[(owner, 2, np.nan) for owner in range(60)],
    *[(owner, city, 0) for owner in range(3) for city in (0, 4)],
)
LOOKS = np.log([0.6, 0.3, 0.01, 0.02, 0.07])


def ranked(weights=DEFAULT_WEIGHTS, stops=(A,), similarity=LOOKS, world=WORLD):
    wish = StepRequest(similarity, weights, np.ones(len(world.places), bool))
    return rank(world, wish, stops, top=9)


def names(suggestions):
    return "".join(suggestion.place.name for suggestion in suggestions)


def test_eq_10_is_the_weighted_sum_of_the_four_potentials():
    suggestions = ranked(PotentialWeights(0.1, 0.1, 0.6, 0.2))
    for one in suggestions:
        parts = (one.similarity, one.hotness, one.proximity, one.covisitedness)
        assert one.score == pytest.approx(np.dot([0.1, 0.1, 0.6, 0.2], parts))
        assert all(0 <= part <= 1 for part in parts)
    assert names(suggestions) == "EDCB"


def test_potentials_fall_in_step_with_the_logarithm():
    [e] = [one for one in ranked() if one.place == E]
    assert e.similarity == pytest.approx(1 - np.log(0.3 / 0.07) / 16, abs=0.01)
    assert e.hotness == pytest.approx(1 - np.log(62 / 5) / 6, abs=0.01)
    further = ((2 + 4) / (1 + 4)) ** 1.25 * (720 / 120) ** 0.1  # two are nearer than E, one than D
    # A place 100 km off is a fifth of a rival, and one 200 km off a seventeenth.
    rivalled = ((1 + 1 / 5 + 1 / 17 + 1 / 145 + 1 / 197) / (1 + 1 / 5 + 1 / 145 + 1 / 197)) ** 0.9
    assert e.proximity == pytest.approx(1 - np.log(further * rivalled) / 4.2, abs=0.005)
    assert e.km == pytest.approx(700)


def proximities(*km, stops=1):
    places = towns_along_the_equator(*km)
    suggestions = ranked(stops=places[:stops], similarity=None, world=candidates(places))
    return {one.place.name: one.proximity for one in suggestions}


def test_a_place_is_further_for_each_one_that_lies_nearer():
    assert proximities(0, 50, 300)["C"] > proximities(0, 50, 300, 100, 150, 200)["C"]


def test_of_two_places_as_near_the_one_towards_the_stop_before_wins():
    from_the_west, from_the_east = (proximities(km, 0, -100, 100, stops=2) for km in (-300, 300))
    assert from_the_west["C"] > from_the_west["D"]
    assert from_the_east["C"] < from_the_east["D"]


def test_of_two_places_as_near_the_one_with_fewer_rivals_wins():
    crowded_west, crowded_east = (proximities(0, -299, 300, km) for km in (-330, 330))
    assert crowded_west["B"] < crowded_west["C"]
    assert crowded_east["B"] > crowded_east["C"]


def test_a_town_has_the_rivals_that_it_would_have_as_a_destination():
    assert candidates(PLACES[:4]).with_towns([E]).rivals[4] == pytest.approx(WORLD.rivals[4])


def test_a_stop_counts_less_the_earlier_it_is_and_the_further_behind():
    near, far = (stop_shares(towns_along_the_equator(0, km, -km)) for km in (100, 9000))
    assert near[0] > near[1] > near[2] > far[2]
    assert near.sum() == pytest.approx(1)


def test_a_pair_with_an_earlier_stop_counts_but_is_not_called_often_visited_together():
    paired = {one.place: one for one in ranked(stops=(A, D))}
    assert paired[E].covisitedness > paired[B].covisitedness
    assert not paired[E].often_visited_together


@pytest.mark.parametrize(
    ("name", "first"),
    [("similarity", B), ("hotness", C), ("proximity", D), ("covisitedness", E)],
)
def test_each_weight_pulls_its_own_way(name, first):
    assert ranked(DEFAULT_WEIGHTS.with_shares({name: 0.9}))[0].place == first


def test_the_first_city_uses_only_similarity_and_hotness():
    first = ranked(PotentialWeights(0.3, 0.1, 0.4, 0.2), stops=())[0]
    assert first.score == pytest.approx(0.75 * first.similarity + 0.25 * first.hotness)
    assert (first.proximity, first.covisitedness, first.km) == (0, 0, None)


def test_the_defaults_decide_a_step_whose_potentials_have_no_weight():
    assert ranked(PotentialWeights(0, 0, 1, 1), stops=()) == ranked(stops=())
    assert ranked(PotentialWeights(1, 0, 0, 0), similarity=None) == ranked(similarity=None)


def test_the_least_alike_keep_their_order_and_the_unjudged_come_last():
    similarity = np.array([0, -90, -np.inf, -60, -30])
    assert names(ranked(PotentialWeights(1, 0, 0, 0), (), similarity)) == "AEDBC"


def test_only_direct_evidence_is_called_often_visited_together():
    assert names(one for one in ranked() if one.often_visited_together) == "E"


def test_without_evidence_of_its_own_a_pair_backs_off_to_the_countries():
    places = towns_along_the_equator(0, 100, 200, 300, 400, 500, countries="XXYYZX")
    world = candidates(places, *[(owner, city, 0) for owner in range(5) for city in (1, 2)])
    paired = {
        s.place.name: s.covisitedness
        for s in ranked(stops=places[:1], similarity=None, world=world)
    }
    assert paired["F"] > paired["D"] > paired["E"] == 0


def test_stops_and_their_suburbs_are_not_offered_but_a_town_over_the_border_is():
    places = towns_along_the_equator(0, 5, 8, 300, 600, countries="XXYXX")
    stops = [places[0], places[4]]
    assert sorted(names(ranked(stops=stops, world=candidates(places)))) == ["C", "D"]


def test_a_suburb_as_a_stop_stands_for_its_city():
    suburb = replace(A, id=99, lat=0.03)
    suggestions = ranked(PotentialWeights(0, 0, 0, 1), stops=[suburb])
    assert "A" not in names(suggestions)
    assert (suggestions[0].place, suggestions[0].often_visited_together) == (E, True)


def test_nothing_is_left_once_every_place_is_a_stop():
    assert ranked(stops=PLACES) == []
