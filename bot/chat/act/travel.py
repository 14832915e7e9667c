"""Answering how far it is, and how to get there."""

import asyncio

from bot.chat.act.itinerary import journeys_of
from bot.chat.act.turn import Turn, act
from bot.chat.answers.travel import TripLegs, Ways
from bot.chat.errors import ChatErrorCode
from bot.chat.intents.questions import Travel
from engine.errors import UserError
from engine.places import Place


@act.register
async def _travel(intent: Travel, turn: Turn) -> None:
    named = turn.places(filter(None, [intent.origin, intent.destination]))
    if not named and len(turn.trip.stops) > 2:
        turn.speak_of_the_trip()
        legs, way_out = await journeys_of(turn)
        await turn.tell(TripLegs(tuple(filter(None, [*legs, way_out]))))
        return
    ends = named or turn.trip.places
    if len(ends) == 1:
        ends = (*_setting_out_for(ends[0], turn), *ends)
    if len(set(ends)) < 2:
        raise UserError(ChatErrorCode.NEEDS_TWO_PLACES)
    origin, destination = ends
    transport = intent.transport or (
        turn.trip.transport if {*ends} <= {*turn.trip.places} else None
    )
    ways = await asyncio.to_thread(turn.services.travel.ways, origin, destination, transport)
    turn.speak_of(*ends)
    await turn.tell(Ways(tuple(ways), intent.transport))


def _setting_out_for(destination: Place, turn: Turn) -> list[Place]:
    """Return the stop that is slept at before a place, or else home, if either is known."""
    before = turn.trip.stops[: turn.trip.position_of(destination.id)]
    known = [turn.state.preferences.home, *(stop.place for stop in before if stop.nights != 0)]
    return [*filter(None, known)][-1:]
