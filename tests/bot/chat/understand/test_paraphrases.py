import pytest

from bot.chat.intents import trips
from bot.chat.intents.base import Kind
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.edits import AddStops, RemoveStops
from bot.chat.intents.wishes import MoreOffers, Suggest

TRIP = ["Lyon", "Turin", "Genoa"]


@pytest.mark.parametrize(
    "text",
    [
        "two weeks, Oslo down to Munich",
        "10 days, landing Oslo and leaving from Munich",
        "we need to get from Oslo to Munich over 12 days",
        "the conference ends in Oslo and I fly home from Munich, plan the 9 days",
    ],
)
def test_a_plan_has_its_ends_however_they_are_put(desk, text):
    intent = desk.read(text)
    assert (intent.start, intent.end) == desk.ids("Oslo", "Munich")


def test_a_car_that_goes_back_makes_a_round_trip(desk):
    assert desk.read("9 days from Lyon, bringing the car back at the end").returns


def test_a_loop_that_takes_in_a_place_does_not_end_there(desk):
    intent = desk.read("a week's loop from Lyon taking in Annecy")
    assert intent.returns and intent.through == desk.ids("Annecy")


@pytest.mark.parametrize(("words", "days"), [("for two weeks", 14), ("for two days", 2)])
def test_a_length_is_no_couple(desk, words, days):
    intent = desk.read(f"plan Portugal {words}")
    assert (intent.days, intent.wish.conditions.themes) == (days, ())


def test_another_two_nights_are_two_more(desk):
    intent = desk.read("another two nights in Turin", stops=TRIP)
    assert (intent.nights, intent.relative) == (2, True)


def test_a_circle_around_a_place_is_a_search(desk):
    assert desk.read("what is worth seeing within 100 km of Lyon").wish.conditions.within_km == 100


def test_a_question_of_money_sets_no_transport(desk):
    assert desk.read("add up the trains in euros", stops=TRIP).kind is not Kind.EDIT


def test_capitals_make_a_country_of_us(desk):
    assert desk.read("US national parks").wish.conditions.regions == ("US",)
    assert desk.read("FIND US A BEACH").wish.conditions.regions == ()


def test_a_question_about_papers_plans_nothing(desk):
    intent = desk.read("does my visa let me spend 3 weeks in Laos")
    assert isinstance(intent, Decline) and intent.reason is Reason.VISAS


def test_other_words_for_edits_and_offers(desk):
    assert desk.read("I don't have the time for Turin", stops=TRIP) == RemoveStops(
        desk.ids("Turin")
    )
    assert desk.read("we have to visit Pisa", stops=TRIP) == AddStops(desk.ids("Pisa"))
    assert desk.read("what is a sensible next stop?", stops=TRIP) == Suggest()
    assert desk.read("another three", offers=TRIP) == MoreOffers()
    assert desk.read("keep the ideas coming", offers=TRIP) == MoreOffers()


def test_a_name_in_quotation_marks_is_only_a_name(desk):
    assert desk.read('call it "10 days in Peru"', stops=TRIP) == trips.RenameTrip(
        name="10 days in Peru"
    )
