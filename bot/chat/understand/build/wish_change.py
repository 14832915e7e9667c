"""Whether a sentence starts a wish or refines the open one."""

from dataclasses import replace

from bot.chat.intents.questions import When
from bot.chat.intents.wishes import WishChange
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.scenes import scene_of
from bot.chat.understand.build.schedule import month_of
from engine.facts.themes import AUDIENCES
from engine.tour.conditions import Conditions

_ASIDES = ("ok", "pause", "filler", "please", "what_about")
_OPENS_A_REFINEMENT = ("but", "and", "with", "only", "also", "more", "shorter", "refine")


def wish_of(request: Request, conditions: Conditions) -> WishChange:
    """Start a new wish if the sentence names something to see, and does not carry on the last."""
    sentence, situation = request.sentence, request.situation
    scene = scene_of(sentence)
    has_subject = scene or conditions.like or set(conditions.themes) - AUDIENCES
    if situation.has_wish:
        spoken = [term for term in sentence if not term.has(*_ASIDES)]
        carries_on = sentence.has("also", "refine", "must") or any(
            term.has(*_OPENS_A_REFINEMENT) or term.has("trailing.with") for term in spoken[:1]
        )
        is_of_the_list = any(term.has("which") for term in spoken[:1]) and not (
            sentence.has("somewhere", "city") or any(term.is_name for term in sentence)
        )
        is_new = bool(has_subject) and not (carries_on or is_of_the_list)
    else:
        is_new = bool(has_subject or replace(conditions, regions=(), without_regions=()))
    words = sentence.text if is_new and not situation.is_caption else ""
    month = month_of(request) or _month_asked_about(request, conditions)
    return WishChange(words=words, scene=scene, conditions=conditions, month=month)


def _month_asked_about(request: Request, conditions: Conditions) -> int | None:
    """Carry January from "is Bali rainy in January?" into "where is it dry?" or "where, then?"."""
    asked = request.situation.last_question
    points_back = request.sentence.has("then", "time", "instead", "other") and not request.places
    is_meant = conditions.dry or conditions.warmth or points_back
    return asked.month if isinstance(asked, When) and is_meant else None


def model_of(request: Request) -> int | None:
    """Return the place that others are to be like."""
    models = [
        t for t in request.sentence if t.plays("like") or (t.plays("instead", "than") and t.places)
    ]
    place = next(filter(None, map(request.place_of, models)), None)
    sentence = request.sentence
    is_faulted = any(term.plays("not") and term.values("quality") for term in sentence)
    wants_another = sentence.has("other") and is_faulted and len(request.places) == 1
    wants_another = wants_another and not request.place_terms[0].plays("near", "from", "home", "in")
    is_about_subject = (sentence.has("refine") or wants_another) and not request.situation.has_wish
    if not place and is_about_subject and not request.situation.is_caption:
        left = [t for t in request.region_terms if t.plays("not", "seen")]
        place = next(filter(None, map(request.place_of, request.place_terms or left)), None)
        place = place or request.subject
    return place.id if place else None
