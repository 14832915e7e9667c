"""How often the city that a traveller really went to next is among the top four offered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from benchmarks.embeddings import tuning_half
from benchmarks.figures import Inputs, Table, mean_with_interval, percent
from bot.services.travel import TravelService
from engine.arrays import Floats, Ints
from engine.geography import EARTH_RADIUS_KM, unit_vectors
from engine.places import Place
from engine.tour import paper
from engine.tour.evidence import count_evidence
from engine.tour.fame import fame
from engine.tour.potentials import Potentials, stop_shares
from engine.tour.ranking import LATEST_STOPS, Candidates, StepRequest, rank
from engine.tour.weights import DEFAULT_WEIGHTS
from storage.facts.facts import profile_of
from storage.gazetteer.destinations import CATCHMENT_KM, Destinations
from storage.travel.go_next import read_go_next
from tools.evidence import as_visits, read_positions

_FOLDS = 5
_TOP = 4
_LONGEST_STEP_DAYS = 30
_TRAVEL = TravelService()
_OURS, _NEAREST = "Farflung, default weights", "Nearest city"


class _Query(NamedTuple):
    owner: str
    seen: Ints
    trip: Ints
    """The end of ``seen``, back to the last long pause."""
    answer: int


def run(inputs: Inputs) -> list[Table]:
    """Cross-validate by photographer, rebuilding the built-in figures without each test fold."""
    destinations = Destinations()
    trips, yfcc = (
        _in_cities(read_positions([inputs.data / name / "photos.csv.gz"]), destinations.places)
        for name in ("trips", "yfcc")
    )
    travellers = np.random.default_rng(0).permutation(trips["owner"].unique().sort().to_numpy())
    outcomes = []
    for fold in np.array_split(travellers, _FOLDS):
        in_fold = pl.col("owner").is_in(fold.tolist())
        methods = _Methods(pl.concat([trips, yfcc]).filter(~in_fold), destinations)
        outcomes += [
            {"owner": query.owner} | methods.hits(query)
            for query in _queries(trips.filter(in_fold))
        ]
    return [_table(pl.DataFrame(outcomes), len(destinations.places))]


class _Methods:
    """Every method, knowing only the training photos."""

    def __init__(self, training: pl.DataFrame, destinations: Destinations) -> None:
        self._places = places = destinations.places
        visits = as_visits(training)
        evidence = count_evidence(visits, places).publishable()
        potentials = Potentials(places, evidence, go_next=read_go_next(places))
        self._candidates = Candidates(places, destinations.radius_km, potentials, _TRAVEL.hours)
        appeal = np.array([profile_of(place).appeal for place in places], float)
        self._fame = fame(appeal, self._candidates.photographers, for_photo=False)
        self._photographers = evidence.photographers.astype(float)

        photos = (visits.owner, visits.city, np.ones(len(training)), len(places))
        authors = paper.author_hotness(*photos)
        together = paper.covisitedness(visits.owner, visits.city, visits.day, authors, len(places))
        self._hotness = paper.normalised(paper.city_hotness(*photos))
        self._covisitedness = paper.normalised(together)
        self._proximity = paper.normalised(paper.proximity(*_positions(places)))

    def hits(self, query: _Query) -> dict[str, bool]:
        """Say of each method whether it offers the right city."""
        unseen = np.ones(len(self._places), bool)
        unseen[query.seen] = False
        last, latest = query.seen[-1], query.trip[::-1][:LATEST_STOPS]

        def hit(score: Floats) -> bool:
            return query.answer in np.argsort(-np.where(unseen, score, -1), kind="stable")[:_TOP]

        papers = np.stack([self._hotness, self._proximity[last], self._covisitedness[last]])
        wish = StepRequest(None, DEFAULT_WEIGHTS, unseen, self._fame)
        ours = rank(self._candidates, wish, [self._places[i] for i in query.trip], _TOP)
        return {
            "Most photographed": hit(self._photographers),
            "The paper's formulas and scaling, equal weights": hit(papers.sum(axis=0)),
            "The paper's formulas and scaling, default weights": hit(
                [*DEFAULT_WEIGHTS][1:] @ papers
            ),
            _NEAREST: hit(self._proximity[last]),
            "Nearest to any of the last three stops": hit(
                self._proximity[query.trip[-3:]].max(axis=0)
            ),
            "Nearest to the last eight stops, weighted as by Farflung": hit(
                stop_shares([self._places[i] for i in latest]) @ self._proximity[latest]
            ),
            _OURS: any(one.place is self._places[query.answer] for one in ours),
        }


def _positions(places: Sequence[Place]) -> Floats:
    return np.array([(place.lat, place.lon) for place in places]).T


def _in_cities(photos: pl.DataFrame, places: Sequence[Place]) -> pl.DataFrame:
    """Match photos to destinations, islands and parks included, no further than 25 km off."""
    chord, city = KDTree(unit_vectors(*_positions(places))).query(
        unit_vectors(photos["lat"].to_numpy(), photos["lon"].to_numpy())
    )
    return photos.with_columns(city=city).filter(chord * EARTH_RADIUS_KM <= CATCHMENT_KM)


def _queries(photos: pl.DataFrame) -> Iterator[_Query]:
    arrivals = (
        photos.group_by("owner", "city").agg(pl.col("day").min()).sort("owner", "day", "city")
    )
    for (owner,), own in arrivals.group_by("owner", maintain_order=True):
        cities = own["city"].to_numpy()
        start = 0
        for step, pause in enumerate(np.diff(own["day"].to_numpy()), 1):
            if pause <= _LONGEST_STEP_DAYS:
                yield _Query(str(owner), cities[:step], cities[start:step], int(cities[step]))
            else:
                start = step


def _table(outcomes: pl.DataFrame, destinations: int) -> Table:
    held_out = outcomes.filter(~tuning_half(outcomes["owner"]))

    def row(method: str) -> list[str]:
        rates = [percent(part[method], part["owner"]) for part in (outcomes, held_out)]
        if method == _OURS:
            return [method, *rates, "", ""]
        ours, theirs = (outcomes[name].cast(float).to_numpy() for name in (_OURS, method))
        gain, low, high = mean_with_interval(100 * (ours - theirs), outcomes["owner"])
        lead = f"{gain:+.1f} ({low:+.1f} to {high:+.1f})"
        return [method, *rates, lead, f"{ours.mean() / theirs.mean():.2f}×"]

    return Table(
        "Next city in the top four",
        ["Method", "All travellers", "Those not tuned on", "Farflung's lead, points", "Ratio"],
        [row(method) for method in outcomes.columns[1:]],
        f"{len(outcomes):,} steps by {outcomes['owner'].n_unique()} travellers among "
        f"{destinations:,} destinations, with no photo; {len(held_out):,} of the steps are by "
        "travellers on whom no constant was chosen. A step is a first visit to a city within "
        f"{_LONGEST_STEP_DAYS} days of the one before, and cities already seen are left out. "
        "A method is given the trip so far, which is the unbroken run of such steps before this "
        "one; Farflung reads its last eight stops. "
        f"{_FOLDS} folds by photographer; the built-in figures are rebuilt without the test fold. "
        "The list of destinations, which all methods share, was drawn up with these photos in "
        "view. Dates are estimated upload dates, and interestingness is uniform.",
        plotted="All travellers",
    )
