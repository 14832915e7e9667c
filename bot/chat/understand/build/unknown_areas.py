"""Noticing that a sentence says where to go, in words that were not understood."""

from collections.abc import Sequence

from bot.chat.understand.build.request import SHOWN_NAME_LENGTH, Request
from bot.chat.understand.errors import ReadingErrorCode
from bot.chat.understand.parse.lexicon import lexicon
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Term
from engine.errors import UserError

_RARE_ZIPF, _NAME_ZIPF = 2.8, 4.0
_BEFORE = ("leading.in", "leading.near", "leading.via", "leading.to", "go")
_AFTER = ("trailing.to", "days")


def refuse_unknown_area(request: Request) -> None:
    """Raise, so that a trip is not planned somewhere else."""
    sentence, situation = request.sentence, request.situation
    is_adrift = not (request.stops or situation.has_wish)
    for index, term in enumerate(sentence):
        name = term.typed[:SHOWN_NAME_LENGTH]
        if term.has("domestic") or (is_adrift and term.values("direction")):
            raise UserError(ReadingErrorCode.UNKNOWN_REGION, name=name)
        if term.is_unknown and _stands_for_an_area(sentence.terms, index, sentence.language):
            raise UserError(ReadingErrorCode.UNKNOWN_PLACE, name=name)


def _stands_for_an_area(terms: Sequence[Term], index: int, language: str) -> bool:
    term = terms[index]
    before = [one for one in terms[:index] if not one.has("filler")][-1:]
    is_cued = any(one.has(*_BEFORE) for one in before)
    if term.tokens[0].kind == "character":
        opens = not before and any(one.has(*_AFTER) for one in terms[index + 1 : index + 2])
        has_a_theme = any(one.values("theme") for one in terms)
        return term.is_unspaced_noun and (is_cued or opens) and not has_a_theme
    if term.tokens[0].kind != "word" or len(term.typed) < 4:
        return False
    is_capitalised = index > 0 and term.typed.istitle() and not lexicon(language).capitalises_nouns
    commonness = zipf(term.words[0], language)
    if any(one.has("leading.to") for one in before):  # "to" also comes before verbs
        is_a_goal = language != "en" or any(one.has("trip", "go") for one in terms[:index][-2:])
        return is_capitalised or (is_a_goal and not commonness)
    is_cued = is_cued or (not commonness and any(one.has("plan", "days") for one in before))
    is_cued = is_cued or (is_capitalised and any(one.has("of") for one in before))
    is_a_stay = index > 1 and terms[index - 2].has("days") and term is terms[-1]  # "a week in …"
    return is_cued and (is_capitalised or commonness < (_NAME_ZIPF if is_a_stay else _RARE_ZIPF))
