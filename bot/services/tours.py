"""Ranking for the chat and the command line, on the atlas's latest potentials."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.services.assessment import Assessment
from bot.services.tour_query import TourQuery, hard_limits
from bot.services.travel import TravelService
from engine.arrays import Floats, Mask
from engine.facts.table import FactTable
from engine.geography import distance_km
from engine.places import Place
from engine.text import counted
from engine.tour.evidence import VisitEvidence, count_evidence
from engine.tour.limits import Limit
from engine.tour.offers import Offer, Shortlist, on_the_way
from engine.tour.potentials import Potentials, scale_covisitedness
from engine.tour.ranking import Candidates, Suggestion, rank
from storage.atlas.potentials import newer_evidence, read_visits, store_evidence
from storage.atlas.store import Atlas
from storage.facts.facts import fact_table
from storage.gazetteer.evidence import BUILT_IN, decode, encode
from storage.gazetteer.gazetteer import Gazetteer
from storage.travel.go_next import read_go_next

__all__ = ["RefreshSummary", "TourQuery", "TourService"]


@dataclass(frozen=True, slots=True)
class RefreshSummary:
    """What a refresh counted."""

    photos: int
    photographers: int
    destinations: int

    def __str__(self) -> str:
        return (
            f"Counted {counted(self.photos, 'photo')} "
            f"by {counted(self.photographers, 'photographer')} "
            f"in {counted(self.destinations, 'destination')}."
        )


class TourService:
    """Answers from the built-in figures alone until :meth:`load` or :meth:`refresh` adds more."""

    def __init__(
        self, atlas: Atlas, gazetteer: Gazetteer, travel: TravelService | None = None
    ) -> None:
        self.cautioned: frozenset[str] = frozenset()
        """The countries that are left out unless the traveller asks for them."""
        self._travel = travel or TravelService()
        self._atlas = atlas
        self._gazetteer = gazetteer
        self._built_in = decode(BUILT_IN.read_bytes(), gazetteer.destinations)
        self._revision: int | None = None
        self._loading = asyncio.Lock()
        self._candidates = self._with_evidence(None)

    async def load(self) -> None:
        """Take up the stored potentials, if any process has refreshed them since the last call."""
        async with self._loading:
            if stored := await newer_evidence(self._atlas, self._revision):
                revision, content = stored
                evidence = await asyncio.to_thread(decode, content, self._gazetteer.destinations)
                self._candidates = await asyncio.to_thread(self._with_evidence, evidence)
                self._revision = revision

    async def refresh(self) -> RefreshSummary:
        """Count the atlas afresh, store the result and swap it in; queries carry on meanwhile."""
        destinations = self._gazetteer.destinations
        positions = {place.id: index for index, place in enumerate(destinations)}
        revision, visits = await read_visits(self._atlas, positions)

        def count() -> tuple[bytes, RefreshSummary]:
            distinct = (
                int(np.count_nonzero(np.bincount(ids))) for ids in (visits.owner, visits.city)
            )
            content = encode(count_evidence(visits, destinations), destinations)
            return content, RefreshSummary(len(visits.owner), *distinct)

        content, summary = await asyncio.to_thread(count)
        await store_evidence(self._atlas, revision, content)
        await self.load()
        return summary

    def offers(self, query: TourQuery, top: int) -> Shortlist:
        """Return the best next stops with their reasons. Call it from a thread."""
        return self.assess(query).offers(top)

    def explain(self, query: TourQuery, place: Place) -> Offer | None:
        """Say how a destination stands to a query, whether or not it would be offered."""
        row = self._gazetteer.index_of(place.id)
        return None if row is None else self.assess(query).explain(row)

    def rank(self, query: TourQuery, top: int) -> list[Suggestion]:
        """Return the next stops strictly by score; none if the query rules every place out."""
        assessment = self.assess(query)
        return rank(assessment.candidates, assessment.request(), query.stops, top)

    def assess(self, query: TourQuery) -> Assessment:
        """Set a query against every candidate."""
        gazetteer, conditions = self._gazetteer, query.conditions
        candidates, facts = self._candidates, self._facts
        if towns := [place for place in query.among if gazetteer.index_of(place.id) is None]:
            candidates = candidates.with_towns(towns)
            facts = fact_table(candidates.places)
        limits = hard_limits(query, candidates.places, gazetteer, self.cautioned)
        near = gazetteer.place(conditions.near) if conditions.near else None
        if conditions.within_km or conditions.within_hours:
            near = near or (query.stops[-1] if query.stops else query.home)
            if near:
                limits[Limit.NEAR] = self._within_reach(query, near, candidates)
        if near and conditions.towards and (end := gazetteer.place(conditions.towards)):
            limits[Limit.NEAR] = limits.get(Limit.NEAR, True) & on_the_way(
                candidates.onward_from(near).km,
                candidates.onward_from(end).km,
                float(distance_km(near.lat, near.lon, end.lat, end.lon)),
            )
        like = None
        if conditions.like and (model := gazetteer.place(conditions.like)):
            # A town has no profile, so the destination that it lies in or beside speaks for it.
            km = candidates.onward_from(model).km[: len(gazetteer.destinations)]
            like = int(km.argmin())
        return Assessment(query, candidates, facts, limits, near, like)

    def covisitedness(self, places: Sequence[Place]) -> Floats:
        """Return how commonly each two places are combined, from 0 to 1; 0 for other towns."""
        rows = [self._gazetteer.index_of(place.id) for place in places]
        covisits = np.array([self._candidates.onward_from(place).covisits for place in places])
        known = covisits[:, [row or 0 for row in rows]] * [row is not None for row in rows]
        return scale_covisitedness((known + known.T) / 2, best=0)

    def likeliest(self, count: int) -> list[Place]:
        """Return the destinations most likely to be chosen, which are worth harvesting first."""
        return [suggestion.place for suggestion in self.rank(TourQuery(), count)]

    def _with_evidence(self, atlas: VisitEvidence | None) -> Candidates:
        destinations = self._gazetteer.destinations
        potentials = Potentials(destinations, self._built_in, atlas, read_go_next(destinations))
        return Candidates(destinations, self._gazetteer.radius_km, potentials, self._travel.hours)

    @cached_property
    def _facts(self) -> FactTable:
        return fact_table(self._gazetteer.destinations)

    def _within_reach(self, query: TourQuery, origin: Place, candidates: Candidates) -> Mask:
        km, hours = query.conditions.within_km, query.conditions.within_hours
        around = candidates.onward_from(origin)
        reached = around.elsewhere & (around.km <= (km or np.inf))
        if hours:
            reached &= self._travel.hours([origin], candidates.places, query.transport)[0] <= hours
        return reached
