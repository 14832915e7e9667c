"""One step of a tour: the weighted sum of the four potentials (tour paper, eq. 10)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from engine.arrays import Floats, Mask
from engine.geography import distance_km
from engine.places import Place
from engine.tour import potentials as scales
from engine.tour.potentials import Potentials
from engine.tour.weights import DEFAULT_WEIGHTS, LABELS, PotentialWeights
from engine.trips.trip import Transport

HoursFrom: TypeAlias = Callable[[Sequence[Place], Sequence[Place], Transport | None], Floats]
"""Gives the hours from some places to others."""

LATEST_STOPS = 8  # that proximity and co-visitedness are measured from


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A candidate for the next stop, with its score and four potentials, each from 0 to 1."""

    place: Place
    score: float
    similarity: float
    hotness: float
    proximity: float
    covisitedness: float
    km: float | None
    """From the last stop, or from the place that it has to be near."""
    often_visited_together: bool
    """True only on direct evidence, never on what is assumed from the two countries."""


@dataclass(frozen=True, slots=True)
class Onward:
    """How every candidate stands to one stop."""

    km: Floats
    covisits: Floats
    often: Mask
    elsewhere: Mask
    """False for the stop itself, its suburbs, and whatever it is a suburb or part of."""


class Candidates:
    """The destinations and then any other towns on offer; every array here follows that order."""

    def __init__(
        self,
        destinations: Sequence[Place],
        radius_km: Callable[[Place], float],
        potentials: Potentials,
        hours_from: HoursFrom,
        towns: Sequence[Place] = (),
    ) -> None:
        self.places = (*destinations, *towns)
        self._potentials = potentials
        self.hours_from = hours_from
        self.photographers = potentials.photographers(len(towns))
        self.rivals = potentials.rivals(towns)
        self._destinations = destinations
        self._towns = towns
        self._radius_of = radius_km
        self._lat, self._lon, self._radius_km = np.array(
            [(place.lat, place.lon, radius_km(place)) for place in self.places]
        ).T
        self._country = np.array([place.country_code for place in self.places])

    def with_towns(self, towns: Sequence[Place]) -> Self:
        """Return the same destinations followed by these towns."""
        return type(self)(
            self._destinations, self._radius_of, self._potentials, self.hours_from, towns
        )

    def onward_from(self, stop: Place) -> Onward:
        """Relate every candidate to a stop, which may be any town."""
        km = distance_km(stop.lat, stop.lon, self._lat, self._lon)
        # A border makes a place of its own, however near: Monaco is no suburb of Nice.
        same = (self._country == stop.country_code) & (
            km < np.maximum(self._radius_km, self._radius_of(stop))
        )
        around = np.flatnonzero(same[: len(self._destinations)])
        host = int(around[km[around].argmin()]) if len(around) else None
        covisits, often = self._potentials.covisits(host, stop.country_code, self._towns)
        return Onward(km, covisits, often, elsewhere=~same)

    def still_open(self, allowed: Mask, stops: Sequence[Place]) -> Mask:
        """Strike out the stops and their suburbs."""
        for stop in stops:
            allowed = allowed & self.onward_from(stop).elsewhere
        return allowed

    def appeal(self, similarity: Floats | None, among: Mask, fame: Floats | None = None) -> Floats:
        """Return similarity and hotness as two rows: what does not depend on the last stop."""
        looks = np.zeros(len(among))
        if similarity is not None:
            looks = scales.scale_similarity(similarity, among)
        hotness = scales.scale_hotness(self.photographers if fame is None else fame, among)
        return np.stack([looks, hotness])


@dataclass(frozen=True, slots=True)
class StepRequest:
    """What a traveller asks of the next stop."""

    similarity: Floats | None
    """A log-likelihood for each candidate; ``None`` if nothing is wished for."""
    weights: PotentialWeights
    allowed: Mask
    fame: Floats | None = None
    """The evidence for hotness, if it is more than the count of photographers."""
    near: Place | None = None
    """Where proximity is measured from, if not from the latest stops."""
    transport: Transport | None = None


class Step:
    """Every candidate's potentials and score as the next stop. At least one must be open."""

    def __init__(
        self, candidates: Candidates, request: StepRequest, stops: Sequence[Place]
    ) -> None:
        self.places = candidates.places
        self._open = among = candidates.still_open(request.allowed, stops)
        self._table = table = np.zeros((4, len(among)))
        table[:2] = candidates.appeal(request.similarity, among, request.fame)
        origins = [request.near] if request.near else stops[::-1][:LATEST_STOPS]
        around = [*map(candidates.onward_from, origins)]
        self._onward = onward = around[0] if around else None
        if onward:
            hours = candidates.hours_from(origins, candidates.places, request.transport)
            km = np.array([one.km for one in around])
            shares = scales.stop_shares(origins)
            covisits = shares @ np.array([one.covisits for one in around])
            table[2] = scales.scale_proximity(hours, km, shares, candidates.rivals, among)
            table[3] = scales.scale_covisitedness(covisits, covisits[among].max())
        self.score = step_weights(request, is_first=not origins) @ table
        self._tie_break = np.array([*DEFAULT_WEIGHTS]) @ table

    def best(self, among: Mask, top: int) -> list[int]:
        """Return the rows of the best of these candidates, best first."""
        rows = np.flatnonzero(self._open & among)
        return [
            int(row) for row in rows[np.lexsort((-self._tie_break[rows], -self.score[rows]))][:top]
        ]

    def suggestion(self, row: int) -> Suggestion:
        """Return one candidate's figures."""
        onward = self._onward
        return Suggestion(
            self.places[row],
            min(float(self.score[row]), 1.0),
            **dict(zip(LABELS, self._table[:, row].tolist(), strict=True)),
            km=float(onward.km[row]) if onward else None,
            often_visited_together=bool(onward and onward.often[row]),
        )


def rank(
    candidates: Candidates, request: StepRequest, stops: Sequence[Place], top: int
) -> list[Suggestion]:
    """Return the best next stops, best first."""
    if not candidates.still_open(request.allowed, stops).any():
        return []
    step = Step(candidates, request, stops)
    return [step.suggestion(row) for row in step.best(request.allowed, top)]


def step_weights(request: StepRequest, *, is_first: bool) -> Floats:
    """Share the weight among the potentials that this step has.

    The first stop has no proximity or co-visitedness, and without a photo there is no similarity.
    If that leaves nothing with any weight, the defaults decide the step.
    """
    available = np.array([request.similarity is not None, True, not is_first, not is_first])
    weights = available * np.array([*request.weights])
    if not weights.any():
        weights = available * np.array([*DEFAULT_WEIGHTS])
    return np.asarray(weights / weights.sum())
