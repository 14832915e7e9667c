import pytest

from bot.chat.intents import edits
from bot.chat.intents.base import Kind
from bot.chat.intents.dialogue import Clarify
from bot.chat.intents.preferences import Exclude, ShowHome
from bot.chat.intents.spots import FindSpots
from bot.chat.understand.decision import CHANGING_KINDS
from engine.errors import UserError
from engine.tour.conditions import Degrees, Warmth

STOPS = ("Vienna", "Prague", "Berlin")
OFFERS = ("Kyoto", "Cusco", "Bergen")


@pytest.mark.parametrize(
    "text",
    ["my uncle teaches in Dresden", "should I drop Prague?", "don't remove Prague",
     "не убирай Прагу", "is 4 nights in Vienna too long", "that looks cool",
     "anything cool to see at the first stop", "Leipzig Hamburg how many km",
     "get us three tickets for Dresden", "德累斯顿有地铁吗"],
)  # fmt: skip
def test_what_asks_for_no_change_makes_none(desk, text):
    assert desk.read(text, stops=STOPS).kind not in CHANGING_KINDS


@pytest.mark.parametrize(
    ("text", "warmth"),
    [
        ("26+ in February", Degrees(least_c=26)),
        ("below 21 degrees", Degrees(most_c=21)),
        ("not below 21 degrees", Degrees(least_c=21)),
        ("不超过20度的", Degrees(most_c=20)),
        ("18-24°C in May", Degrees(18, 24)),
        ("between 68 and 77 F", Degrees(20, 25)),
        ("about 22 degrees", Degrees(19, 25)),
        ("it's freezing here, find me some sun", Warmth.WARM),
        ("somewhere cool in August", Warmth.COOL),
        ("cool castles", None),
        ("with kids under 16 in August", None),
    ],
)
def test_warmth(desk, text, warmth):
    assert desk.read(text, offers=OFFERS).wish.conditions.warmth == warmth


@pytest.mark.parametrize(
    ("text", "regions"),
    [
        ("Peru or Chile only", ("PE", "CL")),
        ("德奥捷十天行程", ("DE", "AT", "CZ")),
        ("国内の滝", ("JP",)),
        ("タイ国内の滝", ("TH",)),
    ],
)
def test_regions(desk, text, regions):
    assert desk.read(text, offers=OFFERS).wish.conditions.regions == regions


@pytest.mark.parametrize(
    ("text", "region"),
    [("想去大西北看看", "northwest china"), ("北陸で海鮮", "hokuriku"), ("義大利的古鎮", "IT")],
)
def test_a_region_by_its_travellers_name(desk, text, region):
    assert desk.read(text).wish.conditions.regions == (region,)


@pytest.mark.parametrize("text", ["ドレスデンは外せない", "德累斯顿不能少", "行程里加个德累斯顿"])
def test_an_idiom_is_not_read_by_its_characters(desk, text):
    assert desk.read(text, stops=STOPS) == edits.AddStops(desk.ids("Dresden"))


def test_domestic_is_the_country_of_home(desk):
    home = desk.gazetteer.require("Vienna")
    assert desk.read("Seen im Inland", language="de", home=home).wish.conditions.regions == ("AT",)


@pytest.mark.parametrize("text", ["plan 9 days in Narnia", "маршрут на неделю по Мордору"])
def test_a_plan_for_an_unknown_area_is_refused(desk, text):
    with pytest.raises(UserError):
        desk.read(text)


def test_one_place_as_start_and_end_is_a_loop(desk):
    plan = desk.read("9 days in Portugal, start and end in Porto")
    assert (plan.kind, plan.start, plan.returns) == (Kind.PLAN, desk.id("Porto"), True)


@pytest.mark.parametrize(
    "text", ["I have never seen a volcano", "ich hab nie einen Vulkan gesehen, wohin"]
)
def test_what_was_never_seen_is_wished_for(desk, text):
    assert desk.read(text).wish.conditions.themes == ("volcanoes",)


def test_a_word_is_a_town_only_beside_the_trip(desk):
    near, far = ({"stops": (name,), "language": "de"} for name in ("Dortmund", "Rome"))
    assert desk.read("dann noch essen", **near) == edits.AddStops(desk.ids("Essen"))
    assert desk.read("dann noch essen", **far).kind is not Kind.ADD


def test_a_country_after_its_region_is_only_an_address(desk):
    avoided = desk.read("/avoid Tuscany, Italy")
    assert isinstance(avoided, Exclude) and avoided.regions == ("tuscany",)


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("red torii gates in Japan", "red torii gates"),
        ("cheap colourful houses on a cliff in May", "colourful houses on a cliff"),
        ("rote torii tore", "rote torii tore"),
    ],
)
def test_a_scene_keeps_the_travellers_words(desk, text, scene):
    assert desk.read(text).wish.scene == scene


@pytest.mark.parametrize(
    "text",
    ["نه وین باشه", "no, keep Prague", "don't forget Vienna", "vergiss Wien nicht",
     "it's so cold today", "what a sunny day", "сегодня холодно", "can you ski in Morocco?"],
)  # fmt: skip
def test_what_is_kept_remarked_or_asked_changes_nothing(desk, text):
    intent = desk.read(text, stops=STOPS)
    assert intent.kind not in CHANGING_KINDS and not isinstance(intent, Clarify)


def test_what_is_not_to_be_forgotten_is_added(desk):
    assert desk.read("vergiss Dresden nicht", stops=STOPS) == edits.AddStops(desk.ids("Dresden"))


def test_the_last_two_offers_are_picked(desk):
    assert desk.read("后两个", offers=OFFERS) == edits.AddStops(desk.ids(*OFFERS[1:]))


@pytest.mark.parametrize("text", ["all, but drop the first", "take 2 and 3, drop the first"])
def test_the_offers_that_are_not_struck_out_are_picked(desk, text):
    assert desk.read(text, offers=OFFERS) == edits.AddStops(desk.ids(*OFFERS[1:]))


@pytest.mark.parametrize("text", ["de las tres quita la primera", "quita la 1"])
def test_an_offer_that_is_struck_out_is_not_picked(desk, text):
    intent = desk.read(text, offers=OFFERS)
    assert intent.wish.conditions.without_places == desk.ids("Kyoto")


@pytest.mark.parametrize("text", ["ローマ着ミラノ発で10日間", "飞罗马 从米兰回 10天"])
def test_a_trip_runs_from_the_arrival_to_the_flight_home(desk, text):
    plan = desk.read(text)
    assert (plan.start, plan.end) == desk.ids("Rome", "Milan")


def test_a_side_of_the_country_is_left_out(desk):
    plan = desk.read("10 days in Italy, not the south")
    assert plan.wish.conditions.without_regions == ("southern italy",)
    edit = desk.read("not the south", stops=("Venice", "Florence", "Naples"))
    assert edit == edits.RemoveStops(desk.ids("Naples"))


def test_the_way_from_home_needs_a_home(desk):
    text, home = "how far is it from home?", desk.gazetteer.require("Leeds")
    assert desk.read(text, stops=STOPS) == ShowHome()
    assert desk.read(text, stops=STOPS, home=home).origin == home.id


@pytest.mark.parametrize(
    ("text", "name"),
    [("how cold is Leadville in January", "Leadville"), ("ローマの物価は？", "Rome")],
)
def test_a_question_keeps_its_place(desk, text, name):
    assert desk.read(text).places == desk.ids(name)


@pytest.mark.parametrize(
    ("text", "language", "numbers"),
    [
        ("gostei do 2 e do 3, coloca os dois", "pt", (2, 3)),
        ("1 y 3, añade los dos", "es", (1, 3)),
        ("the top two please, both", "en", (1, 2)),
    ],
)
def test_a_count_of_the_picks_is_no_pick(desk, text, language, numbers):
    intent = desk.read(text, offers=OFFERS, language=language)
    assert intent == edits.AddStops(desk.ids(*(OFFERS[number - 1] for number in numbers)))


def test_a_clipped_name_means_the_stop_that_it_begins(desk):
    stops = ("Fez", "Casablanca", "Essaouira")
    assert desk.read("drop Casa", stops=stops) == edits.RemoveStops(desk.ids("Casablanca"))


def test_a_temperature_that_is_suffered_is_a_limit(desk):
    warmth = desk.read("we wilt above 27 degrees, ideas for July?").wish.conditions.warmth
    assert warmth == Degrees(most_c=27)


def test_spoken_persian_names_the_end_without_a_preposition(desk):
    plan = desk.read("ده روزه از استانبول بریم آنتالیا", language="fa")
    assert (plan.start, plan.end) == desk.ids("Istanbul", "Antalya")


@pytest.mark.parametrize(
    ("text", "language"),
    [("now try Vienna", "en"), ("what about Vienna?", "en"), ("dasselbe für Wien", "de")],
)
def test_a_town_named_under_a_list_of_spots_gets_its_own(desk, text, language):
    intent = desk.read(text, last_question=FindSpots(*desk.ids("Dresden")), language=language)
    assert intent == FindSpots(*desk.ids("Vienna"), "")


def test_keeping_one_stop_never_removes_an_unnamed_one(desk):
    stops = ("Vienna", "Prague", "Dresden")
    intent = desk.read("keep Prague, Dresden has to go", stops=stops)
    assert intent == edits.RemoveStops(desk.ids("Dresden"))
    unclear = desk.read("keep Prague, Dresden gives me the creeps", stops=stops)
    assert unclear != edits.RemoveStops(desk.ids("Vienna"))


def test_months_to_avoid_are_a_question(desk):
    assert desk.read("what months should we avoid in Goa").kind is Kind.WHEN


def test_a_distance_may_follow_its_unit(desk):
    intent = desk.read("озера рядом с Миланом, километров до 120", language="ru")
    assert intent.wish.conditions.within_km == 120
