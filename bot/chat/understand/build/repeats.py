"""The last question, asked again of something else: "and Porto?", "what about in May?"."""

from dataclasses import replace

from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.questions import About, ShowAlbums, Travel, When
from bot.chat.intents.spots import FindSpots, Walk
from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.build.schedule import month_of, transport_of
from bot.chat.understand.parse.terms import Sentence, Term
from engine.places import Place

_MARKS = ("likewise", "what_about", "turns_to", "question", "what", "how")
_PADDING = ("and", "but", "ok", "in", "to", "from", "of", "with", "please", "filler", "pause",
            "thanks", "ordinal_prefix")  # fmt: skip
_OF_A_PLACE = (Reason.VISAS, Reason.PRICES, Reason.BOOKINGS)


def repeat(request: Request) -> Intent | None:
    """Put the places, month or transport that are all a message says into the last question."""
    asked, sentence = request.situation.last_question, request.sentence
    if asked is None or not _is_elliptical(sentence):
        return None
    month, transport = month_of(request), transport_of(sentence)
    places, regions = request.mentioned(), keys(request.regions)
    if isinstance(asked, When) and not transport:
        about = replace(asked, places=ids(places), regions=regions) if places or regions else asked
        return replace(about, month=month, measure=None) if month else about
    if isinstance(asked, Travel) and not (month or regions):
        return replace(_other_way(asked, places, request), transport=transport or asked.transport)
    return None if month or transport else _of_other_places(asked, places, regions)


def _is_elliptical(sentence: Sentence) -> bool:
    spoken = [term for term in sentence if not term.has("ok", "thanks", "pause")]
    is_marked = sentence.has(*_MARKS) or any(term.has("and") for term in spoken[:1])
    rest = [term for term in sentence if not _is_a_value(term)]
    is_bare = all(term.has(*_MARKS, *_PADDING) and not term.has("then") for term in rest)
    is_refusal = any(term.plays("not") for term in sentence)
    return is_marked and is_bare and not is_refusal and len(rest) < len(sentence.terms)


def _is_a_value(term: Term) -> bool:
    is_a_pointer = term.has("ordinal", "number")
    return term.is_name or is_a_pointer or bool(term.values("month", "season", "transport"))


def _other_way(asked: Travel, places: list[Place], request: Request) -> Travel:
    origins = [term.places[0] for term in request.place_terms if term.plays("from")]
    origin = next(iter(origins or places[:-1]), None)
    destination = next((place for place in reversed(places) if place != origin), None)
    if destination and not origin and destination.id == asked.origin:
        return replace(asked, origin=asked.destination, destination=asked.origin)
    return replace(
        asked,
        origin=origin.id if origin else asked.origin,
        destination=destination.id if destination else asked.destination,
    )


def _of_other_places(asked: Intent, places: list[Place], regions: tuple[str, ...]) -> Intent | None:
    match asked:
        case About() | Decline() if places or regions:
            is_answerable = isinstance(asked, About) or asked.reason in _OF_A_PLACE
            return replace(asked, places=ids(places), regions=regions) if is_answerable else None
        case _ if len(places) != 1:
            return None
        case FindSpots() | ShowAlbums():
            return replace(asked, place=places[0].id)
        case Walk():
            return Walk(places[0].id)
    return FindSpots(places[0].id) if asked.kind is Kind.SPOTS else None
