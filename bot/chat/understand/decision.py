"""Choosing among the readings of a sentence: act on one, ask, or decline."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.dialogue import Clarify, Decline, Option, Reason
from bot.chat.intents.trips import Forget
from bot.chat.understand.build.acts import ACTS, Builder
from bot.chat.understand.build.request import SHOWN_NAME_LENGTH, Request
from bot.chat.understand.doubts import count_doubts, share_to_change
from bot.chat.understand.errors import ReadingErrorCode
from engine.errors import UserError

CHANGING_KINDS = frozenset({Kind.SUGGEST, Kind.PLAN, Kind.ADD, Kind.EDIT, Kind.PREFER, Kind.TRIPS})

_SURE_TO_ANSWER_INSTEAD = 0.3
_SURE_TO_ANSWER = 0.2
_SURE_TO_SEND_UNASKED = 0.7
_WORTH_BUILDING = 0.004
_WORTH_OFFERING = 0.1
_LEAST_POSSIBLE = 0.05
_LEAST_DIVISOR = 0.25
_MOST_OPTIONS = 3
_MOST_UNCLEAR_NAMES = 2


@dataclass(slots=True)
class _Candidate:
    outcome: Intent | UserError
    builder: Builder
    probability: float


def decide(request: Request, probabilities: Mapping[str, float]) -> Intent:
    """Take the likeliest act that the sentence has the values for, if it is likely enough."""
    candidates = _candidates(request, probabilities)
    possible = sum(one.probability for one in candidates)
    if possible < _LEAST_POSSIBLE:
        return Decline(Reason.NOT_UNDERSTOOD)
    best = candidates[0]
    if isinstance(best.outcome, UserError):
        raise best.outcome
    # An act that wins only because likelier ones were impossible is not sure.
    whole = max(possible, _LEAST_DIVISOR)
    doubts = count_doubts(best.outcome, request.sentence)
    if _is_sure(best.outcome, best.probability / whole, candidates, request):
        return clarified(best.outcome, best.builder, request)
    for other in candidates[1:2] if doubts else ():
        is_likely = other.probability / whole >= _SURE_TO_ANSWER_INSTEAD
        if (
            is_likely
            and isinstance(other.outcome, Intent)
            and other.outcome.kind not in CHANGING_KINDS
        ):
            return clarified(other.outcome, other.builder, request)
    options = [
        Option(clarified(one.outcome, one.builder, request))
        for one in candidates
        if isinstance(one.outcome, Intent)
        and one.outcome.kind not in {Kind.DECLINE, Kind.HELP}
        and one.probability / possible >= _WORTH_OFFERING
    ]
    return Clarify(tuple(options[:_MOST_OPTIONS])) if options else Decline(Reason.NOT_UNDERSTOOD)


def clarified(intent: Intent, builder: Builder, request: Request) -> Intent:
    """Keep what a builder made, unless a name in it has to be asked about."""
    is_unclear = any(term.is_unclear for term in request.sentence)
    return (is_unclear and with_clear_names(builder, request)) or intent


def with_clear_names(builder: Builder, request: Request) -> Intent | None:
    """Build the intent, or one for each place that an unclear name could stand for."""
    unclear = [term for term in request.sentence if term.is_unclear]
    if not unclear:
        return builder(request)
    name = unclear[0].typed[:SHOWN_NAME_LENGTH]
    if len(unclear) > _MOST_UNCLEAR_NAMES:
        raise UserError(ReadingErrorCode.TOO_MANY_UNCLEAR_NAMES, name=name)
    options = []
    for place in unclear[0].places:
        settled = replace(request, sentence=request.sentence.settled(unclear[0], place))
        if intent := with_clear_names(builder, settled):
            options.append(Option(intent, place.id))
    makes_no_difference = len(options) > 1 and len({option.intent for option in options}) == 1
    if makes_no_difference or not options:
        return options[0].intent if options else None
    return Clarify(tuple(options), name)


def _candidates(request: Request, probabilities: Mapping[str, float]) -> list[_Candidate]:
    """Build each likely act. Acts that come to the same thing pool their probability."""
    found: dict[object, _Candidate] = {}
    for act, probability in probabilities.items():
        if probability < _WORTH_BUILDING:
            break
        outcome: Intent | UserError | None
        try:
            outcome = ACTS[act](request)
        except UserError as error:
            outcome = error
        if outcome is not None:
            key = outcome.code if isinstance(outcome, UserError) else outcome
            found.setdefault(key, _Candidate(outcome, ACTS[act], 0)).probability += probability
    return sorted(found.values(), key=lambda one: -one.probability)


def _is_sure(intent: Intent, share: float, candidates: list[_Candidate], request: Request) -> bool:
    if isinstance(intent, Forget):  # nothing can undo it
        return False
    if intent.kind in CHANGING_KINDS:
        return share >= share_to_change(intent, request.sentence)
    # It hardly matters which of two questions about a place, or two refusals, is answered.
    alike = [
        c for c in candidates if isinstance(c.outcome, Intent) and c.outcome.kind is intent.kind
    ]
    least = _SURE_TO_SEND_UNASKED if count_doubts(intent, request.sentence) else _SURE_TO_ANSWER
    return share * sum(c.probability for c in alike) / alike[0].probability >= least
