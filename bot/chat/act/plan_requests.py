"""What a request for a plan means, given the trip that is open."""

from dataclasses import replace

from bot.chat.act.turn import Turn
from bot.chat.act.wishes import drop_condition
from bot.chat.intents.wishes import DropCondition, PlanTrip
from engine.facts.profile import Arrival
from engine.places import Place
from engine.trips.trip import MAX_STOPS, Stop, Trip
from storage.facts.facts import profile_of

_USUAL_STOPS = 5
_FEWEST_NEW_STOPS = 2
_NIGHTS_A_STOP = (1.3, 3.5)
_LONGEST_STAY_AT_A_SIGHT = 4  # days


def is_unrelated(intent: PlanTrip, turn: Turn) -> bool:
    """Say whether the request is for another trip than the open one, which is then filed away."""
    trip, named = turn.trip, _named(intent, turn)
    regions = turn.regions(intent.wish.conditions.regions)
    if not trip.stops or not (named or regions):
        return False
    own = [stop.place for stop in trip.stops if stop.chosen]
    if _names_one_place(intent):
        return own != named
    if regions:
        return not own or not all(any(one.contains(place) for one in regions) for place in own)
    if intent.start and intent.end:
        return set(named).isdisjoint(trip.places)
    return {p.country_code for p in named}.isdisjoint(p.country_code for p in trip.places)


def along_the_way(intent: PlanTrip, turn: Turn) -> PlanTrip:
    """End an open search between two places, and make them the plan's ends if it has none."""
    conditions = turn.state.wish.conditions
    ends = conditions.near, conditions.towards
    if not all(ends):
        return intent
    drop_condition(turn, DropCondition("near"))
    is_on_the_trip = any(place.id in ends for place in turn.trip.places)
    if is_on_the_trip or _named(intent, turn) or intent.wish.conditions.regions:
        return intent
    return replace(intent, start=ends[0], end=ends[1])


def says_only_where(intent: PlanTrip, turn: Turn) -> bool:
    """Say whether the request names its places or regions, and wishes for nothing else of them."""
    asked = intent.wish.conditions
    names_where = bool(asked.regions or _named(intent, turn))
    return names_where and not (intent.wish.scene or replace(asked, regions=()))


def requested_trip(intent: PlanTrip, turn: Turn) -> Trip:
    """Return the open trip with only the traveller's own stops, and all that the request adds."""
    trip = turn.trip
    start, end = (turn.place(one) if one else None for one in (intent.start, intent.end))
    own = [stop for stop in trip.stops if stop.chosen]
    if not start and own and own[0] == trip.stops[0] and _is_a_start(trip, end):
        start = own[0].place
    if not end and trip.fixed_end and not intent.returns:
        end = trip.places[-1]
    returns = intent.returns or (intent.end and end == start) or (trip.returns and not intent.end)
    end = None if end == start else end
    held = {stop.place: stop for stop in own}
    between = [one for one in (*held, *turn.places(intent.through)) if one not in {start, end}]
    places = dict.fromkeys(filter(None, [start, *between, end]))
    trip = replace(
        trip,
        stops=tuple(held.get(place, Stop(place)) for place in places),
        fixed_start=bool(start),
        fixed_end=bool(end and not returns),
        returns=bool(returns),
        days=_days(intent, trip),
        transport=intent.transport or trip.transport,
        pace=intent.pace or trip.pace,
    )
    return trip.starting_on(intent.first_date) if intent.first_date else trip


def stop_count(intent: PlanTrip, trip: Trip) -> int | None:
    """Return the stops asked for; with no length at all, a handful."""
    if intent.stops is not None or trip.days:
        return intent.stops
    return min(max(_USUAL_STOPS, len(trip.stops) + _FEWEST_NEW_STOPS), MAX_STOPS)


def is_stay_request(intent: PlanTrip, trip: Trip) -> bool:
    """Say whether one place is to have all the days. Nobody means a fortnight at the Taj Mahal."""
    if not _names_one_place(intent):
        return False
    place = trip.places[0]
    is_sight = place.is_destination and profile_of(place).nights <= 1
    return not is_sight or (trip.days or 0) <= _LONGEST_STAY_AT_A_SIGHT


def _names_one_place(intent: PlanTrip) -> bool:
    more = intent.start or intent.end or intent.returns or intent.wish.conditions.regions
    return len(intent.through) == 1 and not (more or intent.stops)


def _named(intent: PlanTrip, turn: Turn) -> list[Place]:
    return [*turn.places(filter(None, [intent.start, *intent.through, intent.end]))]


def _is_a_start(trip: Trip, end: Place | None) -> bool:
    """Keep the first stop first, unless it was picked for a visit and nobody can arrive there."""
    first = trip.places[0]
    can_arrive = profile_of(first).arrival is not Arrival.NONE or not first.is_destination
    return trip.fixed_start or trip.returns or (can_arrive and first != end)


def _days(intent: PlanTrip, trip: Trip) -> int | None:
    """Keep the open trip's days, unless they make no sense for the stops now asked for."""
    if intent.days is not None:
        return intent.days
    least, most = _NIGHTS_A_STOP
    if intent.stops and trip.days and not least <= (trip.days - 1) / intent.stops <= most:
        return None
    return trip.days
