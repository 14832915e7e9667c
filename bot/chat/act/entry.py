"""The way into acting: guards against repeats, then the intent's handler."""

from bot.chat.act.itinerary import show_itinerary
from bot.chat.act.offers import repeat_offers
from bot.chat.act.turn import Turn, act
from bot.chat.act.waiting import with_model
from bot.chat.act.wishes import adopt_photos
from bot.chat.answers.remarks import RemarkCode
from bot.chat.answers.spots import SpotRanking
from bot.chat.events import Photos
from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.codec import encode
from bot.chat.intents.dialogue import Clarify, OldButton
from storage.chats.spot_lists import load_spot_list
from storage.chats.state import ListKind

_QUESTIONS = frozenset({Kind.ABOUT, Kind.WHEN, Kind.TRAVEL, Kind.SPOTS, Kind.SHOW, Kind.DECLINE})


async def carry_out(intent: Intent, turn: Turn, written_language: str | None) -> None:
    """Act on an event's intent. Photos become the wish first, so that a caption refines them."""
    turn.remember(naming=None, written_language=written_language)
    if intent.kind is not Kind.HELP and not isinstance(intent, Clarify):  # neither moves on
        turn.remember(last_question=encode(intent) if intent.kind in _QUESTIONS else "")
    if turn.button and str(turn.button) == turn.state.last_tap:
        await turn.toast(RemarkCode.ALREADY_DONE)
    elif isinstance(photos := turn.event.action, Photos):

        async def with_photos() -> None:
            await adopt_photos(turn, photos)
            await act(intent, turn)

        await with_model(turn, with_photos)
    else:
        await act(intent, turn)


async def show_current(turn: Turn) -> None:
    """Show where things stand after an event that was applied, but maybe not answered."""
    shown = turn.state.open_list
    if shown.spot_list and (
        spots := await load_spot_list(turn.chats, turn.event.chat, shown.spot_list)
    ):
        await turn.tell(SpotRanking(shown.spot_list, spots.report))
    elif shown.kind is ListKind.OFFERS:
        await repeat_offers(turn, without=shown.earlier)
    elif turn.trip.stops:
        await show_itinerary(turn)
    else:
        turn.remark(RemarkCode.ALREADY_DONE)


@act.register
async def _old_button(_intent: OldButton, turn: Turn) -> None:
    await turn.toast(RemarkCode.OLD_BUTTON)
