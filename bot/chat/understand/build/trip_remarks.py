"""Short remarks on the trip, whose meaning is plain by their form."""

from itertools import pairwise

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Clarify, Option
from bot.chat.intents.edits import MoveStop, SetNights, SetSchedule
from bot.chat.intents.questions import About, Measure, Topic, Travel, When
from bot.chat.intents.wishes import ChangePace, Suggest, WishChange
from bot.chat.understand.build.conditions import themes_of
from bot.chat.understand.build.request import Request, ids
from bot.chat.understand.build.schedule import transport_of
from engine.facts.themes import FOOD_AND_DRINK, Theme
from engine.tour.conditions import Conditions

_OF_THE_LENGTH = ("how_long", "how_many", "unit.day", "want", "all", "is_it", "question")
_OF_THE_LEGS = ("order", "is_it", "this", "it", "my", "best", "optimise", "question", "advice",
                "transport.flight", "transport.car")  # fmt: skip
_OF_SETTING = ("make", "change", "replace", "instead", "to", "in")
_OF_ASKING_FOR = ("modal", "please", "make", "change", "want", "go", "add", "remove", "what_about")


def number_for_a_stop(request: Request) -> Intent | None:
    """Ask whether "make Venice 3" gives its nights or its position, if it could be either."""
    sentence, stops = request.sentence, request.stops
    numbers = [term for term in sentence.tagged("number") if not term.has("ordinal", "filler")]
    if len(numbers) != 1 or len(request.places) != 1 or request.places[0] not in stops:
        return None
    said = [*numbers, *request.place_terms]
    if sentence.has("move") or not sentence.says_only(*_OF_SETTING, besides=said):
        return None
    [place], number = request.places, int(numbers[0].number)
    nights = SetNights(place.id, number)
    if not 1 <= number <= len(stops) or stops[number - 1] == place:
        return nights if sentence.has("make", "change", "replace") else None
    return Clarify((Option(nights), Option(MoveStop(place.id, number - 1))))


def doubt_of_the_days(request: Request) -> Intent | None:
    """Tell the nights that each stop needs, for "too rushed?" or "where does a spare night go?"."""
    sentence = request.sentence
    has_more = any(term.is_name for term in sentence) or sentence.values("theme", "quality")
    if len(request.stops) < 2 or has_more or sentence.has("ordinal", "there"):
        return None
    is_asking = sentence.has("question", "advice") or sentence.terms[0].has("whether")
    is_judged = sentence.has("not", "enough", "whether") and not sentence.has(*_OF_ASKING_FOR)
    is_of_pace = sentence.values("pace") or any(
        term.has("advice") and term.has("enough") for term in sentence
    )
    is_of_pace = is_of_pace or (sentence.has("enough") and sentence.has("days"))
    is_a_night = sentence.has("unit.night", "unit.day") or sentence.amount("nights") == 1
    is_spare = (is_a_night and sentence.has("more", "other", "spare")) or (
        sentence.has("spare") and sentence.has("scene.night")
    )
    is_placing = is_spare and sentence.has("where", "which")
    is_meant = is_placing or (is_asking and is_judged and is_of_pace)
    return When(measure=Measure.NIGHTS) if is_meant and not sentence.values("transport") else None


def question_of_the_whole(request: Request) -> Intent | None:
    """Read "how long do I need?", "is that the best order?" and "which stop has the best food?"."""
    sentence, situation = request.sentence, request.situation
    if sentence.has("how_long", "how_many") and sentence.has("want", "all"):
        is_of_several = len(request.stops) > 1 or situation.regions_spoken_of
        is_asked = is_of_several and sentence.says_only(*_OF_THE_LENGTH)
        regions = () if request.stops else situation.regions_spoken_of
        return When(regions=regions, measure=Measure.NIGHTS) if is_asked else None
    if len(request.stops) < 2 or any(term.is_name for term in sentence):
        return None
    is_of_order = sentence.has("order") and sentence.asks_whether
    is_of_a_way = sentence.has("advice") and bool(sentence.values("transport"))
    if (is_of_order or is_of_a_way) and sentence.says_only(*_OF_THE_LEGS):
        return Travel()
    return _best_of_the_stops(request)


def _best_of_the_stops(request: Request) -> Intent | None:
    sentence = request.sentence
    if sentence.has("which") and sentence.has("remove") and not request.situation.offers:
        is_open = not sentence.has("ordinal", "digits")
        return About(ids(request.stops)) if is_open else None  # "which should I drop?"
    is_of_stops = any(
        which.has("which") and stop.has("unit.stop") and not stop.has("city", "somewhere")
        for which, stop in pairwise(sentence)
    )
    themes = tuple(themes_of(sentence))
    if not (is_of_stops and themes) or sentence.has("add", "next"):
        return None
    is_of_food = set(themes) <= set(FOOD_AND_DRINK)
    return About(topic=Topic.FOOD) if is_of_food else About(ids(request.stops), themes=themes)


def too_much_moving(request: Request) -> Intent | None:
    """Plan fewer stops for "too much driving". As a question, it gets the legs."""
    sentence = request.sentence
    is_too_much = sentence.has("moving") and sentence.has("excess", "enough", "optimise", "shorter")
    if not is_too_much or len(request.stops) < 2 or request.places or sentence.has("order"):
        return None
    if sentence.has("question") or (sentence.asks_whether and not sentence.may_be_a_statement):
        return Travel()
    return ChangePace(faster=False) if request.situation.trip.is_planned else None


def refused_transport(request: Request) -> Intent | None:
    """Read "without a car" or "no ferries", said of a list or of a trip."""
    sentence, situation = request.sentence, request.situation
    ways = [term for term in sentence if term.values("transport") or term.has("ferry")]
    is_bare = sentence.says_only("not", "want", "with", "in", "of", "pick", besides=ways)
    if not (ways and is_bare and sentence.has("not") and (situation.offers or request.stops)):
        return None
    if transport := transport_of(sentence):
        is_refused = any(term.plays("not") for term in ways)
        return SetSchedule(transport=transport) if is_refused else None
    if not sentence.has("ferry"):
        return None
    # No plan can rule out ferries, but its legs show whether there are any.
    mainland = WishChange(conditions=Conditions(without_themes=(Theme.ISLANDS,)))
    return Suggest(mainland) if situation.offers else Travel()
