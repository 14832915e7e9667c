import pytest

from bot.chat.intents import trips
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.edits import AddStops, RemoveStops
from bot.chat.intents.wishes import MoreOffers, Suggest

TRIP = ["Lyon", "Turin", "Genoa"]


@pytest.mark.parametrize(
    "text",
    [
        "two weeks, Oslo down to Munich",
        "we need to get from Oslo to Munich over 12 days",
        "the conference ends in Oslo and I fly home from Munich, plan the 9 days",
    ],
)
def test_a_plan_has_its_ends_however_they_are_put(desk, text):
    intent = desk.read(text)
    assert (intent.start, intent.end) == desk.ids("Oslo", "Munich")


def test_a_car_that_goes_back_makes_a_round_trip(desk):
    assert desk.read("9 days from Lyon, bringing the car back at the end").returns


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
    assert desk.read("keep the ideas coming", offers=TRIP) == MoreOffers()


def test_a_name_in_quotation_marks_is_only_a_name(desk):
    assert desk.read('call it "10 days in Peru"', stops=TRIP) == trips.RenameTrip(
        name="10 days in Peru"
    )
