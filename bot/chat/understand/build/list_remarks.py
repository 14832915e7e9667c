"""Short remarks on the open offers, which are answered by ranking them afresh."""

from dataclasses import replace
from statistics import median

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Clarify, Option
from bot.chat.intents.preferences import ShowHome
from bot.chat.intents.wishes import Suggest, WishChange
from bot.chat.understand.build.conditions import conditions_of
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.schedule import month_of
from engine.facts.themes import FOOD_AND_DRINK
from engine.geography import distance_km
from engine.places import Place
from engine.tour.conditions import Conditions

_CLOSER = 0.6  # of the usual distance to the offers
_LEAST_KM = 50
_OF_DISTANCE = ("nearby", "quality.far", "not", "excess", "enough", "is_it", "it", "this", "all",
                "somewhere", "more", "want", "question")  # fmt: skip
_OF_OTHER_THINGS = ("ordinal", "digits", "unit.stop", "when", "time", "safe", "visa", "hotel",
                    "weather", "there", "somewhere")  # fmt: skip


def best_of_the_list(request: Request) -> Intent | None:
    """Read "which is closest to Athens?" and "which is best for kids?"."""
    sentence, offers = request.sentence, request.situation.offers
    if not (offers and sentence.has("which")) or sentence.has(*_OF_OTHER_THINGS):
        return None
    if request.regions or len(request.places) > 1:
        return None
    is_of_the_way = sentence.has("nearby", "near") or (
        any(term.plays("from") or sentence.has("get_to") for term in request.place_terms)
        and not sentence.values("quality")
    )
    if is_of_the_way and not sentence.values("theme", "transport"):
        origin = next(iter(request.places), None) or _origin(request)
        return _refined(Conditions(near=origin.id)) if origin else ShowHome()
    conditions = conditions_of(request)
    if request.places or set(conditions.themes) <= set(FOOD_AND_DRINK):
        return None  # food, prices and crowds have short answers of their own
    return _refined(conditions, month_of(request))


def too_far(request: Request) -> Intent | None:
    """Draw the circle closer than the offers lie, or ask from where it is measured."""
    sentence, offers = request.sentence, request.situation.offers
    if not (offers and sentence.has("nearby", "quality.far") and sentence.says_only(*_OF_DISTANCE)):
        return None
    is_too_much = sentence.has("nearby", "not", "excess", "enough")
    wants_farther = not is_too_much and (
        sentence.has("more", "want", "somewhere") or sentence.language == "en"  # which says "too"
    )
    is_asking = sentence.asks_whether and not sentence.may_be_a_statement
    if wants_farther or is_asking or (sentence.has("question") and not is_too_much):
        return None
    if not (origin := _origin(request)):
        return ShowHome()
    is_implied = origin in request.stops[-1:] and not request.situation.wished.near
    closer = Conditions(near=None if is_implied else origin.id)
    if request.situation.wished.regions and not request.stops:
        return _refined(closer)  # a circle might leave out the whole region
    usual = median(float(distance_km(origin.lat, origin.lon, p.lat, p.lon)) for p in offers)
    return _refined(replace(closer, within_km=max(int(float(f"{usual * _CLOSER:.1g}")), _LEAST_KM)))


def approval(request: Request) -> Intent | None:
    """Take the offer just spoken of for "we'll take it", and ask after "I liked the second"."""
    sentence, situation = request.sentence, request.situation
    if sentence.has("liked") and sentence.says_only("liked", "ordinal", "number", "more", "best"):
        liked = request.pointed_at(situation.offers)
        if len(liked) == 1:
            alike = Suggest(
                WishChange(words=sentence.text, conditions=Conditions(like=liked[0].id))
            )
            chosen = situation.choices[situation.offers.index(liked[0])]
            return Clarify((Option(chosen), Option(alike)))
    subject = situation.subject
    is_taken = sentence.has("pick", "add") and sentence.says_only("pick", "add", "it", "this")
    if is_taken and subject and subject in situation.offers and subject not in request.stops:
        return situation.choices[situation.offers.index(subject)]
    return None


def _origin(request: Request) -> Place | None:
    """Return the place from which the offers are near or far."""
    near = request.situation.wished.near
    named = request.gazetteer.place(near) if near else None
    return next(reversed(request.stops), named or request.situation.home)


def _refined(conditions: Conditions, month: int | None = None) -> Intent:
    return Suggest(WishChange(conditions=conditions, month=month))
