"""Asking for offers."""

from dataclasses import replace

from bot.chat.intents.base import Intent
from bot.chat.intents.wishes import (
    DropCondition,
    MoreOffers,
    Suggest,
    WishChange,
)
from bot.chat.understand.build.conditions import conditions_of
from bot.chat.understand.build.plans import plan
from bot.chat.understand.build.request import Request, keys
from bot.chat.understand.build.scenes import leftover_words
from bot.chat.understand.build.schedule import days_of, transport_of
from bot.chat.understand.build.wish_change import model_of, wish_of
from bot.chat.understand.parse.terms import Term
from engine.facts.themes import AUDIENCES, Theme
from engine.tour.conditions import Conditions, Warmth
from engine.trips.trip import Transport

_FLIGHT_KM_PER_HOUR = 780
_DAY_TRIP_HOURS, _WEEKEND_KM, _NEARBY_KM = 2.5, 700, 500
_NEAR_A_PLACE_KM = 400
_FOUND_ANYWHERE = AUDIENCES | {
    Theme.OLD_TOWN, Theme.HISTORY, Theme.COUNTRYSIDE, Theme.CANALS, Theme.HIKING,
    Theme.FOOD, Theme.BIG_CITY,
}  # fmt: skip
_NO_ORIGIN = ("not", "seen", "remove", "like", "instead", "than")
_CONDITION_OF = {
    **dict.fromkeys(Warmth, "warmth"),
    **dict.fromkeys(["dry", "rain"], "dry"),
    **dict.fromkeys(["quiet", "crowded", "famous"], "crowds"),
    **dict.fromkeys(["cheap", "dear", "luxury"], "price"),
    "far": "near",
    "region": "regions",
}
_ASKS_FOR_ANYTHING = (
    "suggest",
    "surprise",
    "next",
    "where",
    "somewhere",
    "city",
    "anywhere",
    "go",
    "then",
    "nearby",
    "quality.far",
)


def suggest(request: Request) -> Intent | None:
    """Ask for offers, with whatever the sentence says of them."""
    sentence = request.sentence
    is_asking = sentence.has("where", "which", "somewhere", "suggest", "city", "like", "near")
    is_of_the_list = request.situation.offers and sentence.has("make", "trip", "plan")
    if (days_of(request) or 0) > 3 and (request.regions or is_of_the_list) and not is_asking:
        return plan(request)
    conditions = _with_bearings(conditions_of(request), request)
    wish = wish_of(request, conditions)
    if wish != WishChange():
        return Suggest(wish)
    if request.situation.has_wish and (waived := sentence.values("waived")):
        name = _CONDITION_OF.get(waived[0])
        return DropCondition(name) if name else DropCondition("themes", waived[0])
    if sentence.has("anywhere") and request.situation.has_wish:
        return DropCondition("regions")
    if words := leftover_words(sentence):
        is_new = not request.situation.is_caption
        if not sentence.has(*_ASKS_FOR_ANYTHING) or not request.stops:
            return Suggest(WishChange(words=sentence.text if is_new else "", scene=words))
    is_open_request = sentence.has(*_ASKS_FOR_ANYTHING, "days") or request.situation.is_caption
    return Suggest() if is_open_request else None


def more(request: Request) -> Intent | None:
    """Ask for the next offers, unless the sentence also says something of them."""
    refined = suggest(request)
    if isinstance(refined, Suggest) and (refined.wish.conditions or refined.wish.month):
        return refined
    return MoreOffers() if request.situation.offers else Suggest()


def _with_bearings(conditions: Conditions, request: Request) -> Conditions:
    """Add what the places are to be near, and how near, or what they are to be like."""
    sentence, like = request.sentence, model_of(request)
    km, hours = sentence.amount("km"), sentence.amount("hours")
    if hours and transport_of(sentence) is Transport.FLIGHT:
        km, hours = hours * _FLIGHT_KM_PER_HOUR, None
    origins = [
        t for t in request.place_terms if not (t.plays(*_NO_ORIGIN) or t.places[0].id == like)
    ]
    origins.sort(key=lambda term: not term.plays("near"))
    if not origins and (origins := _countries_left(request, is_measured=bool(km or hours))):
        left = keys([term.region for term in origins if term.region])
        conditions = replace(
            conditions, regions=tuple(r for r in conditions.regions if r not in left)
        )
    near = next(map(request.place_of, origins), None)
    is_close = sentence.has("nearby", "here") or any(
        term.plays("not") for term in sentence.tagged("quality.far")
    )
    has_origin = near or request.stops or request.situation.home
    is_close = is_close and bool(has_origin) and not conditions.regions
    if is_close and (sentence.has("here") or not request.stops):
        near = near or request.situation.home
    if is_close and request.stops and request.situation.wished.near:
        near = near or request.stops[-1]  # the trip has moved on from where the search began
    if sentence.has("there") or any(term.plays("near") for term in sentence.tagged("ordinal")):
        near = near or next(filter(None, map(request.place_of, sentence)), None)
    if not (km or hours):
        is_weekend = near and (days_of(request) or 4) < 4
        hours = _DAY_TRIP_HOURS if sentence.has("day_trip") else None
        km = None if hours else _WEEKEND_KM if is_weekend else None
        km = km or (_NEARBY_KM if is_close and not (near or hours) else None)
    is_modest = not conditions.warmth and _FOUND_ANYWHERE.issuperset(conditions.themes)
    is_modest = is_modest and bool(conditions.themes or not request.situation.has_wish)
    if is_modest and not (km or hours) and any(term.plays("near") for term in origins):
        km = _NEAR_A_PLACE_KM  # for rarer things, the ranking widens the circle as it must
    # Someone who says where they live, and wants sun in winter, expects to go some way.
    is_only_origin = all(term.plays("from", "home") for term in origins) and not is_close
    if (
        origins
        and is_only_origin
        and not (km or hours)
        and (conditions.warmth or conditions.regions)
    ):
        near = None
    if (
        near
        and near == next(reversed(request.stops), None)
        and origins
        and origins[0].plays("after")
    ):
        near = None
    return replace(
        conditions,
        near=near.id if near else None,
        within_km=round(km) if km else None,
        within_hours=hours,
        like=like,
    )


def _countries_left(request: Request, *, is_measured: bool) -> list[Term]:
    """Find where one sets out, in "close to Germany" and "four hours from the UK"."""
    is_a_journey = is_measured or bool(transport_of(request.sentence))
    return [
        term
        for term in request.region_terms
        if term.region and len(term.region.key) == 2 and not term.plays("in", *_NO_ORIGIN)
        if term.plays("near") or (is_a_journey and term.plays("from", "home"))
    ]
