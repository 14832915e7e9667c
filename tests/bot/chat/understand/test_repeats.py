import pytest

from bot.chat.intents.edits import AddStops
from bot.chat.intents.questions import About, Topic, Travel, When
from engine.trips.trip import Transport


@pytest.mark.parametrize(
    ("text", "language"),
    [("and Porto?", "en"), ("now do Porto", "en"), ("а в Порту", "ru"), ("¿y Oporto?", "es"),
     ("und in Porto?", "de"), ("et à Porto ?", "fr"), ("agora Porto", "pt"),
     ("じゃあポルトは", "ja"), ("那波尔图呢", "zh"), ("پورتو چی؟", "fa")],
)  # fmt: skip
def test_the_last_question_is_asked_of_another_place(desk, text, language):
    asked = About(desk.ids("Lisbon"), topic=Topic.FOOD)
    intent = desk.read(text, language=language, last_question=asked)
    assert intent == About(desk.ids("Porto"), topic=Topic.FOOD)


def test_another_month_keeps_the_place(desk):
    asked = When(desk.ids("Lisbon"), month=5)
    assert desk.read("what about june", last_question=asked) == When(asked.places, month=6)


def test_a_journey_keeps_what_is_not_said_again(desk):
    lisbon, madrid, porto = desk.ids("Lisbon", "Madrid", "Porto")
    asked = Travel(lisbon, madrid)
    assert desk.read("and from Porto?", last_question=asked) == Travel(porto, madrid)
    assert desk.read("by train?", last_question=asked) == Travel(lisbon, madrid, Transport.TRAIN)


@pytest.mark.parametrize("text", ["Porto", "and then Porto", "now add Porto"])
def test_a_stop_can_still_be_added_after_a_question(desk, text):
    intent = desk.read(text, stops=("Lisbon",), last_question=When(desk.ids("Lisbon")))
    assert intent == AddStops(desk.ids("Porto"))
