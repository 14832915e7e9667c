"""Offering the best few places for a stop."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from bot.chat.act import wishes
from bot.chat.act.pictures import send_covers
from bot.chat.act.turn import Turn, act
from bot.chat.answers.offers import Offers, Vote
from bot.chat.answers.preferences import RegionMenu
from bot.chat.answers.remarks import RemarkCode
from bot.chat.errors import ChatErrorCode
from bot.chat.intents import wishes as intents
from bot.chat.intents.base import Intent
from bot.chat.intents.codec import decode
from bot.chat.intents.edits import AddStops, InsertStops, ReplaceStop
from bot.services.tours import TourQuery, TourService
from engine.errors import UserError
from engine.places import Place
from engine.tour.conditions import Conditions
from engine.tour.offers import Shortlist
from engine.trips.trip import Trip
from storage.chats.state import ListKind

OFFER_SIZE = 5
_BESIDE_KM = 400
_FEWEST_ON_THE_WAY = 2
_MOST_OFFERED = 50
_MENU_REGIONS = (
    "europe",
    "asia",
    "africa",
    "north america",
    "south america",
    "oceania",
    "silk road",
)

Choose: TypeAlias = Callable[[Place], Intent]


@act.register
async def _suggest(intent: intents.Suggest, turn: Turn) -> None:
    is_follow_up = not intent.wish.words and intent.wish != intents.WishChange()
    await wishes.with_wish(
        turn, intent.wish, lambda: (repeat_offers if is_follow_up else offer)(turn)
    )


@act.register
async def _browse(intent: intents.BrowseThemes, turn: Turn) -> None:
    conditions = Conditions(themes=intent.themes)
    await _suggest(
        intents.Suggest(intents.WishChange(words=", ".join(intent.themes), conditions=conditions)),
        turn,
    )


@act.register
async def _more(_intent: intents.MoreOffers, turn: Turn) -> None:
    shown = turn.state.open_list
    offered = (*shown.earlier, *(place.id for place in shown.offers))
    await repeat_offers(turn, without=offered if len(offered) < _MOST_OFFERED else ())


@act.register
async def _drop(intent: intents.DropCondition, turn: Turn) -> None:
    wishes.drop_condition(turn, intent)
    await repeat_offers(turn)


@act.register
async def _like_photo(intent: intents.LikePhoto, turn: Turn) -> None:
    await wishes.adopt_album_photo(turn, intent.photo)
    await offer(turn)


@act.register
async def _show_regions(_intent: intents.ShowRegions, turn: Turn) -> None:
    current = next(iter(turn.regions([turn.trip.region])), None)
    await turn.tell(RegionMenu(current, turn.regions(_MENU_REGIONS)))


@act.register
async def _set_region(intent: intents.SetRegion, turn: Turn) -> None:
    wish = turn.state.wish
    turn.change(
        trip=replace(turn.trip, region=intent.region),
        wish=replace(wish, conditions=wish.conditions.dropped("regions")),
    )
    if intent.region is None:
        turn.remark(RemarkCode.WORLD_OPEN)
    await offer_again(turn, always=intent.region is not None)


@act.register
async def _poll(_intent: intents.PollOffers, turn: Turn) -> None:
    if len(offers := turn.state.open_list.offers) < 2 or not turn.event.in_group:
        raise UserError(ChatErrorCode.NO_VOTE)
    await turn.tell(Vote(offers))


def _as_next_stop(place: Place) -> Intent:
    return AddStops((place.id,))


async def offer(turn: Turn, *, beside: Place | None = None, choose: Choose = _as_next_stop) -> None:
    """Offer places to follow the last stop, or else to go ``beside`` another."""
    await _show(turn, await rank_offers(turn, beside=beside, choose=choose))


async def offer_again(turn: Turn, *, always: bool = False) -> None:
    """Rank the open offers afresh after a change, if there are any."""
    if always or turn.state.open_list.kind is ListKind.OFFERS:
        await repeat_offers(turn)


async def repeat_offers(turn: Turn, *, without: tuple[int, ...] = ()) -> None:
    """Offer places for the same purpose as the open list: a swap stays a swap."""
    shown = turn.state.open_list
    first = decode(shown.choices[0]) if shown.beside in turn.trip.places and shown.choices else None

    def choose(place: Place) -> Intent:
        if isinstance(first, ReplaceStop):
            return replace(first, new=place.id)
        if isinstance(first, InsertStops):
            return replace(first, places=(place.id,))
        return _as_next_stop(place)

    beside = shown.beside if first else None
    await _show(turn, await rank_offers(turn, without=without, beside=beside, choose=choose))


async def rank_offers(
    turn: Turn,
    *,
    without: tuple[int, ...] = (),
    beside: Place | None = None,
    choose: Choose = _as_next_stop,
) -> Offers:
    """Rank the places, and make them the list that a typed number refers to."""
    query = replace(await tour_query(turn), already_offered=frozenset(without))
    if beside:
        query = replace(query, stops=(*query.stops, beside))
        before = _stop_after(choose(beside), turn.trip)
        shortlist = await asyncio.to_thread(_close_by, turn.services.tours, query, before)
    else:
        shortlist = await asyncio.to_thread(turn.services.tours.offers, query, OFFER_SIZE)
    places = tuple(one.place for one in shortlist.offers)
    choices = tuple(map(choose, places))
    if not beside and (position := _position_between(query.conditions, turn.trip)):
        choices = tuple(InsertStops((place.id,), position) for place in places)
    turn.open_list(choices, ListKind.OFFERS, offers=places, earlier=without, beside=beside)
    return Offers(
        shortlist,
        choices,
        after=query.stops[-1] if query.stops else None,
        instead_of=beside if choices and isinstance(choices[0], ReplaceStop) else None,
        has_more=shortlist.has_more and len(without) + len(places) < _MOST_OFFERED,
        is_first_page=not without,
    )


def _position_between(conditions: Conditions, trip: Trip) -> int | None:
    """Say where a place goes that was asked for between two of the stops."""
    ends = (conditions.near, conditions.towards)
    positions = [number for number, place in enumerate(trip.places) if place.id in ends]
    return positions[1] if len(positions) == 2 else None


def _stop_after(choice: Intent, trip: Trip) -> Place | None:
    """Return the stop that comes next, if the choice puts a place between two."""
    if isinstance(choice, InsertStops) and 0 < choice.position < len(trip.places):
        return trip.places[choice.position]
    return None


def _close_by(tours: TourService, query: TourQuery, before: Place | None) -> Shortlist:
    """Keep a place that goes into a trip on the way, or else near, if anything there will do."""
    if query.conditions.near or query.conditions.within_km or query.conditions.within_hours:
        return tours.offers(query, OFFER_SIZE)
    if before:
        between = replace(query.conditions, near=query.stops[-1].id, towards=before.id)
        shortlist = tours.offers(replace(query, conditions=between), OFFER_SIZE)
        if len(shortlist.offers) >= _FEWEST_ON_THE_WAY and not shortlist.is_all_weak:
            return replace(shortlist, has_more=True)  # those off the way come next
    close = replace(query, conditions=replace(query.conditions, within_km=_BESIDE_KM))
    shortlist = tours.offers(close, OFFER_SIZE)
    return shortlist if shortlist.offers else tours.offers(query, OFFER_SIZE)


async def _show(turn: Turn, offers: Offers) -> None:
    await send_covers(turn, turn.state.open_list.offers)
    await turn.tell(offers)


async def tour_query(turn: Turn) -> TourQuery:
    """Gather everything that steers the ranking."""
    trip, wish, preferences = turn.trip, turn.state.wish, turn.state.preferences
    excluded = (preferences.avoided, preferences.seen)
    query = TourQuery(
        stops=trip.places,
        weights=preferences.weights,
        region=next(iter(turn.regions([trip.region])), None),
        avoid_places=frozenset(place.id for one in excluded for place in one.places),
        avoid_regions=frozenset(key for one in excluded for key in one.regions),
        conditions=wish.conditions,
        month=trip.month,
        home=preferences.home,
        transport=trip.transport,
    )
    if wish.embedding is None or (vector := wishes.wish_vector(turn)) is None:
        return query
    if not wish.is_photo:
        return replace(query, scene=await turn.services.vision.match_scene(vector))
    match = await turn.services.vision.match_photo(wish.embedding)
    return replace(query, similarity=match.scores, photo=match)
