"""Verbs of removing whose object is no stop: "drop the car in Boston", ``tirar férias``."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import CLAUSE_ENDS, Term, merged

_THINGS = ("photo", "visa", "practical", "transport.car", "friend")
_WHERE = ("leading.in", "leading.to")
_GRAMMAR_ZIPF = 5.6


def without_other_removals(terms: Sequence[Term], language: str) -> list[Term]:
    """Blank each verb that takes time off, and weaken each that is said of some thing."""
    settled = list(terms)
    for index, verb in enumerate(terms):
        if verb.has("remove"):
            rest = list(takewhile(lambda term: not term.has(*CLAUSE_ENDS), terms[index + 1 :]))
            if _takes_time_off(rest):
                settled[index] = merged([verb], "filler")
            elif _is_done_at_a_place(rest, language):
                settled[index] = merged([verb], *verb.tags, "tentative")  # so Farflung asks
    return settled


def _takes_time_off(rest: Sequence[Term]) -> bool:
    after = next(dropwhile(_measures, rest), None)
    return after is not None and after.has("time_off")


def _measures(term: Term) -> bool:
    is_an_amount = term.words[0].isdigit() or bool(term.values("number", "unit", "days"))
    return is_an_amount or term.has("filler", "my")


def _is_done_at_a_place(rest: Sequence[Term], language: str) -> bool:
    """Say whether a thing comes between the verb and "in Boston"."""
    lead = [t for t in takewhile(lambda term: not term.is_name, rest) if not t.has("filler")]
    if len(lead) < 2 or not any(term.is_name for term in rest) or not lead[-1].has(*_WHERE):
        return False
    things = [term for term in lead[:-1] if not term.has("of", "my", "out")]
    return bool(things) and all(
        term.has(*_THINGS) or (term.is_unknown and zipf(term.words[0], language) < _GRAMMAR_ZIPF)
        for term in things
    )
