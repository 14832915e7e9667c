import pytest

from bot.chat.intents.wishes import Suggest

TRIP = ["Turin", "Rome", "Naples"]


def way(desk, text):
    intent = desk.read(text, stops=TRIP)
    if not (isinstance(intent, Suggest) and intent.wish.conditions.towards):
        return None
    return intent.wish.conditions.near, intent.wish.conditions.towards


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("what's between Vienna and Venice", "Vienna", "Venice"),
        ("castles between Prague and Vienna", "Prague", "Vienna"),
        ("where to stop on the way to Prague from Berlin", "Berlin", "Prague"),
        ("was lohnt sich zwischen München und Venedig?", "Munich", "Venice"),
        ("где остановиться по пути из Вены в Прагу", "Vienna", "Prague"),
        ("dónde parar de camino de Barcelona a Madrid", "Barcelona", "Madrid"),
        ("une étape entre Paris et Marseille", "Paris", "Marseille"),
        ("o que visitar entre Lisboa e Porto", "Lisbon", "Porto"),
        ("東京から大阪に行く途中に寄れるところ", "Tokyo", "Osaka"),
        ("从成都到拉萨沿途有什么景点", "Chengdu", "Lhasa"),
        ("تو راه تهران به شیراز کجا رو ببینیم", "Tehran", "Shiraz"),
        ("anything on the way?", "Rome", "Naples"),
        ("anything worth seeing on the way to Rome?", "Turin", "Rome"),
    ],
)
def test_a_stop_on_the_way_is_sought_between_its_ends(desk, text, start, end):
    assert way(desk, text) == desk.ids(start, end)


@pytest.mark.parametrize(
    "text",
    [
        "what's the difference between Lisbon and Porto",
        "which is the best place for food between Lisbon and Porto?",
        "does the train stop between Rome and Naples?",
        "10 days between Munich and Rome",
        "put Florence between Turin and Rome",
        "is Parma worth a stop on the way to Rome?",
        "what to see in Rome on the way",
        "wie lange ist man von Rom nach Neapel unterwegs",
    ],
)
def test_a_choice_a_journey_or_an_edit_is_no_such_search(desk, text):
    assert way(desk, text) is None
