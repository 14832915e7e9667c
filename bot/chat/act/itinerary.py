"""Showing the open trip: on its map, or in its editor."""

import asyncio

from bot.chat.act.turn import Turn
from bot.chat.answers.trips import CityStay, Itinerary, StopEditor, TripEditor
from bot.chat.errors import ChatErrorCode
from bot.chat.intents.edits import ShowEditor
from engine.errors import UserError
from engine.photos import Category
from engine.places import Place
from engine.travel.legs import Leg
from engine.trips.trip import Trip

_SPOTS_OF_A_STAY = 3
_OTHER_DAY_TRIPS = 3


def require_trip(turn: Turn) -> Trip:
    """Return the open trip, unless there is nothing in it."""
    if turn.trip.is_empty:
        raise UserError(ChatErrorCode.NO_STOPS)
    return turn.trip


async def journeys_of(turn: Turn) -> tuple[tuple[Leg, ...], Leg | None]:
    """Return the open trip's legs, and its way out if it ends far from an airport."""
    services, trip = turn.services, turn.trip
    return await asyncio.to_thread(
        lambda: (tuple(services.travel.legs(trip)), services.plans.way_out(trip))
    )


async def show_itinerary(
    turn: Turn, newest: Place | None = None, more_albums: tuple[Category, ...] | None = None
) -> None:
    """Show the trip on its map. Its stops become the latest list."""
    _turn_to_the_trip(turn)
    city = await _city_stay(turn) if turn.trip.is_stay else None
    legs, way_out = await journeys_of(turn)
    await turn.tell(Itinerary(turn.trip, legs, newest, more_albums, city, way_out))


async def show_editor(turn: Turn, stop: int | None = None) -> None:
    """Show the buttons for a stop, given by its place's id, or else for the whole trip."""
    _turn_to_the_trip(turn)
    position = None if stop is None else turn.trip.position_of(stop)
    await turn.tell(TripEditor(turn.trip) if position is None else StopEditor(turn.trip, position))


async def _city_stay(turn: Turn) -> CityStay:
    """Gather what is known already; fetching a city's photos waits for the Hidden spots button."""
    services, trip = turn.services, turn.trip
    report = await services.spots.find(trip.places[0], None, top=_SPOTS_OF_A_STAY)
    outings = await asyncio.to_thread(services.plans.other_day_trips, trip)
    return CityStay(report.spots, tuple(outings[:_OTHER_DAY_TRIPS]))


def _turn_to_the_trip(turn: Turn) -> None:
    """Make numbers mean its stops, and keep "there" from meaning a place outside it."""
    if turn.state.subject not in turn.trip.places:
        turn.remember(subject=None)
    turn.open_list(ShowEditor(place.id) for place in turn.trip.places)
