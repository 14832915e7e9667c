"""Stringing spots into a walk."""

from datetime import date

from bot.chat.act.spots import recall
from bot.chat.act.turn import Turn, act
from bot.chat.answers.spots import WalkPlan
from bot.chat.errors import ChatErrorCode
from bot.chat.intents.spots import FindSpots, Walk
from bot.chat.language import locale_of
from engine.errors import UserError
from engine.places import Place
from engine.trips.dates import arrival_dates


@act.register
async def _walk(intent: Walk, turn: Turn) -> None:
    list_id = intent.spot_list
    if list_id is None and intent.place is None:
        list_id = turn.state.open_list.spot_list
    listed = None if list_id is None else (await recall(turn, list_id)).report
    city = listed.city if listed else _city(intent, turn)
    saved = [spot for spot in turn.trip.saved_spots if spot.stop_among([city])]
    if not (listed or saved) and await turn.services.harvest.needs_spots(city, [], None):
        await act(FindSpots(city.id), turn)  # it fetches the photos, and its list offers the walk
        return
    walk = await turn.services.spots.walk(
        city,
        saved,
        listed,
        day=_day(city, turn),
        language=locale_of(turn.event, turn.state).language,
    )
    turn.speak_of(city)
    turn.close_list()  # the walk numbers its spots afresh
    await turn.tell(WalkPlan(walk))


def _city(intent: Walk, turn: Turn) -> Place:
    """Take the place named, or else the one last spoken of, or the last stop."""
    if intent.place is not None:
        return turn.place(intent.place)
    if city := turn.state.subject or next(reversed(turn.trip.places), None):
        return city
    raise UserError(ChatErrorCode.NO_CITY_FOR_SPOTS)


def _day(city: Place, turn: Turn) -> date | None:
    """Return a day of the trip, so that the sunset is not that of another season."""
    trip, today = turn.trip, date.today()  # noqa: DTZ011 - any zone gives the year
    if (position := trip.position_of(city.id)) is None:
        return None
    if trip.first_date or not trip.month or trip.month == today.month:
        return arrival_dates(trip)[position] or trip.first_date
    return date(today.year + (trip.month < today.month), trip.month, 15)
