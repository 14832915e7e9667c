import random

import pytest

from bot.chat.answers.remarks import RemarkCode
from bot.chat.answers.trips import Itinerary, StopEditor, TripEditor
from bot.chat.errors import ChatErrorCode
from bot.chat.events import Tap
from bot.chat.intents.edits import AddStops
from bot.chat.replies import TAPPED
from bot.terminal.text import reply_text
from engine.places import Place
from engine.trips.trip import Trip
from storage.chats.state import ChatState

pytestmark = pytest.mark.asyncio(loop_scope="session")

IBERIA = ["Lisbon", "Porto", "Madrid"]


def held(result):
    state = result.state
    return state.trip, state.wish, state.preferences, state.filed


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        ("/remove Porto", ["Lisbon", "Madrid"]),
        ("/remove 1", ["Porto", "Madrid"]),
        ("/move Madrid 1", ["Madrid", "Lisbon", "Porto"]),
        ("Seville, Toledo", [*IBERIA, "Seville", "Toledo"]),
        ("Lisbon", [*IBERIA, "Lisbon"]),
    ],
)
async def test_an_edit_by_command_can_be_undone_and_redone(chat, text, stops):
    edited = await chat.say(*IBERIA, text)

    assert edited.stops == stops and edited.answer(Itinerary).trip == edited.state.trip
    assert (await chat.say("/undo")).stops == IBERIA
    assert (await chat.say("/redo")).stops == stops


@pytest.mark.parametrize(
    ("taps", "stops"),
    [
        (["2. Porto", "Earlier"], ["Porto", "Lisbon", "Madrid"]),
        (["1. Lisbon", "Later", "Later"], ["Porto", "Madrid", "Lisbon"]),
        (["2. Porto", "Remove"], ["Lisbon", "Madrid"]),
        (["Reverse"], IBERIA[::-1]),
        (["Return to the start"], [*IBERIA, "Lisbon"]),
        (["Return to the start", "One way"], IBERIA),
        (["Reverse", "Undo"], IBERIA),
    ],
)
async def test_an_edit_by_button_redraws_the_editor_in_place(chat, taps, stops):
    await chat.say(*IBERIA, "/edit")

    for words in taps:
        result = await chat.tap(words)

    assert result.stops == stops
    assert isinstance(result.answers[-1], TripEditor | StopEditor)
    notice, panel = result.outbox.sent
    assert panel.slot == TAPPED and notice.text not in reply_text(panel)


async def test_nights_are_set_by_button(chat):
    await chat.say(*IBERIA, "/edit Porto")

    for words in ("+ Night", "+ Night", "+ Night", "− Night"):
        result = await chat.tap(words)

    assert result.state.trip.stops[1].nights == 2


async def test_the_best_order_takes_out_a_zigzag(chat):
    await chat.say("Lisbon, Barcelona, Madrid, Nice", "/edit")

    assert (await chat.tap("Best order")).stops == ["Lisbon", "Madrid", "Barcelona", "Nice"]
    assert RemarkCode.ORDER_IS_BEST in (await chat.tap("Best order")).remarks


@pytest.mark.parametrize(("words", "kept"), [("Swap", []), ("Insert before", ["Porto"])])
async def test_swapping_and_inserting_offer_places_for_that_position(chat, words, kept):
    await chat.say(*IBERIA, "/edit Porto")
    offered = (await chat.tap(words)).offers

    assert (await chat.say("2")).stops == ["Lisbon", offered[1], *kept, "Madrid"]


async def test_an_insertion_offers_places_on_the_way_and_then_others(chat):
    await chat.say("Tokyo", "Kyoto", "/edit Kyoto")

    offered = (await chat.tap("Insert before")).offers

    assert "Hakone" in offered and not {"Nikko", "Kamakura", "Osaka"} & set(offered)
    assert not set(offered) & set((await chat.tap("Other places")).offers)


async def test_a_place_asked_for_between_two_stops_goes_between_them(chat):
    offered = (await chat.say(*IBERIA, "what is there to see between Lisbon and Porto?")).offers

    assert "Coimbra" in offered and not {"Sintra", "Braga"} & set(offered)
    assert (await chat.say("2")).stops == ["Lisbon", offered[1], "Porto", "Madrid"]
    assert "Toledo" in (await chat.say("/next")).offers


async def test_a_plan_after_a_search_along_a_way_runs_from_end_to_end(chat):
    offered = (await chat.say("what's between Lisbon and Porto?")).offers

    stops = (await chat.say("1", "/plan 7 days")).stops

    assert (stops[0], stops[-1]) == ("Lisbon", "Porto") and offered[0] in stops


async def test_a_new_centre_ends_the_search_along_a_way(chat):
    offered = (await chat.say("what's between Lisbon and Porto?", "only near Seville")).offers

    assert "Córdoba" in offered


async def test_undo_covers_wishes_and_preferences_too(chat):
    steps = [
        await chat.say(text)
        for text in ("Lisbon", "castles", "/avoid Spain", "/weights famous", "/new")
    ]

    for earlier in steps[-2::-1]:
        assert held(await chat.say("/undo")) == held(earlier)
    assert (await chat.say("/undo", "/undo")).error is ChatErrorCode.NOTHING_TO_UNDO


async def test_an_undo_button_takes_back_only_its_own_change(chat):
    first = await chat.say("Lisbon")
    await chat.say("Porto")

    late = await chat.tap("Undo", on=first)

    assert late.remarks == [RemarkCode.OLD_BUTTON] and late.stops == ["Lisbon", "Porto"]


async def test_an_add_button_outlives_other_changes_and_never_makes_a_round_trip(chat):
    spots = await chat.say("/obscure kyoto")
    await chat.say("Berlin")
    assert (await chat.tap("Add Kyoto", on=spots)).stops == ["Berlin", "Kyoto"]

    await chat.say("/move Kyoto 1", "Paris")
    again = await chat.tap("Add Kyoto", on=spots)
    assert again.stops == ["Kyoto", "Berlin", "Paris"] and isinstance(again.intent, AddStops)


async def test_adding_a_place_that_has_since_been_avoided_draws_a_remark(chat):
    offers = await chat.say("castles")
    await chat.say(f"/avoid {offers.state.open_list.offers[0].label}")

    assert RemarkCode.ADDED_THOUGH_AVOIDED in (await chat.tap("1. ", on=offers)).remarks


async def test_a_trip_opens_though_its_town_has_left_the_gazetteer(chat):
    gone = Place(2**40, "Lost Town", "Portugal", "PT", 39.0, -8.0)
    state = ChatState(revision=1, trip_id=1, trip=Trip().append([gone]))
    await chat.bot.chats.save(chat.key, state, "earlier")

    assert (await chat.say("Porto", "/route")).stops == ["Lost Town", "Porto"]
    assert (await chat.say("/remove 1")).stops == ["Porto"]


@pytest.mark.parametrize("data", ["choose:1798900000000:2643743", "say:/next", "", "#7", "#²"])
async def test_a_button_of_an_older_release_says_that_it_is_old(chat, data):
    result = await chat.send(Tap(data))

    assert result.remarks == [RemarkCode.OLD_BUTTON] and result.stops == []


@pytest.mark.parametrize("seed", range(3))
async def test_any_button_works_and_pressing_it_again_changes_nothing(chat, seed):
    rng = random.Random(seed)
    await chat.say(*IBERIA, "/edit")

    for _ in range(25):
        recent = [one.data for result in chat.results[-3:] for one in result.outbox.buttons]
        tap = Tap(
            rng.choice([data for data in recent if data] or [chat.results[0].button("Edit").data])
        )
        once = await chat.send(tap)

        assert held(await chat.send(tap)) == held(once)
        assert all(len((one.data or "").encode()) <= 64 for one in once.outbox.buttons)
        chat.results.pop()
