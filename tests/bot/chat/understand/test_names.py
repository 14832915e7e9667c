import pytest

from bot.chat.intents.base import Kind
from bot.chat.intents.dialogue import Clarify
from bot.chat.intents.edits import AddStops
from engine.languages import LANGUAGES
from storage.facts.facts import profile_of
from storage.gazetteer.names import destination_name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("чем заняться в Стамбуле", "Istanbul"),
        ("расскажи о Нижнем Новгороде", "Nizhny Novgorod"),
        ("京都の見どころを教えて", "Kyoto"),
        ("介紹一下東京", "Tokyo"),
        ("درباره شيراز بگو", "Shiraz"),
        ("erzaehl mir was ueber Muenchen", "Munich"),
        ("parle-moi d'Athènes", "Athens"),
        ("tell me about barcelna", "Barcelona"),
        ("tell me about rio de janero", "Rio de Janeiro"),
        ("tell me about the Taj Mahal", "Agra"),
        ("tell me about Tripoli, Lebanon", "Tripoli, Lebanon"),
        ("что посмотреть в Саратове", "Saratov"),
    ],
)
def test_a_name_is_found_inflected_unspaced_or_misspelt(desk, text, name):
    assert desk.read(text).places == desk.ids(name)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("somewhere nice with beaches", "en"),
        ("we want to split our week between lakes and castles", "en"),
        ("a quiet island for reading", "en"),
        ("Wandern in den Bergen und gutes Essen", "de"),
        ("pueblos junto al mar con lagos", "es"),
        ("praias no natal", "pt"),
    ],
)
def test_an_ordinary_word_is_no_town(desk, text, language):
    conditions = desk.read(text, language=language).wish.conditions
    assert conditions.themes and not (conditions.near or conditions.like or conditions.regions)


@pytest.mark.parametrize(
    ("text", "name"), [("add nice", "Nice"), ("Split", "Split"), ("dann nach Bergen", "Bergen")]
)
def test_the_same_word_is_a_town_where_one_is_meant(desk, text, name):
    assert desk.read(text) == AddStops(desk.ids(name))


def test_a_code_counts_only_where_a_code_is_meant(desk):
    wish = desk.read("beaches in Mar").wish
    assert (wish.month, wish.conditions.regions) == (3, ())
    assert desk.read("sí", language="es").kind is Kind.HELP
    assert desk.read("JP").wish.conditions.regions == ("JP",)


@pytest.mark.parametrize("text", ["Seville", "Cordoba", "Tripoli", "Vatican City", "Singapore"])
def test_a_city_is_a_stop_or_a_choice_and_never_its_province(desk, text):
    intent = desk.read(text)
    readings = [one.intent for one in intent.options] if isinstance(intent, Clarify) else [intent]
    assert all(isinstance(one, AddStops) for one in readings)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Грузия", "GE"),
        ("Patagonia", "patagonia"),
        ("Mexico", "MX"),
        ("юг Италии", "southern italy"),
    ],
)
def test_a_region_is_a_wish(desk, text, key):
    assert desk.read(text).wish.conditions.regions == (key,)


@pytest.mark.parametrize(("stop", "country"), [("Seville", "ES"), ("Buenos Aires", "AR")])
def test_the_trip_decides_between_namesakes(desk, stop, country):
    [place] = desk.read("add Cordoba", stops=[stop]).places
    assert desk.gazetteer.place(place).country_code == country


def test_a_famous_city_beats_a_small_country_of_the_same_name(desk):
    [place] = desk.read("añade Granada", language="es").places
    assert desk.gazetteer.place(place).country_code == "ES"


def test_two_countries_in_a_list_are_no_town(desk):
    assert desk.read("/avoid China, Japan").regions == ("CN", "JP")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_best_known_places_can_be_typed_as_they_are_shown(desk, language):
    for place in desk.gazetteer.destinations:
        if profile_of(place).appeal >= 85:
            typed = destination_name(place, language)
            assert desk.read(typed, language=language) == AddStops((place.id,)), typed


def test_a_full_stop_in_a_name_ends_nothing(desk):
    assert desk.read("St. Moritz, St. Anton") == AddStops(desk.ids("St. Moritz", "St. Anton"))


@pytest.mark.parametrize(
    ("text", "regions"),
    [
        ("Kerry wants castles", ()),
        ("me and Kent want castles", ()),
        ("Georgia and I want castles", ()),
        ("castles for my friend Devon", ()),
        ("castles in Kerry", ("county kerry",)),
        ("Kent castles", ("kent",)),
    ],
)
def test_a_companion_is_no_region(desk, text, regions):
    assert desk.read(text).wish.conditions.regions == regions


def test_an_area_without_a_destination_is_read_as_its_town(desk):
    assert desk.read("a week in Auvergne").through == desk.ids("Clermont-Ferrand")
