"""Everything that one conversation remembers."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.languages import Units
from engine.places import Place
from engine.tour.weights import DEFAULT_WEIGHTS, PotentialWeights
from engine.trips.trip import Trip
from storage.chats.wish import Wish


@dataclass(frozen=True, slots=True)
class Excluded:
    """Places and regions that are never suggested. Regions and countries are held by key."""

    places: tuple[Place, ...] = ()
    regions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    """What holds for all of a chat's trips."""

    weights: PotentialWeights = DEFAULT_WEIGHTS
    home: Place | None = None
    avoided: Excluded = field(default_factory=Excluded)
    seen: Excluded = field(default_factory=Excluded)
    language: str | None = None
    """Set by ``/language``; otherwise the chat follows the traveller."""
    units: Units | None = None


@dataclass(frozen=True, slots=True)
class FiledTrip:
    """A trip that is not open, with the wish that steered it."""

    trip: Trip
    wish: Wish


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """The values that would take a change back. What it left alone is ``None``."""

    trip_id: int | None = None
    trip: Trip | None = None
    wish: Wish | None = None
    preferences: Preferences | None = None
    filed: dict[int, FiledTrip | None] = field(default_factory=dict)


class ListKind(StrEnum):
    """What the numbers on a list stand for."""

    NONE = auto()
    OFFERS = auto()
    SPOTS = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenList:
    """The latest list, which a typed number refers to."""

    serial: int = 0
    """Rises with each new list, so that a panel can tell whether it is still the latest."""
    kind: ListKind = ListKind.NONE
    choices: tuple[str, ...] = ()
    """The encoded intent behind each number."""
    offers: tuple[Place, ...] = ()
    earlier: tuple[int, ...] = ()
    """The places that were offered on the pages before this one."""
    beside: Place | None = None
    """The stop that an offer would replace or follow, unless it would go at the end."""
    spot_list: int | None = None


@dataclass(frozen=True, slots=True)
class Gallery:
    """The place whose albums were opened last, and its photos in the order of their numbers."""

    place: int
    photos: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Promise:
    """An answer that is to follow a harvest."""

    intent: str
    """Encoded."""
    run: str
    """Tells the process that is working on it from a later one."""
    made: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ChatState:
    """The fields of ``Change`` can be undone; the rest is the thread of the conversation."""

    revision: int
    """Rises with every change. Buttons carry it, which exposes a stale Undo."""
    trip_id: int
    trip: Trip = field(default_factory=Trip)
    wish: Wish = field(default_factory=Wish)
    preferences: Preferences = field(default_factory=Preferences)
    filed: dict[int, FiledTrip] = field(default_factory=dict)

    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()
    open_list: OpenList = field(default_factory=OpenList)
    gallery: Gallery | None = None
    promises: tuple[Promise, ...] = ()
    subject: Place | None = None
    """The place last spoken of."""
    last_question: str = ""
    """The encoded intent of the latest message, if it was a question that "and Porto?" repeats."""
    written_language: str | None = None
    """The language that the traveller last clearly wrote in, if not their app's."""
    last_tap: str = ""
    """The button behind the latest change, so that pressing it twice changes nothing more."""
    naming: int | None = None
    """The trip whose name was asked for, while the next message is the answer."""
