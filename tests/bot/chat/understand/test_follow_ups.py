"""Short messages that make sense only after what came before."""

from dataclasses import replace
from datetime import date

import pytest

from bot.chat.intents import edits
from bot.chat.intents.dialogue import Clarify
from bot.chat.intents.preferences import ShowHome
from bot.chat.intents.questions import About, Measure, Topic, Travel, When
from bot.chat.intents.trips import NewTrip
from bot.chat.intents.wishes import PlanTrip, Suggest, WishChange
from bot.chat.understand.decision import CHANGING_KINDS
from engine.tour.conditions import Conditions
from engine.trips.trip import Transport, Trip

STOPS = ("Rome", "Venice", "Budapest", "Kyoto")
OFFERS = ("Santorini", "Naxos", "Milos", "Corfu")
GREECE = Conditions(regions=("GR",))


def refined(**conditions):
    return Suggest(WishChange(conditions=Conditions(**conditions)))


@pytest.mark.parametrize(
    "text",
    ["we leave on the 3rd", "wir fahren am 3. los", "salimos el 3", "on part le 3",
     "saímos no dia 3", "выезжаем 3-го", "выезжаем 3 числа",
     "3日に出発します", "我们3号出发", "سوم حرکت می‌کنیم"],
)  # fmt: skip
def test_a_day_alone_is_in_the_trips_month(desk, text):
    intent = desk.read(text, offers=OFFERS, trip=Trip(month=5))
    assert intent == edits.SetSchedule(first_date=date(2027, 5, 3))


@pytest.mark.parametrize(
    "text", ["let's start with the 3rd", "wir fahren zum dritten", "wir fahren zu 3"]
)
def test_going_to_a_number_still_picks_it(desk, text):
    assert desk.read(text, offers=OFFERS) == edits.AddStops(desk.ids("Milos"))


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("and fly home on the 27th", 8),
        ("volvemos el 30", 11),
        ("2号回来", 14),
        ("zurück am 2.", 14),
    ],
)
def test_the_day_of_return_gives_the_length(desk, text, days):
    trip = desk.situation(STOPS).trip.starting_on(date(2027, 5, 20))
    assert desk.read(text, trip=trip) == edits.SetSchedule(days=days)


@pytest.mark.parametrize(
    ("text", "stop"),
    [("Skip the Colosseum", "Rome"), ("убери Колизей", "Rome"), ("不去斗兽场", "Rome"),
     ("金閣寺はなしで", "Kyoto"), ("京都は車なしで", "Kyoto")],
)  # fmt: skip
def test_refusing_something_at_a_stop_keeps_it(desk, text, stop):
    assert desk.read(text, stops=STOPS) == edits.ShowEditor(desk.id(stop))


@pytest.mark.parametrize(
    "text",
    ["My sister hated Budapest", "сестре не понравился Будапешт", "never suggest the Louvre",
     "Make Venice 3", "mach Venedig 3", "威尼斯改成3"],
)  # fmt: skip
def test_an_unclear_remark_changes_nothing(desk, text):
    assert desk.read(text, stops=STOPS).kind not in CHANGING_KINDS


def test_a_number_too_large_for_a_position_counts_nights(desk):
    assert desk.read("make Venice 6", stops=STOPS) == edits.SetNights(desk.id("Venice"), 6)


@pytest.mark.parametrize(
    "text",
    ["which is closest to Athens?", "which is easiest to reach from Athens", "哪个离雅典最近",
     "welcher liegt am nächsten an Athen?", "какой ближе всего к Афинам",
     "アテネに一番近いのはどれ"],
)  # fmt: skip
def test_the_closest_offer_ranks_the_list_afresh(desk, text):
    assert desk.read(text, offers=OFFERS) == refined(near=desk.id("Athens"))


def test_the_best_offer_for_something_ranks_the_list_afresh(desk):
    assert desk.read("which one is best for kids", offers=OFFERS) == refined(themes=("families",))


@pytest.mark.parametrize("text", ["too far", "zu weit", "trop loin", "太远了", "خیلی دوره"])
def test_too_far_is_measured_from_home(desk, text):
    home = desk.gazetteer.require("London")
    assert desk.read(text, offers=OFFERS) == ShowHome()
    assert desk.read(text, offers=OFFERS, home=home) == refined(near=home.id, within_km=2000)


def test_ways_of_travelling_can_be_refused(desk):
    assert desk.read("sin coche", offers=OFFERS) == edits.SetSchedule(transport=Transport.TRAIN)
    assert desk.read("no ferries please", offers=OFFERS) == refined(without_themes=("islands",))
    assert desk.read("no ferries please", stops=STOPS) == Travel()


@pytest.mark.parametrize("text", ["nehmen wir", "давай его", "そこにする", "加进去"])
def test_the_offer_just_spoken_of_can_be_taken(desk, text):
    naxos = desk.gazetteer.require("Naxos")
    assert desk.read(text, offers=OFFERS, subject=naxos) == edits.AddStops((naxos.id,))


def test_liking_an_offer_asks_what_to_do_with_it(desk):
    intent = desk.read("gostei da segunda", offers=OFFERS)
    assert isinstance(intent, Clarify)
    assert intent.options[0].intent == edits.AddStops(desk.ids("Naxos"))


def test_there_is_the_region_until_a_place_is_spoken_of(desk):
    listed, naxos = {"offers": OFFERS, "wished": GREECE}, desk.gazetteer.require("Naxos")
    plan = PlanTrip(WishChange(conditions=GREECE), days=8)
    assert desk.read("plan 8 days there", **listed) == plan
    assert desk.read("plan 8 days there", last_question=About(regions=("GR",))) == plan
    assert desk.read("when is best", **listed) == When(regions=("GR",))
    stay = replace(plan, wish=WishChange(), through=(naxos.id,))
    assert desk.read("plan 8 days there", subject=naxos, **listed) == stay


@pytest.mark.parametrize("text", ["where is dry then, also in Asia", "а где тогда сухо"])
def test_a_search_keeps_the_month_that_was_asked_about(desk, text):
    assert desk.read(text, last_question=When(desk.ids("Bali"), month=1)).wish.month == 1


@pytest.mark.parametrize(
    "text",
    ["is that too rushed?", "ist das zu stressig?", "会不会太赶", "一共几天", "how long do I need",
     "where should I spend the extra night", "где провести лишнюю ночь"],
)  # fmt: skip
def test_doubt_of_the_days_gives_the_nights_needed(desk, text):
    assert desk.read(text, stops=STOPS) == When(measure=Measure.NIGHTS)


@pytest.mark.parametrize(
    ("text", "intent"),
    [("what am I missing?", Suggest()), ("is that the best order", Travel()),
     ("which stop has the best food", About(topic=Topic.FOOD))],
)  # fmt: skip
def test_questions_of_the_whole_trip(desk, text, intent):
    assert desk.read(text, stops=STOPS) == intent


@pytest.mark.parametrize("text", ["less time in the first one", "moins de temps dans le premier"])
def test_less_time_takes_a_night_away(desk, text):
    assert desk.read(text, stops=STOPS) == edits.SetNights(desk.id("Rome"), -1, relative=True)


def test_a_long_plan_for_quebec_is_for_the_province(desk):
    assert desk.read("10 days in Quebec").wish.conditions.regions == ("Quebec, CA",)
    for text in ("3 days in Quebec", "10 days in Quebec City"):
        assert desk.read(text).through == desk.ids("Quebec City")


def test_a_side_of_a_country_keeps_to_that_side(desk):
    [key] = desk.read("Northern Argentina").wish.conditions.regions
    contains = desk.gazetteer.region(key).contains
    assert contains(desk.gazetteer.require("Salta"))
    assert not contains(desk.gazetteer.require("El Calafate"))


def test_a_given_name_can_end_a_journey(desk):
    ends = desk.ids("Moscow", "Vladimir, RU")
    assert desk.read("москва владимир сколько по времени") == Travel(*ends)


def test_a_date_with_its_month_keeps_it(desk):
    assert desk.read("5月3日出発", stops=STOPS).first_date == date(2027, 5, 3)


def test_a_doubt_of_the_way_shows_the_legs(desk):
    for text in ("do we need to fly", "ist das nicht zu viel Fahrerei"):
        assert desk.read(text, stops=STOPS) == Travel()


def test_asking_which_stop_to_drop_compares_them(desk):
    assert desk.read("which one should I drop", stops=STOPS) == About(desk.ids(*STOPS))


def test_starting_with_another_place_starts_no_new_trip(desk):
    assert desk.read("start with the other one", offers=OFFERS) != NewTrip()


@pytest.mark.parametrize("text", ["we leave at 5", "salimos 4", "最初に戻る", "вернуться в первый"])
def test_other_numbers_are_no_days(desk, text):
    trip = desk.situation(STOPS).trip.starting_on(date(2027, 5, 20))
    assert not isinstance(desk.read(text, trip=trip), edits.SetSchedule)


def test_a_day_at_a_stop_moves_nothing(desk):
    arrival = edits.SetSchedule(first_date=date(2027, 2, 3))
    assert desk.read("we arrive in Rome on the 3rd", stops=STOPS) == arrival
    assert desk.read("leave Rome on the 3rd", stops=STOPS) == edits.ShowEditor(desk.id("Rome"))
