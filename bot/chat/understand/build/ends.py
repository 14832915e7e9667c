"""Where a plan is to start and to end."""

from itertools import pairwise

from bot.chat.understand.build.request import Request
from bot.chat.understand.parse.terms import Term
from engine.geography import distance_km
from engine.places import Place

_FLIES_IN_FROM_KM = 1500


def ends_of(request: Request) -> tuple[Place | None, Place | None]:
    """Find the start and the end, in "from A to B", "A to B", "between A and B" and the like."""
    terms = [term for term in request.place_terms if not term.plays("not", "seen", "like")]
    start = _stated_start(terms)
    later = [term for term in terms if term is not start]
    end = _first(later, "end") or (_first(later[::-1], "to") if start else None)
    if not start:
        for earlier, following in pairwise(terms):
            is_between = earlier.plays("between") and following.plays("between")
            if is_between or (following.plays("to") and not earlier.plays("to", "via", "home")):
                start, end = earlier, end or _first(terms[::-1], "to") or following
                break
    plain = [term for term in terms if not term.roles]
    if not start and len(plain) == 2 and any(term.plays("via") for term in terms):
        start, end = plain  # "Vienna Venice, stopping in Ljubljana"
    if not start and _is_a_route(terms, request):
        start, end = terms[0], terms[-1]
    if not start and terms and not terms[0].roles - {"of"}:  # "Rome to Sicily"
        start = terms[0] if any(term.plays("to") for term in request.region_terms) else None
    start = start or _first(terms, "home") or _whereabouts(terms, request)
    if start and not end and (later := [t for t in terms if t.places != start.places]):
        # "Back from Milan" names the end, and so does "из Тбилиси в Ереван".
        follows = request.sentence.terms[request.sentence.terms.index(start) + 1 :][:2]
        is_way_back = request.sentence.has("return") and not later[-1].plays("via")
        end = _first(later, "from") or (later[-1] if is_way_back else None)
        end = end or next((t for t in later if t in follows and t.plays("in")), None)
    is_both = start and (start.roles >= {"from", "to"} or start.roles >= {"start", "end"})
    if is_both and not end:
        end = start
    if start and not start.plays("start") and _is_left_by_air(start.places[0], request):
        return None, end.places[0] if end and end.plays("end") else None
    return start.places[0] if start else None, end.places[0] if end else None


def _stated_start(terms: list[Term]) -> Term | None:
    """Take the first of two ends for the start: what ends there, such as a cruise, comes before."""
    start = _first(terms, "start") or _first([t for t in terms if not t.plays("end")], "from")
    endings = [term for term in terms if term.plays("end")]
    return start or (endings[0] if len(endings) > 1 else None)


def _is_a_route(terms: list[Term], request: Request) -> bool:
    """Notice "road trip Bordeaux Bilbao": a way of travelling, and names with no "and" between."""
    sentence = request.sentence
    if len(terms) < 2 or not (sentence.values("transport") or sentence.has("route")):
        return False
    run = sentence.terms[sentence.terms.index(terms[0]) : sentence.terms.index(terms[-1])]
    return all(term.places or term.has("pause", "then") for term in run)


def _whereabouts(terms: list[Term], request: Request) -> Term | None:
    """Find London in "I'm in London, plan a week in Scotland"."""
    said = request.sentence.terms
    here = [
        c for a, b, c in zip(said, said[1:], said[2:], strict=False) if a.has("me") and b.has("in")
    ]
    return next((term for term in terms if term in here), None) if request.regions else None


def _is_left_by_air(origin: Place, request: Request) -> bool:
    """Say whether a trip "from London" to a far region begins only on landing there."""
    regions = [term.region for term in request.region_terms if term.region]
    if not regions or len(request.places) > 1:
        return False
    inside = (p for p in request.gazetteer.destinations if any(r.contains(p) for r in regions))
    distances = (distance_km(origin.lat, origin.lon, place.lat, place.lon) for place in inside)
    return bool(min(distances, default=0) > _FLIES_IN_FROM_KM)


def _first(terms: list[Term], role: str) -> Term | None:
    return next((term for term in terms if term.plays(role)), None)
