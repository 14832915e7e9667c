"""Planning a whole trip, and steering the plan."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.act.itinerary import require_trip, show_itinerary
from bot.chat.act.offers import tour_query
from bot.chat.act.plan_requests import (
    along_the_way,
    is_stay_request,
    is_unrelated,
    requested_trip,
    says_only_where,
    stop_count,
)
from bot.chat.act.trips import start_trip
from bot.chat.act.turn import Turn, act
from bot.chat.act.wishes import with_wish
from bot.chat.answers.remarks import RemarkCode
from bot.chat.answers.trips import SwapMenu
from bot.chat.errors import ErrorWithRemedy
from bot.chat.events import Photos
from bot.chat.intents.base import Intent
from bot.chat.intents.edits import ReplaceStop
from bot.chat.intents.wishes import (
    AnotherPlan,
    ChangePace,
    ChooseSwap,
    PlanTrip,
    Suggest,
    WishChange,
)
from bot.services.tours import TourQuery
from engine.errors import UserError
from engine.facts.seasons import OutOfSeason
from engine.planning.request import PlanErrorCode
from engine.trips.trip import Transport, Trip


@act.register
async def _plan(intent: PlanTrip, turn: Turn) -> None:
    if is_unrelated(intent, turn):
        wish = turn.state.wish
        start_trip(turn, Trip())
        if isinstance(turn.event.action, Photos):
            turn.change(wish=wish)
    intent = along_the_way(intent, turn)

    async def plan() -> None:
        plans, trip = turn.services.plans, requested_trip(intent, turn)
        count = stop_count(intent, trip)
        planner = partial(plans.plan, stop_count=count, or_fewer=not intent.stops)
        turn.remark(RemarkCode.PLANNED)
        try:
            await _adopt(
                turn,
                trip,
                plans.plan_stay if is_stay_request(intent, trip) else planner,
                may_drop_wish=says_only_where(intent, turn),
            )
        except UserError as error:
            if remedy := _nearest_request(intent, error, turn):
                raise ErrorWithRemedy(error, remedy) from error
            raise

    await with_wish(turn, intent.wish, plan)


@act.register
async def _another(_intent: AnotherPlan, turn: Turn) -> None:
    if not turn.trip.days:
        await act(PlanTrip(), turn)
        return
    plans = turn.services.plans
    await replan(turn, turn.trip, plans.another_version)


@act.register
async def _change_pace(intent: ChangePace, turn: Turn) -> None:
    planner = partial(turn.services.plans.change_pace, faster=intent.faster)
    await replan(turn, require_trip(turn), planner)


@act.register
async def _choose_swap(_intent: ChooseSwap, turn: Turn) -> None:
    turn.open_list(ReplaceStop(place.id) for place in require_trip(turn).places)
    await turn.tell(SwapMenu(turn.trip))


async def replan(
    turn: Turn, trip: Trip, planner: Callable[[Trip, TourQuery], Trip] | None = None
) -> None:
    """Plan a trip afresh with the open wish, keeping the traveller's own stops, and show it."""
    plans = turn.services.plans
    planner = planner or (plans.plan_stay if trip.is_stay else plans.plan)
    await with_wish(turn, WishChange(), lambda: _adopt(turn, trip, planner))


async def _adopt(
    turn: Turn,
    trip: Trip,
    planner: Callable[[Trip, TourQuery], Trip],
    *,
    may_drop_wish: bool = False,
) -> None:
    query = await tour_query(turn)
    planned = await asyncio.to_thread(planner, trip, query)
    missed = await asyncio.to_thread(turn.services.plans.misses_the_wish, planned, query)
    if missed and may_drop_wish:
        # After "warm beaches in February", "ten days in Italy" is no request for shut resorts.
        wish = turn.state.wish
        conditions = replace(wish.conditions, themes=(), warmth=None, near=None, like=None)
        turn.change(wish=replace(wish, conditions=conditions))
        await _adopt(turn, trip, planner)
        return
    if isinstance(missed, OutOfSeason):
        turn.remark(RemarkCode.PLANNED_OUT_OF_SEASON, theme=missed.theme, months=missed.months)
    elif missed and not planned.is_stay:
        turn.remark(RemarkCode.PLANNED_BESIDE_THE_WISH)
    if enough := await asyncio.to_thread(turn.services.plans.fewer_days_would_do, planned):
        turn.remark(RemarkCode.PLANNED_WITH_DAYS_TO_SPARE, count=enough)
    turn.change(trip=planned)
    await show_itinerary(turn)


def _nearest_request(intent: PlanTrip, error: UserError, turn: Turn) -> Intent | None:
    match error.code:
        case PlanErrorCode.TOO_FEW_DAYS:
            return replace(intent, days=error.arguments["days"])
        case PlanErrorCode.TOO_FEW_STOPS | PlanErrorCode.TOO_FEW_PLACES:
            return replace(intent, stops=error.arguments["stops"])
        case PlanErrorCode.NO_WAY_OVERLAND:
            return replace(intent, transport=turn.trip.transport and Transport.FLIGHT)
        case PlanErrorCode.NO_PLACE_SUITS:
            return Suggest(intent.wish)  # an empty list of offers names the limit, and lifts it
    return None
