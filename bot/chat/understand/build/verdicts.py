"""Which of the places in a message that removes stops are to go, and which to stay."""

from bot.chat.understand.build.request import Request
from bot.chat.understand.parse.terms import Sentence, Term, clauses_of
from engine.places import Place

_VERDICTS = ("keep", "remove", "leave_be")
_OF_ASKING = ("show", "about", "what", "how", "when", "is_it", "how_long", "how_far", "how_many")


def all_beyond(request: Request) -> list[Place]:
    """Return the stops in "everything after Porto" or "the one before Porto"."""
    stops, terms = request.stops, request.place_terms
    if len(terms) != 1 or terms[0].places[0] not in stops or not terms[0].plays("before", "after"):
        return []
    if terms[0].plays("to") and not request.sentence.has("all"):  # German's "nach" means both
        return []
    index = stops.index(terms[0].places[0])
    beyond = stops[index + 1 :] if terms[0].plays("after") else stops[:index][::-1]
    return list(beyond if request.sentence.has("all") else beyond[:1])


def is_asked_about(name: Term, sentence: Sentence) -> bool:
    """Notice Rome in "drop Milan and tell me about Rome"."""
    earlier = sentence.terms[: sentence.terms.index(name)]
    verbs = [term for term in earlier if term.has(*_VERDICTS, *_OF_ASKING)]
    is_second = len(verbs) > 1 and verbs[0].has("remove") and not verbs[-1].has(*_VERDICTS)
    return is_second and not name.plays("remove", "not")


def is_kept(term: Term, request: Request) -> bool:
    """Tell "keep Porto" and "all but Porto" from "not Porto"."""
    sentence = request.sentence
    verb = _verb_of(term, sentence)
    if verb and verb.has("leave_be"):
        return True
    if term.plays("not"):  # "drop all but Porto" refuses twice
        return sentence.has("all") and sentence.has("remove", "forget", "restart")
    if verb or sentence.has("remove"):
        return bool(verb and verb.has("keep"))
    refuses_another = any(one.plays("not") for one in request.place_terms)
    return refuses_another or (sentence.has("keep", "only") and not sentence.has("not"))


def _verb_of(name: Term, sentence: Sentence) -> Term | None:
    """Return the word that keeps or drops a place. Its clause says on which side to look."""
    clause = next(one for one in clauses_of(sentence.terms) if name in one)
    first = next(term for term in clause if term.places or term.has(*_VERDICTS))
    index = sentence.terms.index(name)
    comes_last = first.places and clause[-1].has(*_VERDICTS)
    words = sentence.terms[index:] if comes_last else reversed(sentence.terms[:index])
    return next((term for term in words if term.has(*_VERDICTS)), None)
