import gpxpy
import pytest
import pytest_asyncio

from bot.chat.answers.spots import SpotDetails, SpotRanking, WalkPlan
from bot.chat.errors import ChatErrorCode
from bot.chat.replies import Document, Map
from engine.spots.errors import SpotErrorCode
from engine.trips.dates import arrival_dates
from tests.bot.chat.conftest import offline_settings
from tests.support.chat import open_bot
from tests.support.importing import gazetteer
from tests.support.spots import crowd, photo

pytestmark = pytest.mark.asyncio(loop_scope="session")

PARKS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fig", "Gorse", "Hazel", "Ivy", "Juniper"]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def lisbon(tmp_path_factory):
    """Ten parks in two rows north of the centre, and a place for sunsets."""
    city = gazetteer().require("Lisbon")
    photos = crowd(4, -1, 1, place=city, title="Westering Hill", tags=("sunset",))
    for at, name in enumerate(PARKS):
        photos += crowd(4, at % 2, 0.6 + at // 2 * 0.7, place=city, title=f"{name} Lawn Park")
    async with open_bot(offline_settings(tmp_path_factory.mktemp("walks"))) as bot:
        await bot.services.atlas.add_photos(photos)
        yield bot


def stops_of(result):
    return [stop.spot.name for stop in result.answer(WalkPlan).walk.stops]


async def test_a_list_becomes_a_walk_with_a_map_times_and_a_file(lisbon):
    chat = lisbon.chat()
    await chat.say("/obscure lisbon")
    result = await chat.tap("Make a walk")

    picture, file, _ = result.outbox.sent
    assert (type(picture), type(file)) == (Map, Document)
    assert stops_of(result)[-1] == "Westering Hill"
    assert "ends with the sunset" in result.text
    [route] = gpxpy.parse(file.content).routes
    assert [point.name for point in route.points] == [None, *stops_of(result)]
    assert "travelmode=walking" in result.button("Directions").url


async def test_a_walk_starts_from_a_shared_location(lisbon):
    chat, here = lisbon.chat(), photo("me", 1, 4, place=gazetteer().require("Lisbon"))
    await chat.locate(here.lat, here.lon)
    assert (await chat.say("/walk")).answer(WalkPlan).walk.start == (here.lat, here.lon)


async def test_a_marker_beyond_the_list_opens_is_saved_under_its_stop_and_is_walked_to(lisbon):
    chat = lisbon.chat()
    listed = (await chat.say("Lisbon", "Porto", "/obscure lisbon")).answer(SpotRanking).report
    assert (await chat.say("11")).answer(SpotDetails).index == 10
    await chat.tap("Save")

    name, route = listed.spots[10].name, (await chat.say("/route")).text
    assert route.index("1. Lisbon") < route.index(f"★ {name}") < route.index("2. Porto")
    assert name in stops_of(await chat.say("/walk Lisbon"))


async def test_one_place_saved_from_two_granularities_is_kept_once(lisbon):
    chat = lisbon.chat()
    await chat.say("/obscure lisbon sunset", "1")
    await chat.tap("Save")
    await chat.tap("Areas")
    await chat.say("1")
    assert len((await chat.tap("Save")).state.trip.saved_spots) == 1


async def test_a_walk_is_timed_for_the_day_on_which_the_trip_gets_there(lisbon):
    chat = lisbon.chat()
    trip = (await chat.say("Porto", "Lisbon", "/plan 8 days from 3 May")).state.trip
    arrival = arrival_dates(trip)[trip.position_of(gazetteer().require("Lisbon").id)]

    walk = (await chat.say("/walk Lisbon")).answer(WalkPlan).walk

    assert trip.first_date < walk.departure.date() == arrival


async def test_no_walk_without_a_city_or_without_spots(lisbon):
    chat = lisbon.chat()
    assert (await chat.say("/walk")).error is ChatErrorCode.NO_CITY_FOR_SPOTS
    assert (await chat.say("/walk Porto")).error is SpotErrorCode.TOO_FEW_FOR_A_WALK
