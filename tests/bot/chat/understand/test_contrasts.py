"""Terse pairs of places, comparisons, and verbs that only look like edits."""

import pytest

from bot.chat.intents import edits
from bot.chat.intents.questions import About, Travel
from engine.tour.conditions import Crowds

STOPS = ("Vienna", "Prague", "Berlin")


@pytest.mark.parametrize(
    ("text", "language", "ends"),
    [
        ("marseille nice c'est combien de temps", "fr", ("Marseille", "Nice")),
        ("nice marseille combien de temps", "fr", ("Nice", "Marseille")),
        ("split zadar how long", "en", ("Split", "Zadar")),
        ("recife natal quanto tempo", "pt", ("Recife", "Natal, BR")),
        ("köln essen wie lange", "de", ("Cologne", "Essen, DE")),
    ],
)
def test_a_common_word_beside_a_place_is_the_journeys_other_end(desk, text, language, ends):
    assert desk.read(text, language=language) == Travel(*desk.ids(*ends))


def test_without_a_journey_it_stays_a_word(desk):
    assert desk.read("is marseille nice").places == desk.ids("Marseille")


@pytest.mark.parametrize(
    "text",
    ["which greek islands are quieter than Santorini", "希腊哪些岛比圣托里尼安静",
     "какие греческие острова спокойнее Санторини", "サントリーニより静かなギリシャの島は？",
     "کدوم جزیره های یونان از سانتورینی خلوت تره",
     "quais ilhas gregas são mais tranquilas que Santorini"],
)  # fmt: skip
def test_a_yardstick_starts_a_search(desk, text):
    conditions = desk.read(text).wish.conditions
    assert (conditions.like, conditions.crowds) == (desk.id("Santorini"), Crowds.QUIET)


def test_two_named_places_are_compared(desk):
    assert isinstance(desk.read("is Naxos quieter than Santorini"), About)


@pytest.mark.parametrize(
    "text",
    ["start in Berlin rather than ending there", "don't end in Berlin, start there",
     "Berlin first not last", "commencer à Berlin au lieu d'y finir",
     "in Berlin starten statt dort zu enden", "从柏林开始而不是在那里结束",
     "ベルリンで終わるんじゃなくてベルリンから始めたい", "برلین اول باشه نه آخر"],
)  # fmt: skip
def test_the_end_that_is_refused_does_not_count(desk, text):
    assert desk.read(text, stops=STOPS) == edits.MoveStop(desk.id("Berlin"), 0)


@pytest.mark.parametrize(
    "text",
    ["drop the car in Prague", "quero tirar fotos em Praga", "retirer de l'argent à Prague",
     "we take off from Berlin"],
)  # fmt: skip
def test_a_verb_with_another_object_removes_no_stop(desk, text):
    assert not isinstance(desk.read(text, stops=STOPS), edits.RemoveStops)


@pytest.mark.parametrize("text", ["vou tirar 10 dias de folga", "quero tirar dez dias de ferias"])
def test_time_off_is_not_taken_from_the_trip(desk, text):
    assert desk.read(text, stops=STOPS, language="pt").days == 10


@pytest.mark.parametrize("text", ["road trip bordeaux bilbao", "波尔多毕尔巴鄂自驾游"])
def test_a_road_trip_runs_from_the_first_name_to_the_last(desk, text):
    plan = desk.read(text)
    assert (plan.start, plan.end) == desk.ids("Bordeaux", "Bilbao")


def test_ones_narrows_the_list_and_one_picks_from_it(desk):
    offers = ("Kyoto", "Cusco", "Bergen")
    assert desk.read("japan or korea ones", offers=offers).wish.conditions.regions == ("JP", "KR")
    assert desk.read("the peru one", offers=offers) == edits.AddStops(desk.ids("Cusco"))
