import pytest

from bot.chat.intents.edits import ReplaceStop
from bot.chat.intents.wishes import Suggest, WishChange
from engine.tour.conditions import Conditions, Crowds, Warmth
from tests.support.places import gazetteer

pytestmark = pytest.mark.asyncio(loop_scope="session")


def wish(*themes, month=None, words="a wish", **conditions):
    conditions = Conditions(themes=themes, **conditions)
    return Suggest(WishChange(words=words, month=month, conditions=conditions))


async def test_it_says_what_it_understood_and_one_tap_drops_each_part(chat):
    berlin = gazetteer().require("Berlin").id
    result = await chat.do(
        wish("beaches", month=2, warmth=Warmth.WARM, crowds=Crowds.QUIET, near=berlin)
    )
    parts = ["beaches", "warm weather", "fewer crowds", "February", "near Berlin"]
    assert result.text.splitlines()[0] == "B" + " · ".join(parts)[1:]
    assert result.text.count("°C") == len(result.offers) >= 3

    for part in parts:
        result = await chat.tap(f"✕ {part}")
        assert f"✕ {part}" not in result.labels and result.offers
    assert not result.state.wish.conditions and result.state.trip.month is None


async def test_the_northern_lights_in_june_get_the_right_months_and_a_way_there(chat):
    result = await chat.do(wish("aurora", month=6))
    assert "out of season. The season is September–March." in result.text

    result = await chat.tap("December")
    assert result.state.trip.month == 12 and "out of season" not in result.text


async def test_an_empty_list_names_its_cause_and_offers_to_lift_it_first(chat):
    result = await chat.do(wish("skiing", regions=("EG",)))
    assert "rules out the rest: Egypt" in result.text and result.labels[0] == "✕ Egypt"
    assert len((await chat.tap("✕ Egypt")).offers) == 5


async def test_a_poor_lot_is_called_so(chat):
    result = await chat.do(wish(month=1, warmth=Warmth.HOT, regions=("europe",)))
    assert "These come closest" in result.text


async def test_more_offers_never_repeat_and_come_to_an_end(chat):
    seen = (result := await chat.do(wish(regions=("patagonia",)))).offers
    while "Other places" in result.labels:
        seen += (result := await chat.tap("Other places", on=result)).offers
    assert len(seen) == len(set(seen)) > 10


async def test_more_offers_and_follow_ups_for_a_swap_still_swap(chat):
    await chat.say("Rome", "Florence", "Venice")
    await chat.do(ReplaceStop(gazetteer().require("Florence").id))
    await chat.tap("Other places")
    offered = await chat.do(wish("wine", words=""))
    assert "instead of Florence" in offered.text
    assert (await chat.say("1")).stops == ["Rome", offered.offers[0], "Venice"]


async def test_a_described_scene_outweighs_the_fame_of_its_setting(chat):
    assert set((await chat.say("blue domes in the desert")).offers[:2]) <= {
        "Samarkand",
        "Khiva",
        "Bukhara",
        "Yazd",
    }
    assert "Samarkand" in (await chat.tap("Plan a whole trip")).stops
