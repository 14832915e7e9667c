"""What is kept from one trip to the next: preferences, and the trips themselves."""

import re
from itertools import pairwise

from bot.chat.intents import preferences, trips
from bot.chat.intents.base import Intent
from bot.chat.intents.preferences import Exclusion
from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.parse.terms import merged
from engine.languages import Units
from engine.text import fold
from engine.trips.trip import Trip

_QUOTED = re.compile(r"[\"“„«「『](.+?)[\"”“»」』]")
_BEFORE_A_TITLE = ("rename", "save", "trip", "plan", "route", "it", "this", "my", "please", "to")


def home(request: Request) -> Intent | None:
    """Say where one lives. A country stands for its main way in."""
    named = request.place_terms or request.region_terms
    if len(homes := [term for term in named if term.plays("home")]) > 1:
        named = homes[::-1] if request.sentence.has("but") else named  # "from A, but live in B"
    terms = sorted(named, key=lambda term: (term.plays("seen", "not"), not term.plays("home")))
    if not terms:
        request.refuse_unknown_name()
        is_cleared = request.sentence.has("forget", "remove")
        return preferences.SetHome() if is_cleared else preferences.ShowHome()
    place = request.place_of(terms[0])
    if terms[0].plays("not"):
        return preferences.SetHome() if place == request.situation.home else None
    return preferences.SetHome(place.id) if place else None


def exclude(request: Request, why: Exclusion) -> Intent | None:
    """Name places that were seen, or are to be avoided."""
    named = [term for term in request.sentence if term.is_name and not term.plays("home")]
    refused = [term for term in named if term.plays("not", "seen")]
    if why is Exclusion.AVOIDED and any(t.has("when") for t in request.sentence.terms[:1]):
        return None  # "which months should I avoid in Goa?"
    wanted = [t for t in named if t.region and t not in refused]
    # "Greece, but not Mykonos" is a wish.
    if any(
        one.region and place and one.region.contains(place)
        for one in wanted
        for place in map(request.place_of, refused)
    ):
        return None
    places = request.mentioned()
    regions = [t.region for t in request.region_terms if t.region and not t.plays("home")]
    if why is Exclusion.SEEN:  # "been to Spain, but not Portugal"
        unseen = [t for t in named if t.plays("not") and not t.plays("seen")]
        unseen = unseen if len(unseen) < len(named) else []
        places = [place for place in places if not any(place in t.places for t in unseen)]
        regions = [one for one in regions if not any(one == t.region for t in unseen)]
    if not (places or regions):
        request.refuse_unknown_name()
        if not (request.sentence.has("there", "it", "this") and request.subject):
            return None
        places = [request.subject]
    return preferences.Exclude(why, ids(places), keys(regions))


def readmit(request: Request) -> Intent | None:
    """Take places off a list of those left out."""
    if not (request.places or request.regions or request.sentence.has("all", "list")):
        return None
    if request.situation.offers and not request.sentence.has("avoid", "allow", "seen", "again"):
        return None  # the list is that of the offers
    why = Exclusion.SEEN if request.sentence.has("seen", "never_been") else Exclusion.AVOIDED
    return preferences.Readmit(why, ids(request.places), keys(request.regions))


def language(request: Request) -> Intent | None:
    """Choose a language or units."""
    is_of_a_place = any(term.is_name and not term.has("demonym") for term in request.sentence)
    is_of_them = any(a.has("it") and b.has("speak") for a, b in pairwise(request.sentence))
    if is_of_a_place or request.sentence.has("offtopic", "there", "ticket", "book") or is_of_them:
        return None  # what they speak there, how to say something, or air miles
    terms = [term for term in request.sentence if not term.plays("not", "instead")]
    if languages := [one for term in terms for one in term.values("language")]:
        return preferences.SetLanguage(languages[-1])
    units = {Units(one) for term in terms for one in term.values("units")}
    units.update([Units.METRIC] * any(term.has("unit.km") for term in terms))
    for one in (Units.AMERICAN, Units.BRITISH, Units.METRIC):
        if one in units:
            return preferences.SetUnits(one)
    return preferences.ShowLanguages()


def reopen(request: Request) -> Intent:
    """Open the filed trip that the sentence fits best, or else list them."""
    fits = [(_fit(trip, request), trip_id) for trip_id, trip in request.situation.filed_trips]
    fit, trip_id = max(fits, key=lambda pair: pair[0], default=(0, 0))
    is_latest = fits and not (request.places or request.regions)
    return trips.OpenTrip(trip_id) if fit or is_latest else trips.ListTrips()


def quoted_name(request: Request) -> Intent | None:
    """Name the trip if asked to, whatever the words in quotation marks would mean by themselves."""
    is_asked = request.stops and request.sentence.has("rename") and not request.sentence.has("open")
    return rename(request) if is_asked and _QUOTED.search(request.sentence.text) else None


def rename(request: Request) -> Intent:
    """Name the trip with what is in quotation marks, or else with the words after the request."""
    if quoted := _QUOTED.search(request.sentence.text):
        return trips.RenameTrip(name=quoted[1])
    terms = request.sentence.terms
    asking = [i for i, term in enumerate(terms) if term.has("rename", "save")]
    if not asking or request.sentence.language in {"ja", "fa"}:  # where the verb comes last
        return trips.RenameTrip()
    start = asking[0]
    while start < len(terms) and terms[start].has(*_BEFORE_A_TITLE, "filler", "in", "with", "of"):
        start += 1
    return trips.RenameTrip(name=merged(terms[start:]).typed)


def _fit(trip: Trip, request: Request) -> int:
    is_named = bool(trip.name) and f" {fold(trip.name)} " in f" {fold(request.sentence.text)} "
    return 3 * is_named + sum(
        place in request.places or any(region.contains(place) for region in request.regions)
        for place in trip.places
    )
