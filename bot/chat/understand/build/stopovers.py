"""Asking what lies on the way between two places."""

from dataclasses import replace

from bot.chat.intents.base import Intent
from bot.chat.intents.wishes import Suggest
from bot.chat.understand.build.conditions import conditions_of
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.wish_change import wish_of
from bot.chat.understand.parse.terms import Sentence
from engine.facts.themes import AUDIENCES
from engine.places import Place

_SEEKS_A_PLACE = ("sights", "somewhere", "anywhere", "unit.stop", "worth")
_ASKS_OPENLY = ("what", "where", "suggest", "question")
_BARE_QUESTION = ("what", "between", "and", "is_it", "there", "filler", "question")
_OTHER_BUSINESS = (
    "compare", "which", "unsure", "or", "how_long", "how_far", "how_many", "distance", "takes",
    "price", "book", "ticket", "safe", "weather", "days", "nights", "plan", "remove", "replace",
    "move", "not", "how", "get_to",
)  # fmt: skip


def stopover(request: Request) -> Intent | None:
    """Ask for places that break a journey, if that is what the sentence is after."""
    if not (_seeks_a_stopover(request.sentence) and (ends := _ends(request))):
        return None
    start, end = ends
    conditions = replace(conditions_of(request), near=start.id, towards=end.id, regions=())
    return Suggest(wish_of(request, conditions))


def _seeks_a_stopover(sentence: Sentence) -> bool:
    """Tell "what is between A and B" from a choice between them, or the journey itself."""
    if sentence.has(*_OTHER_BUSINESS):
        return False
    if sentence.values("transport") and not sentence.has("where", "sights", "somewhere"):
        return False
    is_sought = (
        sentence.has(*_SEEKS_A_PLACE)
        or sentence.amount("stops") == 1
        or bool(set(sentence.values("theme")) - AUDIENCES)
    )
    if sentence.has("en_route"):
        return is_sought or sentence.has("between", *_ASKS_OPENLY)
    is_bare = all(term.places or term.has(*_BARE_QUESTION) for term in sentence)
    return sentence.has("between") and (is_sought or (is_bare and sentence.has("what")))


def _ends(request: Request) -> tuple[Place, Place] | None:
    """Return the two places named, or else the leg that leads to one stop, or the last leg."""
    named, stops = request.places, request.stops
    if len(set(named)) == len(named) == 2:
        first, second = request.place_terms
        if second.plays("from") and not first.plays("from"):
            return named[1], named[0]
        # In "is Parma worth a stop on the way to Milan?", the first is no end.
        is_an_end = first.plays("from", "between") or second.plays("to")
        return (named[0], named[1]) if is_an_end else None
    is_the_subject = any(not term.plays("to", "before") for term in request.place_terms)
    if len(named) > 1 or len(stops) < 2 or is_the_subject or not set(named) <= set(stops[1:]):
        return None
    last = stops.index(named[0]) if named else len(stops) - 1
    return stops[last - 1], stops[last]
