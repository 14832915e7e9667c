"""What a message can refer to, and what comes of reading it."""

from dataclasses import dataclass
from datetime import date

from bot.chat.intents.base import Intent
from bot.chat.intents.dialogue import Decline
from bot.chat.intents.questions import About, When
from engine.languages import Units
from engine.places import Place
from engine.tour.conditions import Conditions
from engine.trips.trip import Trip


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """A chat at the moment when a message arrives."""

    language: str
    """The one in which the chat is being answered."""
    today: date
    units: Units = Units.METRIC
    trip: Trip = Trip()  # noqa: RUF009 - frozen
    offers: tuple[Place, ...] = ()
    """The places on the open list, if it is a list of offers."""
    choices: tuple[Intent, ...] = ()
    """What each number on the open list stands for, whatever kind of list it is."""
    last_question: Intent | None = None
    """What the message before asked, unless it was no question."""
    subject: Place | None = None
    """The place last spoken of, which "there" and "it" mean."""
    home: Place | None = None
    has_wish: bool = False
    wished: Conditions = Conditions()  # noqa: RUF009 - frozen
    filed_trips: tuple[tuple[int, Trip], ...] = ()
    """With their ids, newest first."""
    is_caption: bool = False
    """Whether the text came with a photo, which it then refines."""

    @property
    def regions_spoken_of(self) -> tuple[str, ...]:
        """Those of the last question or of the open list, unless one place has taken over."""
        asked = self.last_question
        if isinstance(asked, About | When | Decline) and (asked.places or asked.regions):
            return () if asked.places else asked.regions
        is_of_a_place = self.subject in (*self.offers, *self.trip.places)
        return self.wished.regions if self.offers and not is_of_a_place else ()


@dataclass(frozen=True, slots=True)
class Reading:
    """A message's intent, with its language where the words leave no doubt of that."""

    intent: Intent
    language: str | None = None
