"""Home, language, weights, and the places that are never suggested."""

from dataclasses import replace
from typing import Any

from bot.chat.act.offers import offer_again, rank_offers
from bot.chat.act.turn import Turn, act
from bot.chat.answers.preferences import ExclusionList, HomeTown, LanguageMenu, WeightsPanel
from bot.chat.answers.remarks import RemarkCode
from bot.chat.errors import ChatErrorCode
from bot.chat.intents import preferences as intents
from bot.chat.intents.edits import ReplaceStop
from bot.chat.intents.preferences import Exclusion
from engine.errors import UserError
from engine.tour.weights import PRESETS, PotentialWeights
from storage.chats.state import Excluded, ListKind

MAX_EXCLUDED = 500


@act.register
async def _exclude(intent: intents.Exclude, turn: Turn) -> None:
    held = _excluded(turn, intent.why)
    places, regions = turn.places(intent.places), turn.regions(intent.regions)
    if not (places or regions):
        await _show_excluded(turn, intent.why)
        return
    held = Excluded(
        tuple(dict.fromkeys([*held.places, *places])),
        tuple(dict.fromkeys([*held.regions, *(region.key for region in regions)])),
    )
    if len(held.places) > MAX_EXCLUDED:
        raise UserError(ChatErrorCode.TOO_MANY_EXCLUDED, limit=MAX_EXCLUDED)
    _prefer(turn, **{intent.why.value: held})
    code = RemarkCode.AVOIDING if intent.why is Exclusion.AVOIDED else RemarkCode.SEEN
    turn.remark(code, places=(*places, *regions))
    planned = [stop.place for stop in turn.trip.stops if stop.place in places and not stop.chosen]
    await (act(ReplaceStop(planned[0].id), turn) if planned else offer_again(turn))


@act.register
async def _readmit(intent: intents.Readmit, turn: Turn) -> None:
    held = _excluded(turn, intent.why)
    if named := (*turn.places(intent.places), *turn.regions(intent.regions)):
        held = Excluded(
            tuple(place for place in held.places if place.id not in intent.places),
            tuple(key for key in held.regions if key not in intent.regions),
        )
        turn.remark(RemarkCode.READMITTED, places=named)
    else:
        held = Excluded()
        turn.remark(RemarkCode.LIST_CLEARED)
    _prefer(turn, **{intent.why.value: held})
    await (_show_excluded(turn, intent.why) if turn.on_panel else offer_again(turn))


@act.register
async def _show_home(_intent: intents.ShowHome, turn: Turn) -> None:
    await turn.tell(HomeTown(turn.state.preferences.home))


@act.register
async def _set_home(intent: intents.SetHome, turn: Turn) -> None:
    home = None if intent.place is None else turn.place(intent.place)
    _prefer(turn, home=home)
    turn.remark(RemarkCode.HOME_SET if home else RemarkCode.HOME_FORGOTTEN, place=home)
    await offer_again(turn)


@act.register
async def _set_weights(intent: intents.SetWeights, turn: Turn) -> None:
    weights = turn.state.preferences.weights
    await _show_weights(
        turn, weights.with_shares(dict(intent.shares)) if intent.shares else weights
    )


@act.register
async def _nudge(intent: intents.NudgeWeight, turn: Turn) -> None:
    weights = turn.state.preferences.weights
    await _show_weights(turn, weights.nudged(intent.name, intent.points / 100))


@act.register
async def _use_preset(intent: intents.UsePreset, turn: Turn) -> None:
    await _show_weights(turn, PRESETS[intent.name])


@act.register
async def _show_languages(_intent: intents.ShowLanguages, turn: Turn) -> None:
    await turn.tell(LanguageMenu(turn.state.preferences.language))


@act.register
async def _set_language(intent: intents.SetLanguage, turn: Turn) -> None:
    _prefer(turn, language=intent.language)
    turn.remember(written_language=None)
    turn.remark(RemarkCode.LANGUAGE_SET)


@act.register
async def _set_units(intent: intents.SetUnits, turn: Turn) -> None:
    _prefer(turn, units=intent.units)
    turn.remark(RemarkCode.UNITS_SET, units=intent.units)


def _prefer(turn: Turn, **changes: Any) -> None:
    turn.change(preferences=replace(turn.state.preferences, **changes))


def _excluded(turn: Turn, why: Exclusion) -> Excluded:
    preferences = turn.state.preferences
    return preferences.avoided if why is Exclusion.AVOIDED else preferences.seen


async def _show_excluded(turn: Turn, why: Exclusion) -> None:
    held = _excluded(turn, why)
    await turn.tell(ExclusionList(why, held.places, turn.regions(held.regions)))


async def _show_weights(turn: Turn, weights: PotentialWeights) -> None:
    """Show the bars with the places that they rank first, so that each tap visibly counts."""
    _prefer(turn, weights=weights)
    if turn.state.open_list.kind is ListKind.OFFERS or turn.state.wish or turn.trip.stops:
        await rank_offers(turn)
    else:
        turn.open_list(())
    await turn.tell(WeightsPanel(weights, turn.state.open_list.offers))
