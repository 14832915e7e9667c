"""A day without its month: "we leave on the 3rd", "back on the 14th"."""

from calendar import monthrange
from datetime import date, timedelta

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.edits import SetSchedule, ShowEditor
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.schedule import day_in_the_trips_month
from bot.chat.understand.parse.terms import Sentence, Term
from engine.trips.trip import Trip

_LAST_DAY = 31
_MOST_UNKNOWN = 2
_ARTICLE_BEFORE_A_DAY = ("es", "fr", "pt")
_OF_GOING_HOME = ("return", "back", "home")
_OF_SETTING_OUT = ("sets_out", "leading.start", "leading.from")
_AROUND_A_DAY = (*_OF_GOING_HOME, *_OF_SETTING_OUT, "in", "from", "go", "unit.day", "my", "is_it",
                 "want", "trip", "of", "transport.flight")  # fmt: skip


def lone_day(request: Request) -> Intent | None:
    """Set the first date or the length, where the number would otherwise point into a list."""
    sentence = request.sentence
    stops = [term for term in request.place_terms if term.places[0] in request.stops]
    is_said = sentence.has("sets_out", *_OF_GOING_HOME) or any(t.plays("start") for t in stops)
    days = [term for term in sentence if _is_a_day(term, sentence)] if is_said else []
    if len(days) != 1 or _is_an_entry(days[0], sentence):
        return None
    unknown = [term for term in sentence if term.is_unknown][:_MOST_UNKNOWN]
    if not sentence.says_only(*_AROUND_A_DAY, besides=days + stops + unknown):
        return None
    for stop in stops:  # only the trip's start has a date of its own
        if stop.places[0] != request.stops[0] or not stop.plays("start", "in", "to"):
            return ShowEditor(stop.places[0].id)
    day = day_in_the_trips_month(request, int(days[0].number))
    if sentence.has(*_OF_GOING_HOME):
        return _ending_on(day, request.situation.trip)
    return SetSchedule(first_date=day)


def _ending_on(day: date, trip: Trip) -> Intent:
    if trip.first_date:
        if day <= trip.first_date:
            day += timedelta(monthrange(day.year, day.month)[1])
        return SetSchedule(days=(day - trip.first_date).days + 1)
    if trip.days:
        return SetSchedule(first_date=day - timedelta(trip.days - 1))
    return Decline(Reason.NOT_UNDERSTOOD)


def _is_a_day(term: Term, sentence: Sentence) -> bool:
    """Say whether a number is written as a day is: ``3rd``, ``el 3``, ``3号`` or ``3日に``."""
    index = sentence.terms.index(term)
    before, after = sentence.terms[:index][-1:], sentence.terms[index + 1 :][:1]
    if not 1 <= term.number <= _LAST_DAY or term.has("filler", "unit.stop", "date"):
        return False
    if term.words[-1] == "日":  # but 3日で and 往復3日 last three days
        return any(one.words != ("で",) for one in after)
    if term.has("ordinal"):
        return term.tokens[-1].kind != "character" or term.words[-1] == "号"
    article = ["filler"] * (sentence.language in _ARTICLE_BEFORE_A_DAY)
    is_introduced = any(one.has("in", "unit.day", *article) for one in before)
    return term.has("number") and is_introduced and sentence.language != "en"


def _is_an_entry(number: Term, sentence: Sentence) -> bool:
    """Notice "start at the 3rd", "go to the third", "back to the first" and "leave the 3rd"."""
    is_pointed_at = number.plays("start", "to") and not number.plays("in", "from")
    is_spelt = number.tokens[0].kind == "word"
    is_gone_to = is_spelt and (
        sentence.has("go") or (sentence.has(*_OF_GOING_HOME) and number.number == 1)
    )
    is_counted = sentence.has("back") and not sentence.has("in", "unit.day")
    is_kept = sentence.has("keep") and not sentence.has("in", "me")
    is_a_position = sentence.has("leading.start") and not sentence.has("in", "unit.day", "filler")
    return is_pointed_at or is_gone_to or is_counted or is_kept or is_a_position
