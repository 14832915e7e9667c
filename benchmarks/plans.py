"""How many of a first visit's essentials a twelve-day plan holds."""

import json
from collections.abc import Collection
from pathlib import Path

import numpy as np

from benchmarks import release
from benchmarks.figures import Inputs, Table, percent
from benchmarks.planning import planning_services
from bot.services.assembly import Services
from bot.services.tours import TourQuery
from engine.trips.trip import Trip

_DAYS = 12
_DATA = Path(__file__).with_name("data")
_LISTS = {"Tuned on": "essentials.tsv", "Not tuned on": "essentials_untuned.tsv"}
_OURS = "Farflung"
# The release knows no days and few regions, so it is given the count and the places to choose from.
_RELEASE = """
import json, sys
from bot.services.tours import TourQuery, TourService
from bot.settings import load_settings
from storage.gazetteer.gazetteer import Gazetteer
from storage.gazetteer.regions import Region

tours = TourService(None, Gazetteer.open(load_settings().cache_dir))
for ids, count in json.load(sys.stdin):
    plan = tours.plan(TourQuery(None, region=Region("", "", lambda p: p.id in ids)), count)
    print(json.dumps([[stop.name for stop in one] for one in (plan.stops, plan.greedy_stops)]))
"""


def run(inputs: Inputs) -> list[Table]:
    """Plan with no wish and no month. The baselines get as many stops as Farflung chose."""
    with planning_services() as services:
        shares = {name: _shares(file, services, inputs) for name, file in _LISTS.items()}
    rows = [
        [
            method,
            *(
                cell
                for by_method in shares.values()
                for held in [np.array([*by_method[method].values()])]
                for cell in (percent(held, range(len(held))), f"{sum(held >= 0.75)} of {len(held)}")
            ),
        ]
        for method in shares["Tuned on"]
    ]
    short = [
        f"{region} ({share:.0%})"
        for by_method in shares.values()
        for region, share in by_method[_OURS].items()
        if share < 0.75
    ]
    return [
        Table(
            "Essentials in twelve days",
            ["Method", *(column for name in _LISTS for column in (name, "With 75% or more"))],
            rows,
            "The mean share of each region's essentials, which a model listed in "
            "`benchmarks/data/` before seeing any plan of that region. Models also wrote the "
            "destinations' appeal, so the two share a taste. One constant was chosen with the "
            "second group's score in view. "
            f"Under 75%: {', '.join(short) or 'none'}.",
            plotted="Not tuned on",
        )
    ]


def _shares(file: str, services: Services, inputs: Inputs) -> dict[str, dict[str, float]]:
    lines = (_DATA / file).read_text(encoding="utf-8").splitlines()[1:]
    essentials = dict(line.split("\t") for line in lines)
    regions = [services.gazetteer.region(name) for name in essentials]
    ours = [services.plans.plan(Trip(days=_DAYS), TourQuery(region=one)) for one in regions]
    asked = [
        [[p.id for p in services.gazetteer.destinations if region.contains(p)], len(trip.stops)]
        for region, trip in zip(regions, ours, strict=True)
    ]
    printed = release.run("-c", _RELEASE, data_dir=inputs.work, given=json.dumps(asked))
    planned, greedy = zip(*map(json.loads, printed.splitlines()), strict=True)
    methods = {
        "The paper's greedy tour": greedy,
        "Release 0.1.0": planned,
        _OURS: [[place.name for place in trip.places] for trip in ours],
    }
    return {
        method: {
            region: _share(stops, essentials[region])
            for region, stops in zip(essentials, tours, strict=True)
        }
        for method, tours in methods.items()
    }


def _share(stops: Collection[str], essentials: str) -> float:
    """Count an essential such as ``Delphi|Meteora`` as held if any of its places is."""
    return np.mean([any(name in stops for name in one.split("|")) for one in essentials.split(";")])
