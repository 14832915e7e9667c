"""Words that set one thing against another: "quieter than Rome", "first, not last"."""

from collections.abc import Sequence

from bot.chat.understand.parse.lexicon import Lexicon
from bot.chat.understand.parse.terms import Term, merged

_CONTRASTS = ("not", "instead", "than")


def with_than(terms: Sequence[Term], words: Lexicon) -> list[Term]:
    """Find "than" in ``más tranquila que Roma``, ``ارزون‌تر از رم`` and ``тише Рима``."""
    settled: list[Term] = []
    for index, term in enumerate(terms):
        before, after = terms[:index][-3:], terms[index + 1 : index + 3]
        is_que = term.has("maybe_than") and any(t.has("more", "shorter", "compare") for t in before)
        is_from = term.has("leading.from") and any(t.is_name for t in after[:1])
        if is_que or (is_from and any(_compares(t, words) for t in (*before[-1:], *after[1:]))):
            settled.append(merged([term], "than", "leading.than"))
        elif (
            term.is_name and not term.has("demonym") and _compares_with_a_case(before, term, words)
        ):
            settled += [merged([settled.pop()], *before[-1].tags, "than", "leading.than"), term]
        else:
            settled.append(term)
    return settled


def without_the_refused_end(terms: Sequence[Term]) -> list[Term]:
    """Leave "start in Boston" of "start in Boston rather than ending there"."""
    ends = {index: end for index, term in enumerate(terms) if (end := _end_named(term))}
    contrasts = [i for i, term in enumerate(terms) if term.has(*_CONTRASTS) and i not in ends]
    places = {term.places[0] for term in terms if term.places}
    if sorted(ends.values()) != ["end", "start"] or len(places) != 1 or not contrasts:
        return list(terms)
    contrast = contrasts[-1]
    earlier, later = [i for i in ends if i < contrast], [i for i in ends if i > contrast]
    looks_back = any(role in _CONTRASTS for role in terms[contrast].values("trailing"))
    refused = earlier[-1] if earlier and (looks_back or not later) else later[0]
    repeats = [index for index, term in enumerate(terms) if term.places][1:]
    return [
        merged([term], "filler")
        if index in {refused, *contrasts, *repeats} or term.has("there")
        else term
        for index, term in enumerate(terms)
        if not term.has("pause", "but")
    ]


def _end_named(term: Term) -> str | None:
    if term.has("start", "ordinal.1"):
        return "start"
    return "end" if term.has("end", "ordinal.-1") else None


def _compares(term: Term, words: Lexicon) -> bool:
    return bool(term.values("quality")) and term.words[-1].endswith(words.comparative_endings)


def _compares_with_a_case(before: Sequence[Term], name: Term, words: Lexicon) -> bool:
    """Notice a name straight after a comparative, where the language needs no word between."""
    return bool(before) and not name.has("doubtful") and _compares(before[-1], words)
