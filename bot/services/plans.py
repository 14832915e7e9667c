"""Whole trips, for the chat and the command line."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from bot.services.assessment import Assessment
from bot.services.tour_query import TourQuery
from bot.services.tours import TourService
from bot.services.travel import TravelService
from engine.arrays import Floats, Mask
from engine.errors import UserError
from engine.facts.months import Months
from engine.facts.profile import PlaceKind
from engine.facts.seasons import OutOfSeason
from engine.places import Place
from engine.planning.request import PlanErrorCode, PlanRequest, World
from engine.planning.stays import appeal_worth
from engine.planning.worth import worth
from engine.tour.limits import Limit, blame
from engine.tour.ranking import rank
from engine.travel.choice import rules_out_flying
from engine.travel.legs import Leg
from engine.trips.trip import Stop, Trip
from storage.facts.facts import profile_of
from storage.gazetteer.gazetteer import Gazetteer

_POOR_MATCH = 0.4  # of its worth, for a place that misses a condition
_IDLE, _FEWEST_IDLE_DAYS = 1.5, 3  # times the days that would do, and days more
_SOON_SEEN = {PlaceKind.PARK, PlaceKind.DESERT, PlaceKind.RUINS, PlaceKind.LANDMARK}
_NEAR_KM = 350
_FROM_HOME_KM_A_DAY = 600


class PlanService:
    """Synchronous; a plan takes a tenth of a second or more, so call it from a thread.

    A query says what is wished for and what is ruled out. The trip holds the rest: the stops that
    stay, the ends, the days, the month, the way of travelling and the pace.
    """

    def __init__(self, gazetteer: Gazetteer, tours: TourService, travel: TravelService) -> None:
        self._gazetteer = gazetteer
        self._tours = tours
        self._travel = travel

    def plan(
        self, trip: Trip, query: TourQuery, stop_count: int | None = None, *, or_fewer: bool = False
    ) -> Trip:
        """Choose the stops and their nights, or raise ``UserError`` with the part at fault."""
        from engine.planning.planner import plan

        if query.home and _sets_out_from_home(trip, query):
            loop = replace(trip, stops=(Stop(query.home),), fixed_start=True, returns=True)
            with suppress(UserError):  # an islander's road trip has to be elsewhere
                loop = self.plan(loop, query, stop_count and stop_count + 1, or_fewer=or_fewer)
                if len(loop.stops) > 1:
                    return loop
        request = self._request(_leaving_home(trip, query), query)
        request = replace(request, stop_count=stop_count, or_fewer=or_fewer)
        if request.also:
            with suppress(UserError):  # what the traveller did not ask for is never at fault
                return plan(request, self._world)
        return plan(replace(request, also=()), self._world)

    def plan_stay(self, trip: Trip, query: TourQuery) -> Trip:
        """Spend all the days at the trip's first stop, with day trips."""
        from engine.planning.city_stay import plan_stay

        return plan_stay(self._request(trip, query), self._world)

    def other_day_trips(self, trip: Trip) -> list[Place]:
        """Return the further places that repay a day out from a stay, best first."""
        from engine.planning.city_stay import day_trips_from

        outings = day_trips_from(trip.places[0], self._request(trip, TourQuery()), self._world)
        return [place for place in outings if place not in trip.places]

    def misses_the_wish(self, trip: Trip, query: TourQuery) -> OutOfSeason | bool:
        """Say whether no stop meets the wish's conditions; if the month is why, say when to go."""
        suitability = self._tours.assess(replace(query, month=trip.month, among=())).suitability
        if missed := next((one for one in suitability.out_of_season if one.months), None):
            return missed
        ids = [place.id for place in self._gazetteer.destinations]
        is_stop = np.isin(ids, [place.id for place in trip.places])
        return bool(is_stop.any() and not suitability.good(is_stop).any())

    def another_version(self, trip: Trip, query: TourQuery) -> Trip:
        """Plan the same days with other stops."""
        from engine.planning.steering import another_version

        return another_version(self._request(trip, query), self._world)

    def change_pace(self, trip: Trip, query: TourQuery, *, faster: bool) -> Trip:
        """Plan the same days with more stops, or with fewer."""
        from engine.planning.steering import change_pace

        return change_pace(self._request(trip, query), self._world, faster=faster)

    def adjust(self, trip: Trip, query: TourQuery, *, before: Trip) -> Trip:
        """Fit a plan's stops to other days or transport, adding or dropping as few as it can."""
        from engine.planning.steering import adjust

        return adjust(self._request(trip, query), self._world, before=before)

    def share_nights(self, trip: Trip) -> Trip:
        """Share out the nights after an edit, if the trip has a length. It grows if it must."""
        from engine.planning.nights import share_nights

        return share_nights(trip, self._world) if trip.days else trip

    def with_length(self, trip: Trip) -> Trip:
        """Give each stop the nights that it deserves, and the trip their length."""
        from engine.planning.nights import share_nights

        return share_nights(replace(trip, days=None), self._world)

    def fewer_days_would_do(self, trip: Trip) -> int | None:
        """Return the days that a tour's stops deserve, if it has far more.

        A stay is as long as was wished, except at a place that one sees and leaves, such as a park.
        """
        if not trip.days or (trip.is_stay and profile_of(trip.places[0]).kind not in _SOON_SEEN):
            return None
        enough = self.with_length(trip).days or trip.days
        return enough if trip.days >= max(_IDLE * enough, enough + _FEWEST_IDLE_DAYS) else None

    def best_order(self, trip: Trip) -> Trip:
        """Put the stops in the order that spends least time on the way."""
        from engine.planning.planner import arrange

        return arrange(trip, self._world)

    def way_out(self, trip: Trip) -> Leg | None:
        """Return the journey from a remote last stop to an airport or a main line."""
        from engine.planning.way_out import way_out

        return way_out(trip, self._world) if trip.days else None

    def prepare(self) -> None:
        """Load the solver and the network, so that the first plan does not wait for them."""
        self.plan(Trip(days=3), TourQuery())

    @property
    def _world(self) -> World:
        router = self._travel.router()
        radius_km, covisitedness = self._gazetteer.radius_km, self._tours.covisitedness
        town_at = self._gazetteer.nearest_town
        return World(router, profile_of, radius_km, covisitedness, self._airports, town_at)

    @cached_property
    def _airports(self) -> list[Place]:
        return [one for one in self._gazetteer.destinations if profile_of(one).arrival]

    @cached_property
    def _appeal(self) -> Floats:
        return np.array([appeal_worth(profile_of(one)) for one in self._gazetteer.destinations])

    @cached_property
    def _is_ski_resort(self) -> Mask:
        return np.array([profile_of(one).is_ski_resort for one in self._gazetteer.destinations])

    @cached_property
    def _short_seasons(self) -> list[Months | None]:
        return [profile_of(one).only_season for one in self._gazetteer.destinations]

    def _is_pointless(self, assessment: Assessment) -> Mask:
        """Mark tulip fields and ski slopes, unless they are in season or wished for."""
        query = assessment.query
        shut = np.array([bool(one and query.month not in one) for one in self._short_seasons])
        has_a_wish = bool(query.conditions.themes) or query.similarity is not None
        return np.asarray(shut & ~(assessment.good & has_a_wish))

    def _request(self, trip: Trip, query: TourQuery) -> PlanRequest:
        kept = tuple(stop.place for stop in trip.stops if stop.chosen)
        query = replace(query, stops=kept, month=trip.month, transport=trip.transport, among=())
        assessment = self._tours.assess(query)
        in_season = assessment.allowed & ~self._is_pointless(assessment)
        rows = np.flatnonzero(in_season if in_season.any() else assessment.allowed)
        if not len(rows) and not kept:
            raise UserError(PlanErrorCode.NO_PLACE_SUITS, limit=blame(assessment.limits))
        places = [assessment.candidates.places[row] for row in rows]
        values = self._worth(assessment, trip)[rows].tolist() if places else []
        worth_of = dict(zip(places, values, strict=True))
        if query.home and len(worth_of) > 1:  # it is no holiday
            worth_of.pop(query.home, None)
        return PlanRequest(
            trip=trip,
            worth=worth_of,
            also=self._implied_stops(assessment, worth_of),
            bounded=bool({Limit.REGION, Limit.REGIONS, Limit.NEAR} & assessment.limits.keys()),
            weights=query.weights,
        )

    def _worth(self, assessment: Assessment, trip: Trip) -> Floats:
        query, log_fit, allowed = (
            assessment.query,
            assessment.suitability.log_fit,
            assessment.allowed,
        )
        likeness = assessment.similarity
        if likeness is not None and log_fit is not None:
            likeness = likeness - log_fit
        log_fit, likeness = (None if one is None else one[allowed] for one in (log_fit, likeness))
        if log_fit is not None:  # few places have every theme, but a trip can
            log_fit = log_fit / max(len(query.conditions.themes), 1) ** 0.5
        value = np.zeros(len(allowed))
        value[allowed] = worth(self._appeal[allowed], log_fit, likeness, query.weights)
        value[~assessment.good] *= _POOR_MATCH
        if not (query.month or query.conditions.themes):
            value[self._is_ski_resort] *= _POOR_MATCH
        if origin := assessment.near or (None if query.stops else query.home):
            reach_km = _NEAR_KM if assessment.near else _FROM_HOME_KM_A_DAY * (trip.days or 10)
            if assessment.near or not (query.region or query.conditions.regions):
                value /= 1 + (assessment.candidates.onward_from(origin).km / reach_km) ** 2
        return value

    def _implied_stops(self, assessment: Assessment, worth_of: dict[Place, float]) -> list[Place]:
        """Return the best match for a photo, or the best place in each of several regions."""
        query = assessment.query
        if query.similarity is not None and not query.stops:
            return [one.place for one in rank(assessment.candidates, assessment.request(), (), 1)]
        regions = [*filter(None, map(self._gazetteer.region, query.conditions.regions))]
        unvisited = [one for one in regions if not any(map(one.contains, query.stops))]
        insides = ([*filter(region.contains, worth_of)] for region in unvisited if len(regions) > 1)
        return [*dict.fromkeys(max(one, key=worth_of.__getitem__) for one in insides if one)]


def _sets_out_from_home(trip: Trip, query: TourQuery) -> bool:
    """Say whether a trip goes overland, and to nowhere in particular."""
    says_where = query.region or query.conditions.regions or query.conditions.near
    has_a_goal = query.similarity is not None or any(stop.chosen for stop in trip.stops)
    return rules_out_flying(trip.transport) and not (says_where or has_a_goal)


def _leaving_home(trip: Trip, query: TourQuery) -> Trip:
    """Spend no night at a start that is the traveller's home, or a loop's that nobody visits."""
    if not (trip.fixed_start and trip.stops) or trip.stops[0].nights_fixed:
        return trip
    start = trip.places[0]
    is_home = start == query.home or (trip.returns and not start.is_destination)
    return trip.with_nights(start, 0) if is_home else trip
