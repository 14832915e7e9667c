import pytest

from bot.chat.answers.preferences import ExclusionList, WeightsPanel
from bot.chat.commands import COMMANDS
from bot.chat.events import Event, Text
from bot.chat.replies import TAPPED
from bot.terminal.session import CollectingOutbox
from bot.terminal.text import reply_text
from engine.geography import distance_km
from engine.tour.weights import PRESETS

pytestmark = pytest.mark.asyncio(loop_scope="session")


def avoided(result):
    held = result.state.preferences.avoided
    return [*(place.name for place in held.places), *held.regions]


def countries(result):
    return {place.country_code for place in result.state.open_list.offers}


@pytest.mark.parametrize("typed", ["0.1 0.1 0.6 0.2", "10 10 60 20", "0,1 0,1 0,6 0,2"])
async def test_weights_are_kept_as_typed(chat, typed):
    result = await chat.say(f"/weights {typed}")

    assert list(result.state.preferences.weights) == pytest.approx([0.1, 0.1, 0.6, 0.2])
    assert "██████░░░░  60% Nearby" in result.text


async def test_the_papers_own_tour(chat):
    offers = await chat.say("/region silk road", "Aleppo", "/weights 0.1 0.1 0.6 0.2", "/next")

    assert offers.offers[0] in {"Palmyra", "Damascus"}


async def test_the_panel_ranks_afresh_in_place_and_its_controls_stay_put(chat):
    far = await chat.say("Lisbon", "temples", "/weights 1 0 0 0")

    for _ in range(10):
        near = await chat.tap("+ Nearby")

    assert near.answer(WeightsPanel).weights.proximity == pytest.approx(1)
    assert near.offers != far.offers and near.outbox.sent[-1].slot == TAPPED
    assert near.labels[:8] == far.labels[:8] and len(near.text) == len(far.text)
    assert (await chat.say("1")).stops[-1] == near.offers[0]


async def test_an_older_panel_answers_below_so_that_a_number_means_the_latest_list(chat):
    panel = await chat.say("castles", "/weights")
    await chat.say("/next")

    famous = await chat.tap("Famous", on=panel)

    assert famous.state.preferences.weights == PRESETS["famous"]
    assert famous.outbox.sent[-1].slot is None
    assert (await chat.say("1")).stops == famous.offers[:1]


async def test_a_region_holds_for_every_wish_until_it_is_lifted(chat):
    assert countries(await chat.say("/region Italy", "castles")) == {"IT"}
    assert countries(await chat.say("beaches")) == {"IT"}
    assert countries(await chat.say("/region world")) != {"IT"}


async def test_what_is_avoided_is_not_offered_until_it_is_let_back(chat):
    first = (await chat.say("temples")).state.open_list.offers[0]

    assert first.name not in (await chat.say(f"/avoid {first.label}")).offers
    assert "JP" not in countries(await chat.say("/avoid China, Japan"))
    await chat.say("/avoid")
    lifted = await chat.tap("✕ China")
    assert avoided(lifted) == [first.name, "JP"] and len(lifted.answer(ExclusionList).regions) == 1
    assert first.name in (await chat.say("/avoid none", "/next")).offers


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/avoid Paris, France"], ["Paris"]),
        (["/avoid Asia"], ["asia"]),
        (["castles", "/avoid Springfield", "1"], ["Springfield"]),
        (["/avoid Paris, Springfield, Rome", "2"], ["Paris", "Springfield", "Rome"]),
    ],
)
async def test_avoid_takes_whatever_was_named(chat, messages, expected):
    result = await chat.say(*messages)

    assert avoided(result) == expected and result.stops == []


async def test_home_and_seen_places_are_remembered_across_trips_and_not_offered(chat):
    best, second, *_ = (await chat.say("/region Italy")).offers

    result = await chat.say(f"/home {best}", f"/been {second}", "/new", "/region Italy")

    assert result.state.preferences.home.name == best
    assert len(result.offers) == 5 and not {best, second} & set(result.offers)


@pytest.mark.parametrize("name", COMMANDS)
async def test_every_command_shows_a_way_on_even_in_an_empty_chat(chat, name):
    assert (await chat.say(f"/{name}")).labels


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/weights -1 1 1 1", "negative"),
        ("/weights 0 0 0 0", "zero"),
        ("/wieghts", "/weights"),
        ("/plan 500", "30"),
        ("/avoid Qqqzzzxx", "Qqqzzzxx"),
        ("/region Narnia", "Narnia"),
        ("/remove Rome", "Rome"),
        ("9", "5"),
        ("word " * 400, "characters"),
    ],
)
async def test_text_that_cannot_be_used_names_the_cause_and_changes_nothing(chat, text, cause):
    before = await chat.say("Lisbon", "/next")

    refused = await chat.say(text)

    assert refused.error and cause in refused.text and refused.labels
    assert refused.state == before.state


async def test_a_theme_for_the_next_stop_is_found_close_by_unless_nearness_is_turned_down(chat):
    near = await chat.say("Zagreb", "beaches")
    far = await chat.say("/weights lookalike")

    def farthest_km(result):
        start, offers = result.state.trip.places[0], result.state.open_list.offers
        return max(distance_km(start.lat, start.lon, one.lat, one.lon) for one in offers)

    assert farthest_km(near) < 700 < farthest_km(far)


async def test_a_message_that_comes_again_with_nothing_to_show_is_answered_in_words(chat):
    event = Event(id="test:twice", chat=chat.key, action=Text("/home Oslo"))
    for expected in ("Oslo", "done already"):
        await chat.bot.conversation.handle(event, outbox := CollectingOutbox())
        assert expected in reply_text(outbox.sent[-1])


async def test_having_seen_a_planned_stop_offers_others_in_its_place(chat):
    planned = (await chat.say("10 days in Japan")).state.trip.places

    result = await chat.say(f"I have already been to {planned[1].name}")

    assert result.state.trip.places == planned
    assert result.state.preferences.seen.places == (planned[1],)
    assert result.state.open_list.beside == planned[1]


async def test_a_wish_for_where_and_with_whom_outlasts_the_next(chat):
    await chat.say("Thailand with kids")

    assert countries(await chat.say("any islands?")) == {"TH"}
