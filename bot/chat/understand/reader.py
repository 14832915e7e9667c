"""The one way from typed text to an intent."""

import re
from functools import partial
from threading import Lock

from bot.chat.commands import COMMANDS
from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.dialogue import Acknowledge, Clarify, Decline, Help, Reason
from bot.chat.intents.wishes import Suggest
from bot.chat.understand.arguments import EDITS, read_command
from bot.chat.understand.build import edits, keeping, list_remarks, trip_remarks, wishes
from bot.chat.understand.build.compounds import edits_in_turn
from bot.chat.understand.build.lone_days import lone_day
from bot.chat.understand.build.repeats import repeat
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.stopovers import stopover
from bot.chat.understand.classifier import Classifier
from bot.chat.understand.commands import TypedCommand, split_command
from bot.chat.understand.decision import clarified, decide
from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.features import features_of
from bot.chat.understand.moods import forbids_a_change, remarks_on_the_weather, stands_by_a_stop
from bot.chat.understand.parse.parser import Parser
from bot.chat.understand.parse.spelling import speller
from bot.chat.understand.positions import read_position
from bot.chat.understand.situation import Reading, Situation
from engine.errors import UserError
from engine.languages import LANGUAGES
from storage.gazetteer.gazetteer import Gazetteer

MAX_TEXT_LENGTH = 300
_MAX_LINK_LENGTH = 2000
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c]")
_WITHOUT_SLASH = re.compile(r"(\w+)|(weights) (.+)|(region) (.+)", re.IGNORECASE)
_PLAIN_FORMS = (
    keeping.quoted_name,
    repeat,
    edits.bare_choice,
    lone_day,
    trip_remarks.number_for_a_stop,
    trip_remarks.doubt_of_the_days,
    trip_remarks.question_of_the_whole,
    trip_remarks.too_much_moving,
    trip_remarks.refused_transport,
    list_remarks.best_of_the_list,
    list_remarks.too_far,
    list_remarks.approval,
    stopover,
    edits_in_turn,
)


class Reader:
    """Synchronous, and safe to share between threads."""

    def __init__(self, gazetteer: Gazetteer, classifier: Classifier | None = None) -> None:
        self._gazetteer = gazetteer
        self._classifier = classifier
        self._parser: Parser | None = None
        self._loading = Lock()

    def prepare(self) -> None:
        """Load what the first messages would otherwise wait for."""
        self._gazetteer.prepare()
        self._loaded()
        for language in LANGUAGES:
            speller(language).nearest("warm")

    def read(self, text: str, situation: Situation) -> Reading:
        """Say what a message means, or raise ``UserError`` if it cannot be used."""
        text = _DIRECTION_MARKS.sub("", text)
        if len(text) <= _MAX_LINK_LENGTH and (position := read_position(text)):
            return Reading(position)
        if len(text) > MAX_TEXT_LENGTH:
            raise UserError(ReadingErrorCode.TOO_LONG, limit=MAX_TEXT_LENGTH)
        if command := split_command(text) or self._without_slash(text, situation):
            parse = partial(self._request, situation)
            return Reading(read_command(command, situation, parse, self._edit))
        request = self._request(situation, text, False)
        sentence = request.sentence
        intent = self._caption(request) if situation.is_caption else self._free_text(request)
        return Reading(intent, sentence.language if sentence.is_language_sure else None)

    def _free_text(self, request: Request) -> Intent:
        if all(term.has("question", "pause") for term in request.sentence):
            is_lost = request.sentence.text.strip("?¿؟？/ ") == ""
            return Help() if is_lost else Decline(Reason.NOT_UNDERSTOOD)
        if forbids_a_change(request.sentence) or stands_by_a_stop(request.sentence, request.stops):
            return Acknowledge()  # "don't drop Porto"
        if remarks_on_the_weather(request.sentence):
            return Decline(Reason.OFF_TOPIC)
        for builder in _PLAIN_FORMS:
            if intent := builder(request):
                return clarified(intent, builder, request)
        return decide(request, self._probabilities(request))

    def _caption(self, request: Request) -> Intent:
        """Refine the photo, or plan from it. Other words are about what it shows."""
        try:
            intent = decide(request, self._probabilities(request))
        except UserError:
            return Suggest()
        if intent.kind is Kind.PLAN or (isinstance(intent, Clarify) and intent.name):
            return intent
        return wishes.suggest(request) or Suggest()

    def _edit(self, request: Request) -> Intent:
        likely = {act: p for act, p in self._probabilities(request).items() if act in EDITS}
        return decide(request, {act: p / sum(likely.values()) for act, p in likely.items()})

    def _without_slash(self, text: str, situation: Situation) -> TypedCommand | None:
        """Supply the slash where the words can only be a command."""
        if not (match := _WITHOUT_SLASH.fullmatch(" ".join(text.split()))):
            return None
        name, argument = (*filter(None, match.groups()), "")[:2]
        is_command = name.lower() in COMMANDS and COMMANDS[name.lower()].description
        if not is_command or name.lower() == "forget":  # nothing could undo that
            return None
        if situation.is_caption and name.lower() != "plan":
            return None
        if name.lower() == "region" and argument:
            terms = self._request(situation, argument, False).sentence
            if not all(term.region or term.has("anywhere") for term in terms):
                return None
        is_more = name.lower() == "next" and situation.offers
        return None if is_more else TypedCommand(name.lower(), None, argument)

    def _request(self, situation: Situation, text: str, expects_names: bool) -> Request:  # noqa: FBT001
        sentence = self._loaded()[0].parse(text, situation, expects_names=expects_names)
        return Request(sentence, situation, self._gazetteer)

    def _probabilities(self, request: Request) -> dict[str, float]:
        return self._loaded()[1].probabilities(features_of(request.sentence, request.situation))

    def _loaded(self) -> tuple[Parser, Classifier]:
        with self._loading:
            self._parser = self._parser or Parser(self._gazetteer)
            self._classifier = self._classifier or Classifier.load()
            return self._parser, self._classifier
