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
from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.parse.terms import Sentence
from engine.tour.conditions import Conditions

Builder = Callable[[Request], Intent | None]

_REQUESTS = ("add", "pick", "want", "go", "me", "please", "also", "make", "move", "change", "start",
             "end", "stay", "replace", "then", "longer", "shorter")  # fmt: skip


def _always(intent: Intent) -> Builder:
    return lambda _: intent


def _unless(builder: Builder, is_ruled_out: Callable[[Sentence], bool]) -> Builder:
    return lambda request: None if is_ruled_out(request.sentence) else builder(request)


def _is_a_question(sentence: Sentence) -> bool:
    """Tell "is Fez too much?" from "can we add Fez?", which only looks like a question."""
    if sentence.has("which", "compare") and sum(bool(term.places) for term in sentence) > 1:
        return True
    opens_with_a_verb = any(term.has("is_it", "surprise") for term in sentence.terms[:1])
    is_relative = any(t.places for t in sentence.terms[:1]) and sentence.has("before", "after")
    asks_what = sentence.has("what") and (sentence.has("question") or not is_relative)
    is_asking = (
        opens_with_a_verb or asks_what or sentence.has("why", "where", "how_many", "how_long")
    )
    return is_asking and not sentence.has(*_REQUESTS)


def _is_a_purchase(sentence: Sentence) -> bool:
    """Tell "get me tickets for Rome" from "I have tickets, add Rome"."""
    is_buying = sentence.has("ticket", "hotel") and sentence.has("book", "please", "price")
    return is_buying and not sentence.has("add", "then", "pick")


def _is_a_search(sentence: Sentence) -> bool:
    """Tell "somewhere safe" and "sun without a visa" from questions about safety and visas."""
    is_open = sentence.has("anywhere", "where", "suggest") or bool(
        sentence.values("theme", "quality")
    )
    is_condition = sentence.has("not", "anywhere", "where") and not sentence.has("is_it", "price")
    return is_open and is_condition and not any(term.places for term in sentence)


def _removal(request: Request) -> Intent | None:
    """Remove a stop only if some word says so; otherwise show what can be done with it."""
    sentence = request.sentence
    is_refused = any(
        term.plays("not") and (term.is_name or term.has("ordinal")) for term in sentence
    )
    if sentence.has("hotel", "ticket") and any(t.plays("in", "to") for t in request.place_terms):
        return None  # "cancel my hotel in Porto"
    if is_refused and sentence.has("return") and request.places == list(request.stops[:1]):
        return SetReturn(returns=False)
    if _refuses_only_a_detail(request):
        return edits.editor(request)
    if is_refused or sentence.has("remove", "keep", "only", "forget", "avoid", "shorter"):
        return edits.remove(request)
    is_about_a_stop = set(request.places) & set(request.stops) and not _is_a_question(sentence)
    return edits.editor(request) if is_about_a_stop else None


def _refuses_only_a_detail(request: Request) -> bool:
    """Notice "don't end in Milan" and "not too long in Milan", which both keep Milan."""
    sentence = request.sentence
    refused = [term for term in request.place_terms if term.plays("not")]
    if len(refused) != 1 or sentence.has("remove") or refused[0].places[0] not in request.stops:
        return False
    is_placed = refused[0].plays("start", "end") or sentence.has("ordinal")
    is_placed = is_placed or any(
        term.plays("before", "after") for term in request.place_terms if term not in refused
    )
    return is_placed or (sentence.has("long_time") and refused[0].plays("in", "to"))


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
    "plan": plans.plan,
    "another_plan": plans.another_plan,
    "pace": plans.change_pace,
    "add": _unless(_unless(edits.add, _is_a_question), _is_a_purchase),
    "move": _unless(edits.move, _is_a_question),
    "remove": _removal,
    "replace": _exchange,
    "reverse": _reversal,
    "optimise": _always(OptimiseOrder()),
    "return": _round_trip,
    "one_way": _always(SetReturn(returns=False)),
    "nights": _unless(edits.nights, _is_a_question),
    "schedule": _unless(edits.schedule, lambda s: _is_a_question(s) and not s.may_be_a_statement),
    "undo": _always(Undo()),
    "redo": _always(Redo()),
    "editor": edits.editor,
    "show": questions.show,
    "photos": questions.photos,
    "about": _description,
    "food": partial(questions.about, topic=Topic.FOOD),
    "why": partial(questions.about, topic=Topic.WHY_OFFERED),
    "safety": _unless(partial(questions.about, topic=Topic.SAFETY), _is_a_search),
    "when": questions.when,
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
    "new": _always(trips.NewTrip()),
    "trips": _always(trips.ListTrips()),
    "open": keeping.reopen,
    "rename": keeping.rename,
    "forget": _always(trips.Forget()),
    "hello": _always(dialogue.Welcome()),
    "help": _unless(_always(dialogue.Help()), lambda sentence: sentence.has("there")),
    "thanks": _always(dialogue.Acknowledge()),
    "visas": _unless(partial(questions.decline, reason=Reason.VISAS), _is_a_search),
    "prices": partial(questions.decline, reason=Reason.PRICES),
    "bookings": partial(questions.decline, reason=Reason.BOOKINGS),
    "off_topic": partial(questions.decline, reason=Reason.OFF_TOPIC),
    "nonsense": partial(questions.decline, reason=Reason.NOT_UNDERSTOOD),
}
