from datetime import date

from bot.chat.answers.dialogue import Declined
from bot.chat.answers.remarks import RemarkCode
from bot.chat.answers.travel import TripLegs, Ways
from bot.chat.answers.trips import Itinerary
from bot.chat.errors import ChatErrorCode
from bot.chat.events import Tap
from bot.chat.intents.codec import ButtonData
from bot.chat.intents.edits import RemoveStops, ReplaceStop, SetSchedule
from bot.chat.intents.questions import Travel
from bot.chat.intents.wishes import PlanTrip, Suggest, WishChange
from engine.planning.request import PlanErrorCode
from engine.tour.conditions import Conditions, Crowds
from engine.travel.legs import Mode
from engine.trips.trip import Transport
from tests.support.kyoto import kyoto_photos
from tests.support.plans import countries, nights
from tests.support.travel import place


async def do(chat, intent):
    """Carry out an intent, whatever words would have led to it."""
    return await chat.send(Tap(str(ButtonData(intent, len(chat.results)))))


def ids(*names):
    return tuple(place(name).id for name in names)


def within(*regions, month=None, themes=()):
    return WishChange(conditions=Conditions(regions=regions, themes=themes), month=month)


async def test_a_plan_shows_its_days_dates_weather_sights_and_legs(chat):
    milan, rome = ids("Milan", "Rome")
    asked = PlanTrip(
        days=10, start=milan, end=rome, transport=Transport.TRAIN, first_date=date(2027, 5, 3)
    )
    result = await do(chat, asked)
    assert "Milan to Rome · 10 days · May 3, 2027 · by train" in result.text
    assert all(part in result.text for part in ("May 3 · ", "°C", "Colosseum", "by train, about"))
    assert sum(nights(result.state.trip).values()) == 9
    assert "no good train" not in result.text


async def test_a_plan_owns_up_to_roads_and_to_ending_far_from_an_airport(chat):
    result = await do(chat, PlanTrip(within("JO"), days=7, transport=Transport.TRAIN))
    assert result.stops[-1] == "Wadi Rum"
    assert "Then to Aqaba for the journey home" in result.text
    assert "no good train" in result.text


async def test_a_plan_continues_from_the_first_stop_and_can_be_undone(chat):
    result = await chat.say("Cairo", "/plan 6")
    assert (result.stops[0], len(result.stops)) == ("Cairo", 6)
    assert (await chat.say("/undo")).stops == ["Cairo"]


async def test_the_buttons_steer_a_plan_within_its_days(chat):
    first = await do(chat, PlanTrip(within("IT"), days=12))
    faster = await chat.tap("Faster")
    slower = await chat.tap("Slower")
    other = await chat.tap("Another version")
    assert len(first.stops) < len(faster.stops) > len(slower.stops)
    assert set(other.stops) != set(slower.stops)
    await chat.tap("Swap a stop")
    swapped = await chat.say("2", "1")
    assert other.stops[1] not in swapped.stops
    assert (len(swapped.stops), swapped.state.trip.days) == (len(other.stops), 12)


async def test_other_days_or_transport_keep_the_plan_despite_a_later_wish(chat):
    await do(chat, PlanTrip(within("JP"), days=10))
    before = set((await chat.say("add an onsen town", "1")).stops)

    assert set((await do(chat, SetSchedule(transport=Transport.OVERLAND))).stops) >= before
    longer = set((await do(chat, SetSchedule(days=16))).stops)
    shorter = set((await do(chat, SetSchedule(days=7))).stops)

    assert before < longer > shorter and shorter & {"Kyoto", "Tokyo"}


async def test_ruling_out_flights_plans_again_where_a_leg_was_flown(chat):
    assert "by air" in (await do(chat, PlanTrip(within("AU"), days=14))).text
    result = await do(chat, SetSchedule(transport=Transport.OVERLAND))
    assert result.error is None and "by air" not in result.text


async def test_a_new_start_reorders_the_planners_stops_behind_it(chat):
    planned = (await do(chat, PlanTrip(within("IT"), days=12))).stops
    middle = planned.index("Rome")

    stops = (await chat.say("start in Rome")).stops

    assert stops[0] == "Rome" and set(stops) == set(planned)
    assert stops[1:] != planned[:middle] + planned[middle + 1 :]


async def test_a_stop_put_last_stays_the_end(chat):
    await do(chat, PlanTrip(within("PT"), days=7))
    await chat.say("we fly out of Coimbra")
    assert (await do(chat, SetSchedule(days=14))).stops[-1] == "Coimbra"


async def test_a_swap_stays_near_the_stop_even_for_a_wish_that_roams(chat):
    like = Conditions(like=place("Lauterbrunnen").id)
    await do(chat, PlanTrip(WishChange(conditions=like), through=ids("Bergen", "Flåm"), days=7))
    result = await do(chat, ReplaceStop(place("Flåm").id))
    assert {one.country_code for one in result.state.open_list.offers} == {"NO"}


async def test_a_plan_names_the_earlier_wish_that_still_steers_it(chat):
    await do(chat, Suggest(WishChange(conditions=Conditions(crowds=Crowds.QUIET))))
    assert "Fewer crowds" in (await do(chat, PlanTrip(within("IT"), days=6))).text


async def test_a_stop_in_its_rainy_season_says_so(chat):
    result = await do(chat, PlanTrip(within(month=7), through=ids("Goa"), days=5))
    assert "rainy season" in result.text
    assert "rainy season" not in (await do(chat, SetSchedule(month=1))).text


async def test_a_stop_taken_out_gives_up_its_nights_and_stays_out(chat):
    await do(chat, PlanTrip(within("ES"), days=12))
    result = await do(chat, RemoveStops(ids("Madrid")))
    assert sum(nights(result.state.trip).values()) == 11
    longer = await do(chat, SetSchedule(days=20))
    assert len(longer.stops) > len(result.stops)
    assert "Madrid" not in longer.stops


async def test_a_stop_added_to_a_plan_goes_where_it_lies_on_the_way(chat):
    await do(chat, PlanTrip(start=place("Venice").id, through=ids("Florence", "Rome"), days=14))
    result = await chat.say("Bologna")
    stops = result.stops
    assert stops.index("Bologna") < stops.index("Florence") < stops.index("Rome")
    assert "This order" not in result.text


async def test_a_new_stop_that_moves_the_others_says_so(chat):
    asked = PlanTrip(start=place("Madrid").id, through=ids("Seville", "Barcelona"), days=14)
    before = (await do(chat, asked)).stops
    result = await chat.say("Marrakesh")
    assert result.stops[:-1] != before
    assert "This order spends the least time" in result.text


async def test_a_refusal_changes_nothing_and_offers_the_nearest_request(chat):
    before = await chat.say("Tokyo")
    london, new_york = ids("London", "New York")
    refused = await do(chat, PlanTrip(days=2, start=london, end=new_york, transport=Transport.CAR))
    assert (refused.error, refused.state.trip) == (PlanErrorCode.NO_WAY_OVERLAND, before.state.trip)
    assert (await chat.tap("Allow flights")).error is PlanErrorCode.TOO_FEW_DAYS
    assert (await chat.tap("Plan ")).stops == ["London", "New York"]


async def test_a_plan_for_somewhere_else_files_the_open_trip(chat):
    await chat.say("Lisbon", "Porto")
    same = await do(chat, PlanTrip(within("PT"), days=10))
    other = await do(chat, PlanTrip(within("JP"), days=10))
    assert {"Lisbon", "Porto"} < set(same.stops)
    assert (countries(other.state.trip), other.remarks) == (
        {"JP"},
        [RemarkCode.TRIP_FILED, RemarkCode.PLANNED],
    )
    assert [one.trip for one in other.state.filed.values()] == [same.state.trip]


async def test_a_theme_out_of_season_is_pointed_out(chat):
    result = await do(chat, PlanTrip(within("JP", month=10, themes=("blossom",)), days=8))
    assert result.remarks == [RemarkCode.PLANNED, RemarkCode.PLANNED_OUT_OF_SEASON]
    assert "April" in result.text
    assert "blossom" in result.text.lower()


async def test_an_earlier_wish_shapes_a_plan_only_where_it_can_be_met(chat):
    await do(chat, Suggest(within(month=2, themes=("beaches",))))
    thailand = await do(chat, PlanTrip(within("TH"), days=10))
    assert thailand.state.wish.conditions.themes == ("beaches",)

    await chat.say("/new")
    await do(chat, Suggest(within(month=2, themes=("beaches",))))
    italy = await do(chat, PlanTrip(within("IT"), days=10))
    assert italy.remarks == [RemarkCode.PLANNED]
    assert "Rome" in nights(italy.state.trip)


async def test_a_leg_after_a_day_trip_says_that_it_starts_from_the_base(chat):
    await do(chat, PlanTrip(days=4, through=ids("Kyoto")))
    result = await chat.say("Tokyo")
    assert "Kyoto–Tokyo" in result.text
    assert "Kyoto–Nara" not in result.text


async def test_a_wish_that_nothing_in_reach_meets_is_pointed_out(chat):
    result = await do(chat, PlanTrip(within("KH", themes=("skiing",)), days=8))
    assert result.remarks == [RemarkCode.PLANNED, RemarkCode.PLANNED_BESIDE_THE_WISH]


async def test_a_stay_has_its_sights_spots_and_day_trips(chat):
    await chat.services.atlas.add_photos(kyoto_photos())
    result = await do(chat, PlanTrip(days=4, through=ids("Kyoto")))
    assert nights(result.state.trip) == {"Kyoto": 3, "Nara": 0}
    assert result.answer(Itinerary).city_stay.spots
    assert (result.state.trip.region, result.state.wish.conditions.regions) == (None, ())
    assert nights((await chat.tap("+ Osaka")).state.trip) == {"Kyoto": 3, "Nara": 0, "Osaka": 0}


async def test_travel_compares_the_ways_and_changes_nothing(chat):
    result = await do(chat, Travel(*ids("Naples", "Palermo"), Transport.TRAIN))
    assert {leg.mode for leg in result.answer(Ways).legs} == {Mode.FERRY, Mode.FLIGHT}
    assert "I know no way by train." in result.text
    assert result.state.trip.is_empty


async def test_travel_takes_what_is_left_out_from_the_trip(chat):
    assert (await chat.say("/travel")).error is ChatErrorCode.NEEDS_TWO_PLACES
    await chat.say("Lisbon", "Porto", "Madrid")
    assert len((await chat.say("/travel")).answer(TripLegs).legs) == 2
    for target, origin in (("Porto", "Lisbon"), ("Toledo", "Madrid")):
        result = await do(chat, Travel(destination=place(target).id))
        assert result.answer(Ways).legs[0].origin.name == origin


async def test_one_question_about_the_trip_leaves_the_next_about_it_too(chat):
    asked = await chat.say("10 days in Italy", "what's there to do?", "how much will it cost?")
    assert asked.answer(Declined).places == ()


async def test_a_plan_says_when_it_has_far_more_days_than_sights_but_a_stay_does_not(chat):
    spare = RemarkCode.PLANNED_WITH_DAYS_TO_SPARE
    assert spare in (await do(chat, PlanTrip(within("PY"), days=14))).remarks
    assert spare not in (await do(chat, PlanTrip(within("IT"), days=14))).remarks
    assert spare not in (await do(chat, PlanTrip(through=ids("Paris"), days=14))).remarks


async def test_a_plan_warns_of_altitude_once_where_it_climbs(chat):
    result = await do(chat, PlanTrip(within("PE"), days=7))
    assert "Cusco is about 3,400 m up" in result.text
    assert result.text.count("altitude sickness") == 1


async def test_a_plan_owns_up_to_a_drive_that_is_too_long_for_a_day(chat):
    result = await chat.say("road trip from Sydney to Cairns in ten days")
    assert "–Whitsundays. Start early, or allow a night on the way." in result.text


async def test_a_stop_in_passing_is_called_so(chat):
    result = await chat.say("5 days from Kuala Lumpur to Singapore")
    assert "Malacca · on the way" in result.text
    assert "each way" not in result.text
