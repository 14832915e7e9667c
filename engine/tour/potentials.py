"""Hotness, proximity and co-visitedness as the bot uses them, and the scale of all four.

The paper divides each potential by its largest value. With this many places that is an outlier,
and dividing by it leaves the other values too small for any weight to matter. Here a
potential is logarithmic, with 1 for the step's best candidate. ``paper.py`` has the originals.
"""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Mask
from engine.geography import EARTH_RADIUS_KM, distance_km, unit_vectors
from engine.places import Place
from engine.tour.evidence import ENOUGH_PHOTOGRAPHERS, Pairs, VisitEvidence, country_numbers

# How far each potential falls, as a natural logarithm, on its way from 1 to about 0. At the default
# weights, the first two make the first step Bayes's rule, with photographers as the prior.
_SIMILARITY_SPAN = 16.0
_HOTNESS_SPAN = 6.0
_PROXIMITY_SPAN = 4.2
_COVISITEDNESS_SPAN = 3.5

_UNSEEN_PHOTOGRAPHERS = 2.0  # the floor: a sample that missed a place has not shown it is empty
_TYPICAL_PHOTOGRAPHERS = 30.0  # of a well-known destination, in the built-in sample
_MOST_ADDED_BY_IMPORTS = 2.0  # times the built-in figure
# Packing and checking in make a very short leg no easier than a short one.
_SETTING_OUT_HOURS, _SETTING_OUT_KM = 0.3, 20.0
_ALL_AS_NEAR = 4  # places; there is little to choose among the nearest few
_NEARER_POWER, _EFFORT_POWER, _RIVALS_POWER = 1.25, 0.1, 0.9
_HALF_A_RIVAL_KM = 50.0
_FADING_POWER = 1.25  # slowly: people go back to a base, and on from there
_LEFT_BEHIND_KM = 3000.0  # a stop this far from the last counts half as much
_GO_NEXT, _GO_NEXT_BACK = 0.2, 0.5  # a city's guide lists every outing; an outing's, the way on
_SAME_COUNTRY_VISITS = 2.0  # what a shared country is worth, in photographers who saw both cities
_DOUBT_BETWEEN_COUNTRIES = 10.0  # photographers; so that a handful make only a weak link


class Potentials:
    """What is known of the destinations before any query: built-in figures, refined by an atlas."""

    def __init__(
        self,
        destinations: Sequence[Place],
        built_in: VisitEvidence,
        atlas: VisitEvidence | None = None,
        go_next: Mask | None = None,
    ) -> None:
        self._go_next = go_next
        self._points = _points(destinations)
        self._rivals = self._count_around(self._points)
        self._photographers = built_in.photographers + _UNSEEN_PHOTOGRAPHERS
        sources = [built_in]
        if atlas is not None:
            sources.append(atlas)
            # Nobody knows how an import was chosen, so it may outweigh the built-in sample neither
            # as a whole nor, by much, in any one city.
            share = min(self._photographers.sum() / max(atlas.photographers.sum(), 1), 1)
            most = _MOST_ADDED_BY_IMPORTS * self._photographers
            self._photographers += np.minimum(share * atlas.photographers, most)

        codes, self._country = country_numbers(destinations)
        self._country_number = {code: number for number, code in enumerate(codes)}
        self._cities = [source.cities for source in sources]
        countries = _matrix([source.countries for source in sources], len(codes))
        self._countries = countries / (countries.max(axis=1)[:, None] + _DOUBT_BETWEEN_COUNTRIES)
        np.fill_diagonal(self._countries, 1)

    def photographers(self, towns: int = 0) -> Floats:
        """Return the evidence of hotness for each destination, then for some other towns.

        This is the second factor of eq. 3. The first is left out: interestingness is a rank within
        a city, so its sum only counts photos, and one busy camera can supply any number of those.
        """
        return np.pad(self._photographers, (0, towns), constant_values=_UNSEEN_PHOTOGRAPHERS)

    def rivals(self, towns: Sequence[Place]) -> Floats:
        """Count the places that share the visitors to each one's area, itself included."""
        return np.concatenate([self._rivals, 1 + self._count_around(_points(towns))])

    def covisits(
        self, origin: int | None, country_code: str, towns: Sequence[Place]
    ) -> tuple[Floats, Mask]:
        """Return the logarithmic evidence for going on to each place, and where many people do.

        ``origin`` is the destination that the stop is or lies in, if any. Most pairs of cities have
        no evidence of their own, so Wikivoyage's "Go next" links and the habits between their
        countries count too.
        """
        size = len(self._country)
        direct, by_country, by_guides = np.zeros((3, size + len(towns)))
        often = np.zeros(len(direct), bool)
        if origin is not None:
            # Everyone has been to Paris; undamped, this would be hotness a second time.
            damping = np.sqrt(_TYPICAL_PHOTOGRAPHERS / self._photographers)
            for pairs in self._cities:
                rows = np.flatnonzero(pairs.origin == origin)
                target = pairs.target[rows]
                direct[target] += pairs.strength[rows] * damping[target]
                often[target] |= pairs.photographers[rows] >= ENOUGH_PHOTOGRAPHERS
            if (links := self._go_next) is not None:
                by_guides[:size] = _GO_NEXT * links[origin] + _GO_NEXT_BACK * links[:, origin]
        if (country := self._country_number.get(country_code)) is not None:
            by_country[:size] = self._countries[country, self._country]
        by_country[size:] = [town.country_code == country_code for town in towns]
        return np.log1p(direct) + np.log1p(_SAME_COUNTRY_VISITS * by_country) + by_guides, often

    def _count_around(self, points: Floats) -> Floats:
        # Chords do for arcs here, and a row at a time needs no table of all pairs.
        scale = 2 * (EARTH_RADIUS_KM / _HALF_A_RIVAL_KM) ** 2
        return np.array([np.sum(1 / (1 + scale * (1 - self._points @ one))) for one in points])


def stop_shares(latest: Sequence[Place]) -> Floats:
    """Return how much each of the latest stops, the last stop first, counts towards the next."""
    lat, lon = np.array([(stop.lat, stop.lon) for stop in latest]).T
    behind = distance_km(lat[0], lon[0], lat, lon) / _LEFT_BEHIND_KM
    weights = np.arange(1, len(latest) + 1) ** -_FADING_POWER / (1 + behind)
    return np.asarray(weights / weights.sum())


def scale_similarity(log_chance: Floats, among: Mask) -> Floats:
    """Scale the vision model's log-probabilities; a place that it cannot judge comes last."""
    log_chance = np.fmax(log_chance, -1e6)
    return _below(log_chance - log_chance[among].max(), _SIMILARITY_SPAN)


def scale_hotness(photographers: Floats, among: Mask) -> Floats:
    """Scale numbers of photographers."""
    return _below(np.log(photographers / photographers[among].max()), _HOTNESS_SPAN)


def scale_proximity(
    hours: Floats, km: Floats, shares: Floats, rivals: Floats, among: Mask
) -> Floats:
    """Scale eq. 5. Each row holds the ways from one of the latest stops, which has a share.

    By air all of a continent is about five hours away, though the fare and the bother grow with
    the distance. So the effort is a geometric mean of the two. What deters a traveller most is not
    the effort itself but how many places take less: 300 km is far in Tuscany, and near in Peru.
    Those who do come to an area divide among its places.
    """
    effort = np.log((hours + _SETTING_OUT_HOURS) * (km + _SETTING_OUT_KM)) / 2
    nearer = np.array([np.searchsorted(np.sort(row), row) for row in effort])
    pulls = (nearer + _ALL_AS_NEAR) ** -_NEARER_POWER * np.exp(-_EFFORT_POWER * effort)
    pull = np.log(shares @ pulls / rivals**_RIVALS_POWER)
    return _below(pull - pull[among].max(), _PROXIMITY_SPAN)


def scale_covisitedness(covisits: Floats, best: float) -> Floats:
    """Scale :meth:`Potentials.covisits`; where even the best is weak, none reaches 1."""
    return np.minimum(covisits / max(best, _COVISITEDNESS_SPAN), 1)


def _below(log_ratio: Floats, span: float) -> Floats:
    """Map a ratio to the best into (0, 1]: straight in its logarithm, then levelling off.

    It never goes flat, so the weakest candidates keep their order.
    """
    return np.asarray(np.logaddexp(0, np.minimum(log_ratio, 0) + span) / np.logaddexp(0, span))


def _points(places: Sequence[Place]) -> Floats:
    return unit_vectors([place.lat for place in places], [place.lon for place in places])


def _matrix(sources: Sequence[Pairs], size: int) -> Floats:
    total = np.zeros((size, size))
    for pairs in sources:
        total[pairs.origin, pairs.target] += pairs.strength
    return total
