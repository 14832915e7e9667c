"""Whether words of refusal are about a stop itself, or only about something at it."""

from bot.chat.intents.base import Intent
from bot.chat.intents.edits import SetReturn
from bot.chat.understand.build import edits
from bot.chat.understand.build.request import Request
from bot.chat.understand.moods import is_a_question
from bot.chat.understand.parse.terms import clauses_of


def removal(request: Request) -> Intent | None:
    """Remove a stop only if some word says so; otherwise show what can be done with it."""
    sentence = request.sentence
    is_refused = any(
        term.plays("not") and (term.is_name or term.has("ordinal")) for term in sentence
    )
    if sentence.has("hotel", "ticket") and any(t.plays("in", "to") for t in request.place_terms):
        return None  # "cancel my hotel in Porto"
    if is_refused and sentence.has("return") and request.places == list(request.stops[:1]):
        return SetReturn(returns=False)
    if sentence.has("shorter") and sentence.has("time", "unit.night", "unit.day", "stay"):
        return edits.nights(request)  # "less time in Porto"
    if _refuses_only_a_detail(request) or _refuses_something_at_a_stop(request):
        return edits.editor(request)
    if is_refused or sentence.has("remove", "keep", "only", "forget", "avoid", "shorter"):
        return edits.remove(request)
    is_about_a_stop = set(request.places) & set(request.stops) and not is_a_question(sentence)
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


def _refuses_something_at_a_stop(request: Request) -> bool:
    """Notice "skip the Colosseum" and "Rome without a car", which both keep Rome."""
    named = [term for term in request.place_terms if term.places[0] in request.stops]
    if not named or any(term.plays("not", "remove") and not term.is_sight for term in named):
        return False
    return all(term.is_sight for term in named) or (
        len(clauses_of(request.sentence.terms)) == 1
        and any(t.plays("not") and t.values("theme", "transport") for t in request.sentence)
    )
