"""What the words around a possible name say about it."""

from collections.abc import Sequence

from bot.chat.understand.parse.terms import Term
from bot.chat.understand.parse.tokens import words_of
from engine.places import Place

_BEFORE_A_NAME = (
    *(f"leading.{role}" for role in ("from", "to", "in", "near", "via", "between", "home", "like")),
    *(f"leading.{role}" for role in ("seen", "start", "end", "before", "after", "instead")),
    "add", "remove", "replace", "move", "go", "about", "avoid",
)  # fmt: skip
_AFTER_A_NAME = tuple(
    f"trailing.{role}" for role in ("from", "to", "in", "near", "via", "home", "start", "end", "of")
)
_JOINS = ("and", "or", "pause", "compare", "then", "to", "with")
_OF_A_JOURNEY = (
    "how_long",
    "how_far",
    "takes",
    "distance",
    "get_to",
    "route",
    "unit.hour",
    "unit.km",
)
_GIVEN_NAMES = frozenset({
    "adelaide", "alberta", "austin", "chad", "charlotte", "darwin", "devon", "ella", "florence",
    "georgia", "india", "jasper", "jordan", "kent", "kerry", "nelson", "orlando", "petra",
    "salvador", "santiago", "savannah", "siena", "sofia", "sydney", "victoria", "virginia",
})  # fmt: skip


def stands_alone(terms: Sequence[Term], start: int, end: int) -> bool:
    """Say whether the rest of the message is at most other names."""
    others = [*terms[:start], *terms[end:]]
    return all(term.is_name or term.has("and", "pause", "question", "then") for term in others)


def has_cue(terms: Sequence[Term], start: int, end: int) -> bool:
    """Say whether a word such as "to" or "add" points at it."""
    before = start > 0 and terms[start - 1].has(*_BEFORE_A_NAME)
    return before or (end < len(terms) and terms[end].has(*_AFTER_A_NAME))


def is_asked_about(terms: Sequence[Term], start: int) -> bool:
    """Say whether it is the subject of a question such as "how cold is Leadville?"."""
    before = terms[:start][-3:]
    if len(before) < 3 or not terms[start].typed.istitle():
        return False
    return before[0].has("how") and bool(before[1].values("quality")) and before[2].has("is_it")


def is_put_forward(terms: Sequence[Term], index: int) -> bool:
    """Say whether a word opens a clause that adds something, and nothing else could be added."""
    others = [*terms[:index], *terms[index + 1 :]]
    opens = index == 0 or terms[index - 1].has("then", "also", "and", "pause", "add", "more")
    is_exclaimed = index == 0 and any(term.has("pause") for term in others[:1])
    has_rival = any(
        (term.is_name and term.words != terms[index].words)
        or term.values("theme", "scene", "quality")
        or term.has("ordinal", "digits", "it", "this", "where", "what", "somewhere", "suggest")
        for term in others
    )
    is_adding = any(term.has("add", "then", "also") for term in others)
    return opens and is_adding and not (is_exclaimed or has_rival)


def is_listed(terms: Sequence[Term], start: int, end: int) -> bool:
    """Say whether it is joined to a sure name, as in "Split or Dubrovnik"."""
    pairs = (terms[max(start - 2, 0) : start][::-1], terms[end : end + 2])
    return any(
        len(pair) == 2 and pair[0].has(*_JOINS) and pair[1].places and not pair[1].has("doubtful")
        for pair in pairs
    )


def other_end(terms: Sequence[Term], index: int) -> Place | None:
    """Return the place beside it, if the message is of a journey: "Split Zadar how long"."""
    others = [*terms[:index], *terms[index + 1 :]]
    if not any(term.has(*_OF_A_JOURNEY) or term.values("transport") for term in others):
        return None
    beside = (*terms[:index][-1:], *terms[index + 1 : index + 2])
    return next((term.places[0] for term in beside if term.places), None)


def qualifies_a_noun(terms: Sequence[Term], after: int) -> bool:
    """Say whether a noun follows, as in "to nice beaches"."""
    if after >= len(terms):
        return False
    term = terms[after]
    return bool(term.values("theme", "scene")) or term.has("weather", "somewhere", "spot", "my")


def is_small_word(term: Term) -> bool:
    """Say whether it is grammar, with which no town's name begins or ends."""
    return bool(term.values("leading", "trailing")) or term.has("and", "or", "me")


def introduces_a_name(terms: Sequence[Term], index: int) -> bool:
    """Notice the article in "la Toscana", and the preposition in "sur Lyon"."""
    term = terms[index]
    is_small = (term.has("filler") or is_small_word(term)) and not term.typed.isupper()
    return is_small and any(one.is_name for one in terms[index + 1 : index + 2])


def is_a_person(terms: Sequence[Term], index: int) -> bool:
    """Notice "my friend Kerry", "Kent and I" and "Sofia wants beaches"."""
    if " ".join(terms[index].words) not in _GIVEN_NAMES or has_cue(terms, index, index + 1):
        return False
    before, after = terms[:index][::-1], terms[index + 1 :]
    return (
        _run_is(before, "friend")
        or (_run_is(before, "thanks") and not after)
        or _run_is(before, "and", "me")
        or (_run_is(before, "with", "go", "me") and not after)
        or (not before and (_run_is(after, "and", "me") or _run_is(after, "want")))
    )


def _run_is(terms: Sequence[Term], *tags: str) -> bool:
    return len(terms) >= len(tags) and all(map(Term.has, terms, tags))


def is_mended_astray(term: Term, terms: Sequence[Term]) -> bool:
    """Notice slang that was mended into a town far from the region that is spoken of."""
    if not term.places or term.region or term.typed[:1].isupper():
        return False
    index = terms.index(term)
    regions = [one.region for one in terms if one.region and not one.has("doubtful", "demonym")]
    is_mended = term.words != words_of(term.typed) and not has_cue(terms, index, index + 1)
    return is_mended and bool(regions) and not any(r.contains(term.places[0]) for r in regions)
