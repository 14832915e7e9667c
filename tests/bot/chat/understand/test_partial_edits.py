"""Messages that change less than their words suggest, or several things at once."""

import pytest

from bot.chat.intents import edits
from bot.chat.understand.decision import CHANGING_KINDS
from engine.trips.trip import Transport

STOPS = ("Vienna", "Prague", "Berlin")


@pytest.mark.parametrize(
    "text",
    ["I don't want to end in Berlin", "no quiero acabar en Berlín", "不想在柏林结束",
     "not too long in Prague", "nicht so lange in Prag", "don't put Prague last",
     "dont wanna spend ages in Prague"],
)  # fmt: skip
def test_refusing_a_detail_offers_the_stops_buttons(desk, text):
    assert isinstance(desk.read(text, stops=STOPS), edits.ShowEditor)


@pytest.mark.parametrize(
    "text",
    ["can't find Prague on the map", "не вижу Прагу на карте", "why isn't Dresden in there",
     "if it rains we skip Prague", "如果下雨就不去布拉格了", "Prague only if there's time",
     "4 nights in Prague is too much", "we went in May last year", "im so tired today"],
)  # fmt: skip
def test_a_remark_changes_nothing(desk, text):
    assert desk.read(text, stops=STOPS).kind not in CHANGING_KINDS


@pytest.mark.parametrize(
    "text",
    ["change Prague from 2 nights to 4", "cambia Praga de 2 noches a 4", "布拉格从2晚改成4晚",
     "2 nights in Prague is too few, make it 4", "2nd stop 4 nights"],
)  # fmt: skip
def test_the_new_number_of_nights_counts(desk, text):
    assert desk.read(text, stops=STOPS) == edits.SetNights(desk.id("Prague"), 4)


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("from 10 days to 12", {"days": 12}),
        ("von Mai auf Juni verschieben", {"month": 6}),
        ("5月から6月に変更", {"month": 6}),
        ("switch from train to car", {"transport": Transport.CAR}),
    ],
)
def test_the_old_value_is_left_behind(desk, text, change):
    assert desk.read(text, stops=STOPS) == edits.SetSchedule(**change)


def test_several_stops_give_way_at_once(desk):
    vienna, prague, brno, graz = desk.ids("Vienna", "Prague", "Brno", "Graz")
    swap = edits.ReplaceStop(vienna, brno)
    for text, rest in {
        "drop Vienna and Prague, add Brno": edits.RemoveStops((prague,)),
        "replace Vienna with Brno and Graz": edits.InsertStops((graz,), 1),
        "swap Vienna for Brno and Prague for Graz": edits.ReplaceStop(prague, graz),
    }.items():
        assert desk.read(text, stops=STOPS).edits == (swap, rest)
    assert desk.read("swap Vienna for Brno, keep Prague", stops=STOPS) == swap


def test_nights_are_moved_listed_or_given_with_a_new_stop(desk):
    vienna, prague, brno = desk.ids("Vienna", "Prague", "Brno")
    nights = edits.SetNights
    for text, steps in {
        "move a night from Vienna to Prague": (nights(vienna, -1, True), nights(prague, 1, True)),
        "vienna 4 prague 2": (nights(vienna, 4), nights(prague, 2)),
        "add Brno for 2 nights": (edits.AddStops((brno,)), nights(brno, 2)),
    }.items():
        assert desk.read(text, stops=STOPS).edits == steps


def test_a_place_that_is_asked_about_is_not_dropped_too(desk):
    intent = desk.read("drop Berlin and tell me about Vienna", stops=STOPS)
    assert intent == edits.RemoveStops(desk.ids("Berlin"))


@pytest.mark.parametrize("text", ["sorry I meant Dresden", "ich meinte Dresden", "我是说德累斯顿"])
def test_what_was_meant_replaces_the_last_stop(desk, text):
    assert desk.read(text, stops=STOPS) == edits.ReplaceStop(*desk.ids("Berlin", "Dresden"))


@pytest.mark.parametrize("text", ["we are 3", "somos 3", "нас двое", "1 sec"])
def test_a_number_that_counts_something_picks_no_offer(desk, text):
    assert not isinstance(desk.read(text, offers=("Kyoto", "Cusco", "Bergen")), edits.AddStops)


def test_not_going_to_a_stop_drops_that_stop_and_not_the_next(desk):
    intent = desk.read("ich will doch nicht nach Prag", stops=STOPS)
    assert intent == edits.RemoveStops(desk.ids("Prague"))


def test_add_it_adds_the_place_last_spoken_of(desk):
    intent = desk.read("ok add it", stops=STOPS, subject=desk.gazetteer.require("Dresden"))
    assert intent == edits.AddStops(desk.ids("Dresden"))


def test_cancelling_a_stay_takes_more_than_a_night(desk):
    intent = desk.read("streich den Aufenthalt in Prag", stops=STOPS)
    assert intent == edits.RemoveStops(desk.ids("Prague"))


def test_b4_is_before(desk):
    assert desk.read("Brno b4 Prague", stops=STOPS) == edits.InsertStops(desk.ids("Brno"), 1)
