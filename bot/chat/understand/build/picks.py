"""Choosing from the open list."""

from itertools import pairwise

from bot.chat.intents import edits
from bot.chat.intents.base import Intent
from bot.chat.intents.wishes import Suggest, WishChange
from bot.chat.understand.build.conditions import conditions_of
from bot.chat.understand.build.request import Request
from bot.chat.understand.build.wishes import suggest
from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.parse.terms import Term
from engine.errors import UserError

_PRONOUNS = ("it", "this", "there")


def pick(request: Request) -> Intent | None:
    """Choose from the open list, by number or by "the one in Italy"."""
    sentence, offers = request.sentence, request.situation.offers
    pointers = sentence.tagged("ordinal", "digits") if offers else []
    is_refused = all(term.plays("not", "like", "remove") for term in pointers)
    if pointers and is_refused and not sentence.has("all"):
        return suggest(request)  # "not the first one", "more like 3"
    is_dated = any(term.tokens[0].kind == "ordinal" and term.plays("in") for term in pointers)
    if is_dated and not sentence.has("add", "pick"):
        return None  # "her birthday is on the 3rd"
    is_a_count = sentence.has("more") or any(
        one.has("other") and number.has("number") for one, number in pairwise(sentence)
    )
    if is_a_count and not sentence.has("ordinal", "add", "pick", "also"):
        return None  # "five more", "another five"
    if numbers := _numbers(request, pointers) or _described(request):
        return _chosen(numbers, request.situation.choices)
    if offers and request.regions and sentence.has("pick", "only"):
        return Suggest(WishChange(conditions=conditions_of(request)))
    request.refuse_unknown_name()
    subject = request.situation.subject
    is_meant = subject not in request.stops and sentence.has(*_PRONOUNS)
    return edits.AddStops((subject.id,)) if subject and is_meant else None


def _chosen(numbers: list[int], choices: tuple[Intent, ...]) -> Intent:
    """Return what the numbers stand for. Only stops can be chosen several at a time."""
    if not all(1 <= number <= len(choices) for number in numbers):
        code = ReadingErrorCode.OFF_THE_LIST if choices else ReadingErrorCode.NO_LIST
        raise UserError(code, limit=len(choices))
    picked = [choices[number - 1] for number in dict.fromkeys(numbers)]
    added = [one for one in picked if isinstance(one, edits.AddStops)]
    if len(added) == len(picked):
        return edits.AddStops(tuple(place for one in added for place in one.places))
    return picked[0]


def _described(request: Request) -> list[int]:
    """Return the numbers of the offers meant by "all of them", "that one" or "the one in Peru"."""
    sentence, subject = request.sentence, request.situation.subject
    numbers = {place: number for number, place in enumerate(request.situation.offers, 1)}
    if _takes_all(request):
        return [number for place, number in numbers.items() if place not in request.places]
    if subject and subject in numbers and sentence.has(*_PRONOUNS):
        return [numbers[subject]]
    inside = [n for place, n in numbers.items() if any(r.contains(place) for r in request.regions)]
    return inside if len(inside) == 1 and sentence.has("pick", "this", "add", "number") else []


def _takes_all(request: Request) -> bool:
    """Tell "all of them" from "these all look dreamy" and "I've seen them all"."""
    sentence = request.sentence
    is_admiring = any(term.is_unknown for term in sentence) or sentence.has("this")
    is_asked = sentence.has("add", "pick", "want") or not is_admiring
    return sentence.has("all") and is_asked and not (request.regions or sentence.has("seen"))


def _numbers(request: Request, pointers: list[Term]) -> list[int]:
    """Return the numbers that are wanted, also in "1 to 3" and "all, but drop the second"."""
    terms, offers = request.sentence.terms, request.situation.offers
    length = len(request.situation.choices)
    numbers = request.numbers(length)
    if struck := [request.place_of(term) for term in pointers if term.plays("remove")]:
        wanted = range(1, len(offers) + 1) if len(struck) == len(pointers) else numbers
        unwanted = [number for number, place in enumerate(offers, 1) if place in struck]
        return [number for number in wanted if number not in unwanted]
    if len(pointers) == len(numbers) == 2:
        first, last = map(terms.index, pointers)
        if last == first + 2 and terms[first + 1].has("to", "from"):
            return list(range(numbers[0], min(numbers[1], length + 1) + 1))
    return numbers
