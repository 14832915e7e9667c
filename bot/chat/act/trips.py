"""Keeping several trips, and handing one on."""

from bot.chat.act.itinerary import journeys_of, require_trip, show_itinerary
from bot.chat.act.turn import Turn, act
from bot.chat.answers.remarks import RemarkCode
from bot.chat.answers.trips import ShareLink, TripExport, TripList, TripMenu
from bot.chat.errors import ChatErrorCode
from bot.chat.intents import trips
from engine.errors import UserError
from engine.trips.trip import Trip
from storage.chats.shared_trips import load_shared_trip, share_trip
from storage.chats.state import FiledTrip
from storage.chats.wish import Wish

MAX_TRIPS = 20


@act.register
async def _new(_intent: trips.NewTrip, turn: Turn) -> None:
    start_trip(turn, Trip())
    turn.remark(RemarkCode.FRESH_TRIP)


@act.register
async def _list(_intent: trips.ListTrips, turn: Turn) -> None:
    state = turn.state
    listed = [] if turn.trip.is_empty else [(state.trip_id, turn.trip)]
    listed += [(trip_id, state.filed[trip_id].trip) for trip_id in sorted(state.filed)[::-1]]
    turn.open_list(trips.OpenTrip(trip_id) for trip_id, _ in listed)
    await turn.tell(TripList(tuple(listed), state.trip_id))


@act.register
async def _manage(intent: trips.ManageTrip, turn: Turn) -> None:
    trip_id, held = _find(turn, intent.trip)
    await turn.tell(TripMenu(trip_id, held.trip))


@act.register
async def _open(intent: trips.OpenTrip, turn: Turn) -> None:
    trip_id, held = _find(turn, intent.trip)
    if trip_id != turn.state.trip_id:
        filed = _without(_with_open_trip_filed(turn), trip_id)
        turn.change(trip_id=trip_id, trip=held.trip, wish=held.wish, filed=filed)
        turn.remark(RemarkCode.TRIP_OPENED)
    require_trip(turn)
    await show_itinerary(turn)


@act.register
async def _rename(intent: trips.RenameTrip, turn: Turn) -> None:
    trip_id, held = _find(turn, intent.trip)
    if not intent.name.strip():
        turn.remember(naming=trip_id)
        turn.remark(RemarkCode.ASK_FOR_NAME, trip=held.trip)
        return
    renamed = held.trip.renamed(intent.name)
    if trip_id == turn.state.trip_id:
        turn.change(trip=renamed)
    else:
        turn.change(filed=turn.state.filed | {trip_id: FiledTrip(renamed, held.wish)})
    turn.remark(RemarkCode.TRIP_RENAMED, trip=renamed)
    await act(trips.ListTrips(), turn)


@act.register
async def _delete(intent: trips.DeleteTrip, turn: Turn) -> None:
    trip_id, held = _find(turn, intent.trip)
    if trip_id == turn.state.trip_id:
        turn.change(trip_id=_new_id(turn), trip=Trip(), wish=Wish())
    else:
        turn.change(filed=_without(turn.state.filed, trip_id))
    turn.remark(RemarkCode.TRIP_DELETED, trip=held.trip)
    await act(trips.ListTrips(), turn)


@act.register
async def _export(_intent: trips.ExportTrip, turn: Turn) -> None:
    await turn.tell(TripExport(require_trip(turn), *await journeys_of(turn)))


@act.register
async def _share(_intent: trips.ShareTrip, turn: Turn) -> None:
    await turn.tell(ShareLink(await share_trip(turn.chats, turn.event.chat, require_trip(turn))))


@act.register
async def _copy(intent: trips.CopySharedTrip, turn: Turn) -> None:
    if (trip := await load_shared_trip(turn.chats, intent.token)) is None:
        raise UserError(ChatErrorCode.LINK_EXPIRED)
    if trip != turn.trip:
        start_trip(turn, trip)
    turn.remark(RemarkCode.TRIP_COPIED)
    await show_itinerary(turn)


def start_trip(turn: Turn, trip: Trip) -> None:
    """Open another trip, with no wish, filing the open one if there is anything in it."""
    if len(filed := _with_open_trip_filed(turn)) >= MAX_TRIPS:
        raise UserError(ChatErrorCode.TOO_MANY_TRIPS, limit=MAX_TRIPS)
    if not turn.trip.is_empty:
        turn.remark(RemarkCode.TRIP_FILED, trip=turn.trip)
    if (turn.trip, turn.state.wish) != (trip, Wish()):
        turn.change(trip_id=_new_id(turn), trip=trip, wish=Wish(), filed=filed)
    turn.remember(subject=None, gallery=None)
    turn.close_list()


def _find(turn: Turn, trip_id: int) -> tuple[int, FiledTrip]:
    state = turn.state
    if trip_id in {0, state.trip_id}:
        return state.trip_id, FiledTrip(state.trip, state.wish)
    if trip_id not in state.filed:
        raise UserError(ChatErrorCode.NO_SUCH_TRIP)
    return trip_id, state.filed[trip_id]


def _with_open_trip_filed(turn: Turn) -> dict[int, FiledTrip]:
    state = turn.state
    if state.trip.is_empty:
        return state.filed
    return state.filed | {state.trip_id: FiledTrip(state.trip, state.wish)}


def _without(filed: dict[int, FiledTrip], trip_id: int) -> dict[int, FiledTrip]:
    return {other: held for other, held in filed.items() if other != trip_id}


def _new_id(turn: Turn) -> int:
    """Return the next revision, which no earlier trip can have had."""
    return turn.state.revision + 1
