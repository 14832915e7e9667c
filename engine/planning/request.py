"""What a plan is asked for, what it draws on, and why it may be impossible."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import auto
from typing import TYPE_CHECKING

from engine.arrays import Floats
from engine.errors import ErrorCode
from engine.facts.profile import Profile
from engine.places import Place
from engine.tour.weights import DEFAULT_WEIGHTS, PotentialWeights
from engine.trips.trip import Trip

if TYPE_CHECKING:
    from engine.travel.router import Router


class PlanErrorCode(ErrorCode):
    """Which part of a request is at fault. The error's arguments hold the nearest that can be."""

    TOO_FEW_DAYS = auto()
    """``days`` are needed."""
    TOO_FEW_STOPS = auto()
    """``stops`` have to be in it already."""
    TOO_FEW_PLACES = auto()
    """Only ``stops`` places suit and can be reached."""
    NO_WAY_OVERLAND = auto()
    """Only a flight goes from ``origin`` to ``destination``."""
    NO_PLACE_SUITS = auto()
    """``limit`` is the condition to drop."""
    NO_OTHER_VERSION = auto()
    NO_FASTER = auto()
    NO_SLOWER = auto()


@dataclass(frozen=True, slots=True)
class World:
    """What is known before any request."""

    router: "Router"
    profile_of: Callable[[Place], Profile]
    radius_km: Callable[[Place], float]
    covisitedness: Callable[[Sequence[Place]], Floats]
    """For each two of these places, from 0 to 1."""
    airports: Sequence[Place]
    """The destinations where a trip can start or end."""
    town_at: Callable[[float, float], Place]
    """The town at a latitude and longitude."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlanRequest:
    """Everything that decides a plan: the same request gives the same one."""

    trip: Trip
    """Its chosen stops stay, and its ends, days, transport and pace hold."""
    worth: Mapping[Place, float]
    """The places that may be added, and what a night at each is worth."""
    stop_count: int | None = None
    """Exactly this many stops, day trips included."""
    or_fewer: bool = False
    """Whether fewer will do, where there are not so many places."""
    also: Sequence[Place] = ()
    """Places that must be in this plan, though the traveller did not pick them."""
    bounded: bool = False
    """Whether the traveller said where; if not, the plan keeps near its given stops."""
    weights: PotentialWeights = DEFAULT_WEIGHTS
