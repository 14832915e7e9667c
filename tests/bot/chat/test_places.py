import re
from io import BytesIO

import pytest
from PIL import Image

from bot.chat.answers.offers import Covers, Offers
from bot.chat.answers.places import AreaCard, Glimpse, PlaceCard, Seasons
from bot.chat.answers.trips import Itinerary
from bot.chat.errors import ChatErrorCode
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.edits import SetSchedule
from bot.chat.intents.questions import About, Measure, Topic, Travel, When
from bot.chat.replies import Map
from bot.settings import Settings
from engine.tour.conditions import Price
from tests.bot.chat.test_offers import wish
from tests.support.chat import open_bot
from tests.support.places import gazetteer
from tests.support.sources.harness import CONTACT, fast, scatter  # noqa: F401
from tests.support.sources.wikipedia import WikiPage
from tests.support.sources.world import open_world

pytestmark = pytest.mark.asyncio(loop_scope="session")

KYOTO = gazetteer().require("Kyoto")
EXTRACT = "Kyoto has <b>temples</b> enough to fill a week, and gardens for another."


def ids(*names):
    return tuple(gazetteer().require(name).id for name in names)


def chart(result):
    [card] = [reply for reply in result.outbox.sent if isinstance(reply, Map)]
    return Image.open(BytesIO(card.jpeg))


async def test_a_card_has_the_facts_a_chart_and_a_way_into_the_trip(chat):
    result = await chat.do(About(ids("Khiva")))
    for fact in ("Khiva, Uzbekistan", "Itchan Kala", "mosques", "April–May", "Allow 2 nights"):
        assert fact in result.text
    assert chart(result).width > 1000 and "Why" not in result.text
    assert (await chat.tap("Add to the trip")).stops == ["Khiva"]


async def test_any_town_has_a_card_that_claims_only_its_climate(chat):
    result = await chat.do(About(ids("Magdeburg")))
    assert "only the climate" in result.text and "Allow" not in result.text


async def test_a_town_of_unknown_height_says_whose_weather_it_gives(chat):
    assert "low ground" in (await chat.do(When(ids("Magdeburg"), month=1))).text
    assert "low ground" not in (await chat.do(When(ids("Zermatt"), month=1))).text


async def test_an_offers_card_says_why_and_leaves_the_list_open(chat):
    offers = await chat.do(wish("beaches", month=2))
    card = await chat.tap("ℹ 2")
    assert card.answer(PlaceCard).facts.place.name == offers.offers[1]
    assert "Why: beaches" in card.text and "February: " in card.text
    assert (await chat.say("3")).stops == [offers.offers[2]]


@pytest.mark.parametrize(
    "question",
    [
        *(About(topic=topic) for topic in Topic),
        *(About(ids("Lisbon", "Mestre"), ("JP", "SG"), topic) for topic in Topic),
        When(),
        When(ids("Goa", "Magdeburg"), ("alps",), month=7, themes=("skiing", "beaches")),
    ],
)
async def test_a_question_changes_nothing(chat, question):
    await chat.say("Rome", "Florence")
    before = (await chat.do(wish("wine"))).state
    after = await chat.do(question)
    assert after.text and not after.error
    for part in ("trip", "wish", "open_list", "revision"):
        assert getattr(after.state, part) == getattr(before, part)


async def test_a_question_about_nothing_asks_for_a_place(chat):
    assert (await chat.do(When())).error is ChatErrorCode.NO_PLACE_NAMED
    assert (await chat.do(About(regions=("TV",)))).error is ChatErrorCode.NO_DESTINATIONS


async def test_a_country_is_told_by_its_highlights(chat):
    card = (await chat.do(About(regions=("PE",)))).answer(AreaCard)
    assert [one.place.name for one in card.overview.places[:2]] == ["Machu Picchu", "Cusco"]


async def test_a_comparison_names_the_cheaper_and_the_warmer(chat):
    result = await chat.do(About(ids("Oslo", "Lisbon")))
    assert "Cheapest: Lisbon" in result.text and "Warmest: Lisbon" in result.text


async def test_the_best_months_follow_what_one_comes_for(chat):
    for themes, right, wrong in (((), 11, 8), (("blossom",), 4, 11)):
        seasons = (await chat.do(When(regions=("JP",), themes=themes))).answer(Seasons)
        assert right in seasons.overview.best_months and wrong not in seasons.overview.best_months


async def test_the_monsoon_is_not_a_good_time(chat):
    result = await chat.do(When(ids("Goa"), month=7))
    assert "July is not the best time" in result.text and "Rainy season: June" in result.text


async def test_a_trips_best_month_suits_all_its_stops_and_is_one_tap_away(chat):
    await chat.say("Cairo", "Luxor")
    best = (await chat.do(When())).answer(Seasons).overview.best_months
    assert 1 in best and 7 not in best
    assert (await chat.tap("📅")).state.trip.month in best


async def test_no_warning_is_not_called_safe(chat):
    result = await chat.do(About(ids("Lisbon"), ("SY",), Topic.SAFETY))
    assert "⚠ Syria" in result.text and "no travel warning for: Portugal" in result.text
    assert "I can't judge what is safe" in result.text


@pytest.mark.usefixtures("fast")
@pytest.mark.parametrize("outage", [None, 429, 503])
async def test_pictures_and_extracts_follow_the_text_which_needs_neither(tmp_path, outage):
    page = WikiPage("Kyoto", KYOTO.lat, KYOTO.lon, extract=EXTRACT, picture=1)
    async with open_world(scatter(KYOTO, 1, author="A. Local"), articles=[page]) as world:
        world.wiki.outage = outage
        settings = Settings(_env_file=None, data_dir=tmp_path, contact=CONTACT, **world.settings)
        async with open_bot(settings) as bot:
            offers = await bot.chat().do(wish("temples", regions=("JP",)))
            card = await bot.chat().do(About((KYOTO.id,)))

    assert list(map(type, offers.answers)) == [Offers, *[Covers] * (not outage)]
    assert list(map(type, card.answers)) == [PlaceCard, *[Glimpse] * (not outage)]
    if not outage:
        assert "A. Local" in offers.text and "A. Local" in card.text and EXTRACT in card.text
        assert card.answer(Glimpse).summary.link.endswith("/wiki/Kyoto")


async def test_a_new_plan_ends_the_talk_of_a_place_outside_it(chat):
    await chat.say("/about Exuma", "10 days in Italy")
    seasons = (await chat.say("when should we go?")).answer(Seasons)
    assert seasons.is_trip and {one.place.country for one in seasons.overview.places} == {"Italy"}


@pytest.mark.parametrize("question", [About(ids("Cusco")), About(regions=("PE",))])
async def test_a_card_names_the_countrys_languages_and_money(chat, question):
    text = (await chat.do(question)).text
    assert "Spanish, Quechua" in text and "(PEN)" in text


async def test_a_region_of_many_countries_is_given_no_one_currency(chat):
    assert "Currency" not in (await chat.do(About(regions=("europe",)))).text


async def test_a_question_of_prices_gets_the_level_and_the_money(chat):
    text = (await chat.do(Decline(Reason.PRICES, ids("Zurich"), ("VN",)))).text
    assert "Zurich · very expensive" in text and re.search("Vietnam · (very )?cheap", text)
    assert "(CHF)" in text and "(VND)" in text


@pytest.mark.parametrize("onward", ["When to go", "Photos", "Hidden spots"])
async def test_a_place_can_still_be_added_after_any_button_of_its_card(chat, onward):
    await chat.do(About(ids("Khiva")))
    await chat.tap(onward)
    assert (await chat.tap("Add Khiva")).stops == ["Khiva"]


async def test_a_countrys_seasons_lead_on_to_a_plan(chat):
    await chat.do(When(regions=("PE",)))
    assert "Cusco" in (await chat.tap("Plan a whole trip")).stops


async def test_a_trip_is_offered_only_where_there_is_a_way_over_the_ground(chat):
    assert "Make it a trip" in (await chat.do(Travel(*ids("Paris", "Rome")))).labels
    assert "Make it a trip" not in (await chat.do(Travel(*ids("London", "Bali")))).labels


async def test_offers_for_a_small_budget_each_say_how_dear_they_are(chat):
    result = await chat.do(wish("families", "beaches", price=Price.CHEAP))
    assert len(re.findall("cheap|middling", result.text)) == len(result.offers)
    assert result.text.lower().count("families") == 1


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is Zurich expensive?", "Zurich · very expensive"),
        ("is Venice touristy?", "Venice · very crowded in season"),
        ("how many days for Khiva?", "Khiva · Allow 2 nights"),
        (
            "which is cheaper, Zurich or Lisbon?",
            "Lisbon · middling prices\nZurich · very expensive",
        ),
    ],
)
async def test_a_question_after_one_figure_gets_only_that(chat, question, answer):
    assert (await chat.say(question)).text == answer


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("what are the people like in Lisbon?", PlaceCard),
        ("is Magdeburg expensive?", PlaceCard),
        ("when should I go to Rome and for how long?", Seasons),
        ("how long are the days in Tromso in December?", Seasons),
    ],
)
async def test_a_wider_question_or_an_unknown_figure_gets_the_whole_card(chat, question, kind):
    assert (await chat.say(question)).answer(kind)


async def test_the_days_for_several_places_are_their_nights_and_one(chat):
    result = await chat.do(When(ids("Khiva", "Rome"), measure=Measure.NIGHTS))
    assert "Allow 2 nights" in result.text and "Allow 4 nights" in result.text
    assert "about 7 days" in result.text


async def test_a_trips_legs_come_to_the_same_hours_as_its_plan(chat):
    await chat.say("Cusco", "Sacred Valley", "Machu Picchu")
    plan = await chat.do(SetSchedule(days=7))
    assert plan.answer(Itinerary).way_out
    assert re.search("An estimated .*", plan.text)[0] in (await chat.do(Travel())).text


async def test_a_question_is_repeated_until_something_else_is_done(chat):
    repeated = await chat.say("weather in Lisbon in May", "thanks", "and Porto?")
    assert repeated.intent == When(ids("Porto"), month=5)
    assert (await chat.say("add Lisbon", "and Porto")).stops == ["Lisbon", "Porto"]
