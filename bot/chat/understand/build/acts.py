"""The acts that the classifier tells apart, each with the builder of its intent.

A builder returns ``None`` if the sentence lacks what the act needs.
"""

from collections.abc import Callable
from functools import partial

from bot.chat.intents import dialogue, trips
from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Reason
from bot.chat.intents.edits import OptimiseOrder, Redo, RemoveStops, ReverseTrip, SetReturn, Undo
from bot.chat.intents.preferences import Exclusion
from bot.chat.intents.questions import Topic
from bot.chat.intents.wishes import Suggest, WishChange
from bot.chat.understand.build import edits, keeping, plans, questions, wishes
from bot.chat.understand.build.removals import removal
from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.moods import is_a_question
from bot.chat.understand.parse.terms import Sentence
from engine.tour.conditions import Conditions

Builder = Callable[[Request], Intent | None]


def _always(intent: Intent) -> Builder:
    return lambda _: intent


def _unless(builder: Builder, is_ruled_out: Callable[[Sentence], bool]) -> Builder:
    return lambda request: None if is_ruled_out(request.sentence) else builder(request)


def _of_an_area(builder: Builder) -> Builder:
    """For acts that can be about a region as well as about a place."""
    return lambda request: builder(request.with_there_as_a_region())


def _is_a_purchase(sentence: Sentence) -> bool:
    """Tell "get me tickets for Rome" from "I have tickets, add Rome"."""
    is_buying = sentence.has("ticket", "hotel") and sentence.has("book", "please", "price")
    return is_buying and not sentence.has("add", "then", "pick")


def _is_about_papers(sentence: Sentence) -> bool:
    """Tell "is my visa good for a month in Laos?" from "I have a visa, plan a month in Laos"."""
    return sentence.has("visa") and sentence.has("is_it") and not sentence.has("plan", "make")


def _seeks_a_next_stop(sentence: Sentence) -> bool:
    """Tell "what is a sensible next stop?" from "is this a sensible order?"."""
    is_of_the_whole = sentence.has("order", "route", "show", "map", "trip", "plan", "list")
    return sentence.has("next", "after") and not (
        is_of_the_whole or any(t.places for t in sentence)
    )


def _draws_a_circle(sentence: Sentence) -> bool:
    """Notice "what is there within 100 km of Lyon?", which is not about Lyon."""
    return any(term.plays("within") for term in sentence.tagged("km", "hours"))


def _only_mentions_the_schedule(sentence: Sentence) -> bool:
    """Rule out questions, and sums such as "the total in euros for hotels and trains"."""
    is_a_sum = sentence.has("unit.money", "price") and not sentence.has("days", "nights", "date")
    return is_a_sum or (is_a_question(sentence) and not sentence.may_be_a_statement)


def _is_a_search(sentence: Sentence) -> bool:
    """Tell "somewhere safe" and "sun without a visa" from questions about safety and visas."""
    is_open = sentence.has("anywhere", "where", "suggest") or bool(
        sentence.values("theme", "quality")
    )
    is_condition = sentence.has("not", "anywhere", "where") and not sentence.has("is_it", "price")
    return is_open and is_condition and not any(term.places for term in sentence)


def _starts_with_a_place(sentence: Sentence) -> bool:
    """Tell "start with the other one" from "start another trip"."""
    is_placed = any(term.has("leading.start") for term in sentence)
    return is_placed and not sentence.has("new", "restart", "trip", "plan", "route", "again")


def _asks_for_something(sentence: Sentence) -> bool:
    """Keep "two nights each" and "could we do without Porto" from passing for pleasantries."""
    is_said = any(term.plays("not") and term.is_name for term in sentence) or sentence.has("nights")
    return is_said and not sentence.has("thanks", "bye")


def _reopening(request: Request) -> Intent | None:
    """With no trip on file, "go back to Thailand" can only mean its offers."""
    is_a_wish = request.regions and request.situation.offers and not request.situation.filed_trips
    return wishes.suggest(request) if is_a_wish else keeping.reopen(request)


def _exchange(request: Request) -> Intent | None:
    """Swap only if a word says so, or a new place is set against a stop in no question."""
    sentence = request.sentence
    if sentence.has("leave_be"):
        return edits.add(request)  # "don't drop Porto, just add Faro"
    has_new = any(place not in request.stops for place in request.places)
    is_said = sentence.has("replace", "instead", "change", "order", "move", "reverse", "other")
    is_asking = sentence.has("question", "what", "which") and not sentence.has("not", "remove")
    if has_new:
        return (
            edits.replace(request) if is_said or not (is_asking or sentence.has("also")) else None
        )
    return edits.replace(request) if is_said and not sentence.has("where") else None


def _description(request: Request) -> Intent | None:
    """Tell of places, unless the one that is named is only a yardstick for others."""
    sentence, names = request.sentence, request.place_terms
    is_outdone = len(names) == 1 and names[0].plays("than")
    is_outdone = is_outdone and bool(sentence.values("quality") or sentence.has("safe", "more"))
    is_open = sentence.has("which", "what", "where", "somewhere", "anywhere", "any", "city")
    is_open = is_open or bool(request.region_terms and not sentence.asks_whether)
    has_a_rival = sentence.has("it", "this", "there", "ordinal", "digits", "why")
    is_a_search = is_outdone and is_open and not has_a_rival
    return wishes.suggest(request) if is_a_search else questions.about(request)


def _avoidance(request: Request) -> Intent | None:
    """Leave a region out for good only if some word says so; otherwise, out of what is open."""
    is_lasting = request.sentence.has("avoid", "again", "suggest", "remember", "seen")
    is_open = request.situation.offers or request.situation.has_wish
    if request.regions and not (is_lasting or request.places):
        inside = [stop for stop in request.stops if any(r.contains(stop) for r in request.regions)]
        if 0 < len(inside) < len(request.stops) and not request.situation.offers:
            return RemoveStops(ids(inside))
        if is_open:
            return Suggest(WishChange(conditions=Conditions(without_regions=keys(request.regions))))
    return keeping.exclude(request, Exclusion.AVOIDED)


def _reversal(request: Request) -> Intent | None:
    """Reverse the trip, or only the two stops that are named."""
    is_a_pair = len(request.places or request.numbers(len(request.stops))) == 2
    return edits.replace(request) if is_a_pair and len(request.stops) > 2 else ReverseTrip()


def _round_trip(request: Request) -> Intent | None:
    """Go back to the start, unless the place to go back to is another."""
    if all(term.has("back", "filler", "please", "ok", "pause") for term in request.sentence):
        return Undo()  # a bare "go back"
    if request.places and request.stops and request.places[-1] != request.stops[0]:
        return edits.move(request) if request.places[-1] in request.stops else edits.add(request)
    return SetReturn() if request.stops else None


ACTS: dict[str, Builder] = {
    "suggest": wishes.suggest,
    "more": wishes.more,
    "plan": _unless(_of_an_area(plans.plan), _is_about_papers),
    "another_plan": plans.another_plan,
    "pace": plans.change_pace,
    "add": _unless(_unless(edits.add, is_a_question), _is_a_purchase),
    "move": _unless(edits.move, is_a_question),
    "remove": removal,
    "replace": _exchange,
    "reverse": _reversal,
    "optimise": _unless(_always(OptimiseOrder()), _seeks_a_next_stop),
    "return": _round_trip,
    "one_way": _always(SetReturn(returns=False)),
    "nights": _unless(edits.nights, is_a_question),
    "schedule": _unless(edits.schedule, _only_mentions_the_schedule),
    "undo": _always(Undo()),
    "redo": _always(Redo()),
    "editor": edits.editor,
    "show": _unless(questions.show, _seeks_a_next_stop),
    "photos": questions.photos,
    "about": _unless(_of_an_area(_description), _draws_a_circle),
    "food": _of_an_area(partial(questions.about, topic=Topic.FOOD)),
    "why": partial(questions.about, topic=Topic.WHY_OFFERED),
    "safety": _unless(_of_an_area(partial(questions.about, topic=Topic.SAFETY)), _is_a_search),
    "when": _of_an_area(questions.when),
    "travel": questions.travel,
    "spots": questions.spots,
    "walk": questions.walk,
    "home": keeping.home,
    "seen": partial(keeping.exclude, why=Exclusion.SEEN),
    "avoid": _avoidance,
    "readmit": keeping.readmit,
    "language": keeping.language,
    "export": _always(trips.ExportTrip()),
    "share": _always(trips.ShareTrip()),
    "new": _unless(_always(trips.NewTrip()), _starts_with_a_place),
    "trips": _always(trips.ListTrips()),
    "open": _reopening,
    "rename": keeping.rename,
    "forget": _always(trips.Forget()),
    "hello": _always(dialogue.Welcome()),
    "help": _unless(_always(dialogue.Help()), lambda sentence: sentence.has("there")),
    "thanks": _unless(_always(dialogue.Acknowledge()), _asks_for_something),
    "visas": _unless(partial(questions.decline, reason=Reason.VISAS), _is_a_search),
    "prices": partial(questions.decline, reason=Reason.PRICES),
    "bookings": partial(questions.decline, reason=Reason.BOOKINGS),
    "off_topic": partial(questions.decline, reason=Reason.OFF_TOPIC),
    "nonsense": partial(questions.decline, reason=Reason.NOT_UNDERSTOOD),
}
