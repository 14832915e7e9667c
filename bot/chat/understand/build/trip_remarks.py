"""Short remarks on the trip, whose meaning is plain by their form."""

from calendar import monthrange
from datetime import date, timedelta
from itertools import pairwise

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Clarify, Decline, Option, Reason
from bot.chat.intents.edits import MoveStop, SetNights, SetSchedule
from bot.chat.intents.questions import About, Measure, Topic, Travel, When
from bot.chat.intents.wishes import ChangePace, Suggest, WishChange
from bot.chat.understand.build.conditions import themes_of
from bot.chat.understand.build.request import Request, ids
from bot.chat.understand.build.schedule import day_in_the_trips_month, transport_of
from bot.chat.understand.parse.terms import Sentence, Term
from engine.facts.themes import FOOD_AND_DRINK, Theme
from engine.tour.conditions import Conditions

_LAST_DAY = 31
_AROUND_A_DAY = ("sets_out", "in", "from", "go", "unit.day", "my", "is_it", "want", "trip", "of",
                 "transport.flight")  # fmt: skip
_OF_GOING_HOME = ("return", "back", "home")
_OF_THE_LENGTH = ("how_long", "how_many", "unit.day", "want", "all", "is_it", "question")
_OF_THE_LEGS = ("order", "is_it", "this", "it", "my", "best", "optimise", "question", "advice",
                "transport.flight", "transport.car")  # fmt: skip
_OF_SETTING = ("make", "change", "replace", "instead", "to", "in")
_OF_ASKING_FOR = ("modal", "please", "make", "change", "want", "go", "add", "remove", "what_about")


def day_alone(request: Request) -> Intent | None:
    """Read "we leave on the 3rd" and "back on the 14th", whose numbers point into no list."""
    sentence = request.sentence
    days = [term for term, after in pairwise([*sentence, None]) if term and _is_a_day(term, after)]
    if len(days) != 1 or not sentence.has("sets_out", *_OF_GOING_HOME):
        return None
    [day], unknown = days, [term for term in sentence if term.is_unknown]
    if _is_an_entry(day, sentence) or not sentence.says_only(
        *_AROUND_A_DAY, *_OF_GOING_HOME, besides=days + unknown[:2]
    ):
        return None
    when = day_in_the_trips_month(request, int(day.number))
    if not sentence.has(*_OF_GOING_HOME):
        return SetSchedule(first_date=when)
    trip = request.situation.trip
    if trip.first_date:
        month_on = when if when > trip.first_date else _a_month_after(when)
        return SetSchedule(days=(month_on - trip.first_date).days + 1)
    if trip.days:
        return SetSchedule(first_date=when - timedelta(trip.days - 1))
    return Decline(Reason.NOT_UNDERSTOOD)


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


def _is_a_day(term: Term, after: Term | None) -> bool:
    """Tell ``3日に``, on the third, from ``3日で`` and ``往復3日``, which last three days."""
    is_suffixed = term.has("days") and term.words[-1] == "日"
    is_suffixed = is_suffixed and after is not None and after.words != ("で",)
    is_a_number = term.has("number", "ordinal") and not term.has("filler", "unit.stop")
    return (is_suffixed or is_a_number) and 1 <= term.number <= _LAST_DAY


def _is_an_entry(number: Term, sentence: Sentence) -> bool:
    """Notice "start at the 3rd", "go to the third", "back to 2" and "leave the 3rd"."""
    is_pointed_at = number.plays("start", "to") and not number.plays("in", "from")
    is_gone_to = sentence.has("go") and number.tokens[0].kind == "word"
    is_counted = sentence.has("back") and not sentence.has("in", "unit.day")
    is_kept = sentence.has("keep") and not sentence.has("in", "me")
    return is_pointed_at or is_gone_to or is_counted or is_kept


def _a_month_after(day: date) -> date:
    return day + timedelta(monthrange(day.year, day.month)[1])
