"""Reading any event: a text, a caption, a tap or a location."""

from dataclasses import replace
from datetime import date

from bot.chat.events import Action, Location, Photos, Tap, Text, Unsupported
from bot.chat.intents.base import Kind
from bot.chat.intents.codec import ButtonData, decode
from bot.chat.intents.dialogue import OldButton
from bot.chat.intents.spots import SpotsNear
from bot.chat.intents.trips import RenameTrip
from bot.chat.intents.wishes import Suggest
from bot.chat.understand.commands import split_command
from bot.chat.understand.reader import Reader
from bot.chat.understand.situation import Reading, Situation
from engine.errors import UserError
from engine.languages import Units
from storage.chats.state import ChatState


def read_action(
    action: Action, state: ChatState, language: str, units: Units, reader: Reader
) -> Reading:
    """Return what an action means in a chat that is being answered in this language and units."""
    match action:
        case Tap(data):
            return Reading(button.intent if (button := ButtonData.parse(data)) else OldButton())
        case Location(lat, lon):
            return Reading(SpotsNear(lat, lon))
        case Text(text) if state.naming and not split_command(text):
            return Reading(RenameTrip(state.naming, text))
        case Text(text):
            return reader.read(text, _situation(state, language, units))
        case Photos(_, caption):
            return _read_caption(caption, _situation(state, language, units), reader)
        case Unsupported(why):
            raise UserError(why)


def _read_caption(caption: str, situation: Situation, reader: Reader) -> Reading:
    """Let a caption refine its photo or plan from it. Whatever else it says, the photo counts."""
    try:
        reading = reader.read(caption, replace(situation, is_caption=True)) if caption else None
    except UserError:
        reading = None
    if reading and reading.intent.kind in {Kind.SUGGEST, Kind.PLAN}:
        return reading
    return Reading(Suggest(), reading.language if reading else None)


def _situation(state: ChatState, language: str, units: Units) -> Situation:
    return Situation(
        language=language,
        today=date.today(),  # noqa: DTZ011 - a traveller's zone is unknown
        units=units,
        trip=state.trip,
        offers=state.open_list.offers,
        choices=tuple(decode(choice) or OldButton() for choice in state.open_list.choices),
        last_question=decode(state.last_question),
        subject=state.subject,
        home=state.preferences.home,
        has_wish=bool(state.wish),
        wished=state.wish.conditions,
        filed_trips=tuple((one, state.filed[one].trip) for one in sorted(state.filed)[::-1]),
    )
