"""One path through optional visits, for the most prizes less costs: an orienteering problem.

PyVRP solves it by iterated local search. It counts in whole numbers and knows only depots, so the
path runs from one free depot and back to it, and the costs of starting and ending are its links.
"""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyvrp
from pyvrp.exceptions import PenaltyBoundWarning
from pyvrp.search import NeighbourhoodParams, PerturbationParams
from pyvrp.stop import MaxIterations

from engine.arrays import Floats

FORBIDDEN = 1e4
"""A cost that outweighs every prize."""

_SEARCHES = 3
_COST_UNITS = 10_000
_VISIT_UNITS = 200  # so that a visit too many is sometimes worth its penalty, as a way to a swap
_PARAMETERS = pyvrp.SolveParams(
    ils=pyvrp.IteratedLocalSearchParams(history_length=8),
    # The default penalties are made for searches a thousand times longer.
    penalty=pyvrp.PenaltyParams(solutions_between_updates=6, min_penalty=10, max_penalty=400),
    neighbourhood=NeighbourhoodParams(num_neighbours=24),
    perturbation=PerturbationParams(max_perturbations=12),
)

# A problem with no room for more than its required visits is no fault.
warnings.filterwarnings("ignore", category=PenaltyBoundWarning)


class Visit(NamedTuple):
    """One way to see a place. A path takes at most one of a place's visits."""

    place: int
    days: int = 0
    prize: float = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PathProblem:
    """Places are numbered as in the matrices."""

    visits: Sequence[Visit]
    required: Sequence[int]
    """In an order that is known to work."""
    cost: Floats
    start_cost: Floats
    end_cost: Floats
    link_days: Floats | None = None
    end_days: Floats | None = None
    most_days: float = 10_000
    most_visits: int = 10_000


def solve(problem: PathProblem, iterations: int) -> list[Visit]:
    """Return the best path found, or the required places' shortest visits if none fits."""
    visits, options = problem.visits, defaultdict(list)
    for number, visit in enumerate(visits):
        options[visit.place].append(number)
    group = {place: number for number, place in enumerate(options)}
    size = len(problem.cost)
    no_days = np.zeros((size, size))
    link_days = no_days if problem.link_days is None else problem.link_days
    end_days = no_days[0] if problem.end_days is None else problem.end_days
    # The penalty for a day too many has to be able to outweigh what a day can win.
    day_units = round(max(100, *(50 * visit.prize for visit in visits)))
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0)] * (size + 1),
        clients=[
            pyvrp.Client(
                visit.place + 1,
                pickup=[_VISIT_UNITS],
                service_duration=visit.days * day_units,
                prize=round(visit.prize * _COST_UNITS),
                required=False,
                group=group[visit.place],
            )
            for visit in visits
        ],
        depots=[pyvrp.Depot(0)],
        vehicle_types=[
            pyvrp.VehicleType(
                capacity=[problem.most_visits * _VISIT_UNITS],
                shift_duration=round(problem.most_days * day_units),
            )
        ],
        distance_matrices=[
            _with_depot(problem.cost, problem.start_cost, problem.end_cost, _COST_UNITS)
        ],
        duration_matrices=[_with_depot(link_days, no_days[0], end_days, day_units)],
        groups=[
            pyvrp.ClientGroup(own, place in problem.required) for place, own in options.items()
        ],
    )
    known = [min(options[place], key=lambda one: visits[one].days) for place in problem.required]
    start = pyvrp.Solution(data, [known] if known else [])
    # A search seldom leaves the part of the map that it settles in, so several short ones are run.
    results = (
        pyvrp.solve(
            data,
            MaxIterations(iterations // _SEARCHES),
            seed,
            collect_stats=False,
            params=_PARAMETERS,
            initial_solution=None if seed else start,
        )
        for seed in range(_SEARCHES)
    )
    result = min(results, key=pyvrp.Result.cost)
    # The solver would sooner pay a forbidden cost, such as a wrong start, than overrun the days.
    if result.is_feasible() and result.best.distance() < FORBIDDEN * _COST_UNITS:
        known = [step.idx for route in result.best.routes() for step in route if step.is_client()]
    return [visits[number] for number in known]


def _with_depot(links: Floats, out: Floats, back: Floats, units: int) -> Any:
    matrix = np.block([[0, out], [back[:, None], links]])
    np.fill_diagonal(matrix, 0)
    return np.asarray(np.round(np.clip(matrix, 0, FORBIDDEN) * units), np.int64)
