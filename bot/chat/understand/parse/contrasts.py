"""Words that set one thing against another: "quieter than Rome", "first, not last"."""

from collections.abc import Sequence

from bot.chat.understand.parse.lexicon import Lexicon
from bot.chat.understand.parse.terms import Term, merged

_CONTRASTS = ("not", "instead", "than")
_CHANGES = ("change", "replace", "move")
_CHANGEABLE = ("days", "nights", "month", "transport")
_MOST_WORDS_BETWEEN = 7
_MOST_DAYS = 60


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


def without_the_old_value(terms: Sequence[Term]) -> list[Term]:
    """Leave the new value of "from three nights to 4" or "move it from May to June"."""
    values = [index for index, term in enumerate(terms) if _kind(term) or term.has("digits")]
    if len(values) != 2 or not 0 < values[1] - values[0] - 1 <= _MOST_WORDS_BETWEEN:
        return list(terms)
    old, new = (terms[index] for index in values)
    between = terms[values[0] + 1 : values[1]]
    is_alike = _kind(old) == _kind(new)
    lacks_its_unit = old.has("days", "nights") and not _kind(new) and new.number < _MOST_DAYS
    is_left = any(t.has("from", "of", "with") for t in (*terms[: values[0]][-1:], between[0]))
    is_reached = between[-1].has("to", "in", "from", *_CHANGES) and not between[-1].is_name
    is_said = any(term.has(*_CHANGES) for term in terms) or terms[-1].has("trailing.in")
    is_a_change = is_left and is_reached and len(between) == 1 and (is_said or lacks_its_unit)
    is_corrected = between[-1].has("it") and any(term.has("make") for term in between)
    if not (_kind(old) and (is_alike or lacks_its_unit) and (is_a_change or is_corrected)):
        return list(terms)
    if lacks_its_unit:
        new = merged([new], _kind(old), number=new.number)
    start = values[0] - (values[0] > 0 and terms[values[0] - 1].has("from", "of", "with"))
    names = [term for term in between if term.is_name]
    return [*terms[:start], *names, new, *terms[values[1] + 1 :]]


def _kind(term: Term) -> str:
    kinds = (kind for kind in _CHANGEABLE if term.has(kind) or term.values(kind))
    return "" if term.has("date") else next(kinds, "")


def _end_named(term: Term) -> str | None:
    if term.has("start", "ordinal.1"):
        return "start"
    return "end" if term.has("end", "ordinal.-1") else None


def _compares(term: Term, words: Lexicon) -> bool:
    return bool(term.values("quality")) and term.words[-1].endswith(words.comparative_endings)


def _compares_with_a_case(before: Sequence[Term], name: Term, words: Lexicon) -> bool:
    """Notice a name straight after a comparative, where the language needs no word between."""
    return bool(before) and not name.has("doubtful") and _compares(before[-1], words)
