"""Questions about places, seasons, journeys and spots."""

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Decline, Reason
from bot.chat.intents.preferences import ShowHome
from bot.chat.intents.questions import About, ShowAlbums, ShowTrip, Topic, Travel, When
from bot.chat.intents.spots import FindSpots, Walk
from bot.chat.intents.wishes import PlanTrip
from bot.chat.understand.build.conditions import themes_of
from bot.chat.understand.build.measures import level_asked, stay_asked
from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.build.scenes import leftover_words
from bot.chat.understand.build.schedule import month_of, transport_of
from engine.facts.themes import AUDIENCES
from engine.places import Place
from engine.trips.trip import Transport

_THE_WHOLE_TRIP = ("trip", "route", "plan", "all", "each", "unit.stop")
_MEASURES = ("how_long", "how_far", "how_many", "takes", "distance")


def about(request: Request, topic: Topic = Topic.OVERVIEW) -> Intent | None:
    """Ask what places are like, or compare them."""
    places, regions = _asked_about(request), keys(request.regions)
    offers, sentence = request.situation.offers, request.sentence
    places = [] if _means_the_trip(request) else places
    if sentence.has("between") and not sentence.has("compare", "unsure", "pick", "which"):
        is_on_the_way = all(term.places[0] in request.stops for term in request.place_terms)
        if is_on_the_way and request.places:
            return None
    names = [term for term in sentence if term.is_name]
    if len(names) > 1 and names[0].region and names[1].places and names[1].plays("not"):
        return None  # "Greek islands other than Santorini"
    if offers and regions and not places and sentence.has("only", "refine"):
        return None  # it narrows the list
    is_unnamed = not (request.mentioned() or regions)
    if is_unnamed and offers and sentence.has("compare", "which") and topic is Topic.OVERVIEW:
        places = list(offers)
    elif len(places) == 1 and sentence.has("compare") and sentence.has("it", "this", "there"):
        places = [*filter(None, [request.subject]), *places]
    if not (places or regions or request.stops):
        return None
    is_of_themes = topic is Topic.OVERVIEW and bool(places) and not sentence.has("sights")
    themes = _reasons_to_go(request) if is_of_themes else ()
    level = level_asked(sentence) if topic is Topic.OVERVIEW else None
    return About(ids(places), regions, topic, themes, level)


def when(request: Request) -> Intent | None:
    """Ask about the seasons, the weather in a month, or the days needed."""
    themes = _reasons_to_go(request)
    places, regions = _asked_about(request), keys(request.regions)
    if not (places or regions or request.stops or themes):
        return None
    is_unnamed = not (request.mentioned() or request.sentence.has("there", "it", "this"))
    is_of_all = is_unnamed or _means_the_trip(request)
    if is_of_all and len(request.stops) > 1 and places and places[0] in request.stops:
        places = []
    if is_unnamed and not (regions or request.stops or request.sentence.has("which")):
        regions = request.situation.regions_spoken_of
        places = [] if regions else places
    month = month_of(request)
    stay = None if month else stay_asked(request.sentence)
    return When(ids(places), regions, month, themes, stay)


def travel(request: Request) -> Intent | None:
    """Ask the way between two places, or about the legs of the trip."""
    sentence = request.sentence
    is_asking = sentence.has("question", "how") or sentence.asks_whether
    is_chained = sum(term.plays("to") for term in request.place_terms) > 1  # "A to B to C"
    is_of_the_way = sentence.has("get_to", *_MEASURES) or sentence.values("transport")
    is_of_a_month = month_of(request) and len(request.places) < 2 and not is_of_the_way
    is_a_tour = (is_chained or sentence.has("theme.road_trip")) and not sentence.has(*_MEASURES)
    is_a_plan = (is_a_tour or (sentence.amount("days") or 0) > 2) and not is_asking
    if is_a_plan or is_of_a_month:
        return None
    if sentence.has("own_home") and not request.situation.home and len(request.places) < 2:
        return ShowHome()  # which says how to set one
    terms = [t for t in sentence if t.places or t.has("ordinal", "there", "here")]
    terms = [t for t in sentence if t in terms or (t.region and t.region in request.regions)]
    named = [term for term in terms if term.is_name]
    if len(named) < 2:
        request.refuse_unknown_name()
    ends = [
        (t, place) for t in (named if len(named) > 1 else terms) if (place := request.place_of(t))
    ]
    origins = [p for t, p in ends if t.plays("from", "home", "start") or t.has("here")]
    origin = next(iter(origins), None)
    if origin and len(ends) == 1 and sentence.has("where"):
        return None
    others = [(term, place) for term, place in ends if place != origin]
    targets = [place for term, place in others if term.plays("to")]
    destination = targets[-1] if targets else others[-1][1] if others else None
    origin = origin or next((place for _, place in others if place != destination), None)
    is_arriving = origin and origin not in request.stops and len(named) == 1
    if (
        is_arriving
        and request.stops
        and not (request.situation.subject or request.situation.offers)
    ):
        destination = request.stops[0]  # "how do we get there from London?"
    if destination is None and (origin or not sentence.has(*_THE_WHOLE_TRIP)):
        is_one_leg = origin or request.situation.offers or request.subject not in request.stops
        destination = request.subject if is_one_leg and request.subject != origin else None
    if destination is None and origin:
        origin, destination = None, origin
    if origin is None and destination in request.stops[1:]:
        origin = request.stops[request.stops.index(destination) - 1]
    if not (destination or request.stops):
        return None
    is_choice = len(sentence.values("transport")) > 1
    transport = None if is_choice else transport_of(sentence)
    return Travel(
        _id(origin), _id(destination), None if transport is Transport.OVERLAND else transport
    )


def photos(request: Request) -> Intent | None:
    """Ask to see a place."""
    places = _asked_about(request)
    return ShowAlbums(places[0].id) if places else None


def show(request: Request) -> Intent | None:
    """Ask to see the trip. With only offers so far, its plan and its length are yet to be found."""
    sentence = request.sentence
    if request.situation.offers and not request.stops:
        if stay_asked(sentence):
            return when(request)
        if sentence.has("plan") and not sentence.has("show", "my"):
            return PlanTrip()
    return ShowTrip()


def spots(request: Request) -> Intent | None:
    """Ask for a town's little-known spots, perhaps for one kind of thing."""
    sentence = request.sentence
    if request.regions and not request.places:
        return None
    wants_fewer = any(term.plays("not") for term in sentence.tagged("quality.crowded"))
    is_of_a_town = request.mentioned() or sentence.has("there", "spot")
    if request.situation.offers and wants_fewer and not is_of_a_town:
        return None  # it refines the list
    cued = [term.places[0] for term in request.place_terms if term.plays("in", "of", "near")]
    places = cued or _asked_about(request)
    things = [t for t in sentence if t.values("theme", "scene") and not t.plays("not")]
    things = [term for term in things if not AUDIENCES.issuperset(term.values("theme", "scene"))]
    if sentence.language == "en":
        words = [term.typed.lower() for term in things]
    else:
        words = [term.values("scene", "theme")[0].replace("_", " ") for term in things]
    is_terse = not sentence.has("question", "me", "where", "what", "locals", "somewhere", "make")
    wanted = (" or " if sentence.has("or") else " ").join(dict.fromkeys(words))
    wanted = wanted or (leftover_words(sentence) if is_terse else "")
    return FindSpots(_id(next(iter(places), None)), wanted)


def walk(request: Request) -> Intent:
    """Ask for a walk."""
    return Walk(_id(next(iter(request.places), None)))


def decline(request: Request, reason: Reason) -> Intent:
    """Say no, keeping the places that a link could be about."""
    if reason in {Reason.OFF_TOPIC, Reason.NOT_UNDERSTOOD}:
        return Decline(reason)
    terms = [t for t in request.sentence if not t.plays("from", "home") and not t.has("demonym")]
    places = [term.places[0] for term in terms if term.places]
    regions = [term.region for term in terms if term.region]
    if not (places or regions or _means_the_trip(request)):
        places = list(filter(None, [request.subject]))
    return Decline(reason, ids(places), keys(regions))


def _reasons_to_go(request: Request) -> tuple[str, ...]:
    return tuple(one for one in themes_of(request.sentence) if one not in AUDIENCES)


def _asked_about(request: Request) -> list[Place]:
    """Return the places meant, or none where the question is about a region or the trip."""
    if (places := request.mentioned()) or request.regions:
        return places
    request.refuse_unknown_name()
    if request.sentence.has(*_THE_WHOLE_TRIP) and request.stops:
        return []
    return list(filter(None, [request.subject]))


def _means_the_trip(request: Request) -> bool:
    """Say whether nothing is named, and no one stop has been spoken of since the plan."""
    situation = request.situation
    is_unnamed = not (situation.subject or situation.offers or request.mentioned())
    return is_unnamed and len(request.stops) > 1


def _id(place: Place | None) -> int | None:
    return place.id if place else None
