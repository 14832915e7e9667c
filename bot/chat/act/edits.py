"""Editing the open trip. The edits themselves are the ``Trip``'s."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.chat.act import albums
from bot.chat.act.itinerary import require_trip, show_editor, show_itinerary
from bot.chat.act.offers import offer, offer_again
from bot.chat.act.plans import replan
from bot.chat.act.turn import Turn, act
from bot.chat.act.wishes import drop_condition
from bot.chat.answers.remarks import RemarkCode
from bot.chat.intents import edits
from bot.chat.intents.questions import ShowTrip
from bot.chat.intents.wishes import DropCondition
from engine.places import Place
from engine.tour.conditions import Conditions
from engine.trips.trip import Pace, Trip


@act.register
async def _show_trip(_intent: ShowTrip, turn: Turn) -> None:
    require_trip(turn)
    await show_itinerary(turn)


@act.register
async def _show_editor(intent: edits.ShowEditor, turn: Turn) -> None:
    require_trip(turn)
    await show_editor(turn, intent.place)


@act.register
async def _add(intent: edits.AddStops, turn: Turn) -> None:
    named = turn.places(intent.places)
    if intent.month:
        turn.change(trip=turn.trip.in_month(intent.month))
    new = _not_yet_stops(turn, named)
    # Naming the first stop again is a way home, but pressing its old button is not.
    first, *later = (*turn.trip.places, *named)
    if not turn.button and len(set(later)) > 1 and later[-1] == first:
        turn.remark(RemarkCode.RETURNS, place=named[-1])
        await _apply(turn, turn.trip.append(new).with_return(returns=True))
        return
    if not new:
        await turn.toast(RemarkCode.ALREADY_A_STOP, places=named)
        return
    trip = turn.trip.append(new)
    if trip.is_planned and not turn.trip.is_stay:  # its order was never the traveller's own
        ordered = await asyncio.to_thread(
            turn.services.plans.best_order, replace(trip, fixed_start=True)
        )
        trip = replace(ordered, fixed_start=trip.fixed_start)
    moves_others = tuple(place for place in trip.places if place not in new) != turn.trip.places
    await _change(turn, trip)
    _remark_on_new(turn, new)
    if moves_others:
        turn.remark(RemarkCode.REORDERED)
    if len(new) == 1:
        await show_itinerary(turn, new[0], await albums.send_albums(turn, new[0]))
    else:
        await show_itinerary(turn)


@act.register
async def _insert(intent: edits.InsertStops, turn: Turn) -> None:
    places = turn.places(dict.fromkeys(intent.places))
    new = _not_yet_stops(turn, places)
    trip = turn.trip.insert(new, intent.position)
    for offset, place in enumerate(places):
        trip = trip.move(place, intent.position + offset)
    _remark_on_new(turn, new)
    if turn.state.wish.conditions.towards:  # that gap is filled, and the trip goes on
        drop_condition(turn, DropCondition("near"))
    await _apply(turn, await _with_ends_among(turn, trip, places))


@act.register
async def _remove(intent: edits.RemoveStops, turn: Turn) -> None:
    places = turn.places(intent.places)
    turn.remark(RemarkCode.REMOVED, places=places)
    await _apply(turn, turn.trip.remove(places))


@act.register
async def _replace(intent: edits.ReplaceStop, turn: Turn) -> None:
    old = turn.place(intent.old)
    if intent.new is None:
        turn.speak_of(old)
        await offer(turn, beside=old, choose=lambda new: edits.ReplaceStop(old.id, new.id))
        return
    new = turn.place(intent.new)
    turn.remark(RemarkCode.REPLACED, old=old, new=new)
    turn.speak_of(new)
    await _apply(turn, turn.trip.replace_stop(old, new))


@act.register
async def _choose_insertion(intent: edits.ChooseInsertion, turn: Turn) -> None:
    position = require_trip(turn).position_of(intent.before) or 0
    beside = turn.trip.places[position - 1] if position else turn.place(intent.before)
    await offer(turn, beside=beside, choose=lambda new: edits.InsertStops((new.id,), position))


@act.register
async def _move(intent: edits.MoveStop, turn: Turn) -> None:
    place = turn.place(intent.place)
    trip = await _with_ends_among(turn, turn.trip.move(place, intent.position), (place,))
    turn.remark(RemarkCode.MOVED, place=place, number=trip.places.index(place) + 1)
    await _apply(turn, trip, place)


@act.register
async def _edit_in_turn(intent: edits.EditInTurn, turn: Turn) -> None:
    for edit in intent.edits:
        await act(edit, turn)


@act.register
async def _reverse(_intent: edits.ReverseTrip, turn: Turn) -> None:
    turn.remark(RemarkCode.REVERSED)
    await _apply(turn, turn.trip.reverse())


@act.register
async def _optimise(_intent: edits.OptimiseOrder, turn: Turn) -> None:
    trip = await asyncio.to_thread(turn.services.plans.best_order, require_trip(turn))
    is_same = trip.places == turn.trip.places
    turn.remark(RemarkCode.ORDER_IS_BEST if is_same else RemarkCode.REORDERED)
    await _apply(turn, trip)


@act.register
async def _set_return(intent: edits.SetReturn, turn: Turn) -> None:
    trip = turn.trip.with_return(returns=intent.returns)
    if trip.returns:
        turn.remark(RemarkCode.RETURNS, place=trip.places[0])
    else:
        turn.remark(RemarkCode.ONE_WAY)
    await _apply(turn, trip)


@act.register
async def _set_nights(intent: edits.SetNights, turn: Turn) -> None:
    place, nights = turn.place(intent.place), intent.nights
    if intent.relative:
        nights += sum(stop.nights or 0 for stop in turn.trip.stops if stop.place == place)
    turn.remark(RemarkCode.NIGHTS_SET, place=place, count=nights)
    turn.speak_of(place)
    await _apply(turn, turn.trip.with_nights(place, nights), place)


@act.register
async def _set_schedule(intent: edits.SetSchedule, turn: Turn) -> None:
    given = {"days": intent.days, "transport": intent.transport, "pace": intent.pace}
    trip = replace(turn.trip, **{name: one for name, one in given.items() if one is not None})  # type: ignore[arg-type]
    if intent.first_date:
        trip = trip.starting_on(intent.first_date)
    elif intent.month:
        trip = trip.in_month(intent.month)
    before, plans = turn.trip, turn.services.plans
    if before.is_planned and intent.pace and not intent.days and not before.is_stay:
        faster = [*Pace].index(intent.pace) > [*Pace].index(before.pace) or intent.pace is Pace.FAST
        await replan(
            turn, replace(trip, pace=before.pace), partial(plans.change_pace, faster=faster)
        )
    elif (before.is_planned or before.is_stay) and any(given.values()):
        await replan(turn, trip, None if before.is_stay else partial(plans.adjust, before=before))
    else:
        turn.remark(RemarkCode.SCHEDULE_SET)
        await _apply(turn, trip)


@act.register
async def _remove_spot(intent: edits.RemoveSpot, turn: Turn) -> None:
    turn.remark(RemarkCode.SPOT_REMOVED)
    await _apply(turn, turn.trip.remove_spot(intent.lat, intent.lon))


async def show_changed(turn: Turn, stop: Place | None = None) -> None:
    """Show the trip after a change: in the editor if it was made there, or else on its map."""
    if turn.on_panel:
        await show_editor(turn, stop.id if stop else None)
    elif turn.trip.is_empty:
        await offer_again(turn, always=bool(turn.state.wish))
    else:
        await show_itinerary(turn)


async def _apply(turn: Turn, trip: Trip, stop: Place | None = None) -> None:
    await _change(turn, trip)
    await show_changed(turn, stop)


async def _change(turn: Turn, trip: Trip) -> None:
    """Share out the nights again. A planned stop that was taken out stays out of later plans."""
    shared = await asyncio.to_thread(turn.services.plans.share_nights, trip)
    if shared.days != trip.days:
        turn.remark(RemarkCode.DAYS_CHANGED, count=shared.days)
    wish = turn.state.wish
    gone = [s.place.id for s in turn.trip.stops if not s.chosen and s.place not in trip.places]
    conditions = wish.conditions.refined(Conditions(without_places=tuple(gone)))
    turn.change(trip=shared, wish=replace(wish, conditions=conditions))


async def _with_ends_among(turn: Turn, trip: Trip, placed: tuple[Place, ...]) -> Trip:
    """Hold a plan to a start or an end that the traveller has put there, and order the rest."""
    starts, ends = trip.places[0] in placed, trip.places[-1] in placed and not trip.returns
    if not (trip.is_planned and (starts or ends)):
        return trip
    trip = replace(trip, fixed_start=trip.fixed_start or starts, fixed_end=trip.fixed_end or ends)
    if turn.on_panel or any(stop.chosen for stop in trip.stops[1:-1]):  # the order is their own
        return trip
    return await asyncio.to_thread(turn.services.plans.best_order, trip)


def _not_yet_stops(turn: Turn, places: tuple[Place, ...]) -> tuple[Place, ...]:
    return tuple(one for one in dict.fromkeys(places) if turn.trip.position_of(one.id) is None)


def _remark_on_new(turn: Turn, places: tuple[Place, ...]) -> None:
    if not places:
        return
    turn.remark(RemarkCode.ADDED, places=places)
    turn.speak_of(*places)
    avoided = turn.state.preferences.avoided
    regions = turn.regions(avoided.regions)
    if unwanted := [
        place
        for place in places
        if place in avoided.places or any(region.contains(place) for region in regions)
    ]:
        turn.remark(RemarkCode.ADDED_THOUGH_AVOIDED, places=unwanted)
