"""Joining numbers to what they count: durations, distances, dates and positions in a list."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.chat.understand.parse.dates import (
    BETWEEN_NUMBER_AND_UNIT,
    day_and_month,
    numbered_month,
    numeric_date,
)
from bot.chat.understand.parse.terms import Term, merged

_UNITS = {
    "day": ("days", 1.0),
    "week": ("days", 7.0),
    "month": ("days", 30.0),
    "night": ("nights", 1.0),
    "hour": ("hours", 1.0),
    "minute": ("hours", 1 / 60),
    "km": ("km", 1.0),
    "mile": ("km", 1.609344),
    "stop": ("stops", 1.0),
    "degree": ("degrees", 1.0),
    "person": ("people", 1.0),
    "year": ("years", 1.0),
    "money": ("money", 1.0),
}
_OF_WEATHER = ("weather", "quality.hot", "quality.warm", "quality.cool", "quality.cold")
_DAYTIME_DEGREES = range(15, 37)

_Rule = Callable[[Sequence[Term]], tuple[int, list[Term]] | None]
"""Looks at the terms from some point on, and says how many to replace, and with what."""


def join_quantities(terms: Sequence[Term], *, month_first: bool) -> list[Term]:
    """Replace numbers and their neighbours with terms such as ``days``, which hold a number."""
    joined = [_with_number(term, month_first=month_first) for term in terms]
    for rule in (
        _not_or_number,
        _compound_number,
        _ordinal,
        numbered_month,
        day_and_month,
        _odd_measure,
        _measure,
        _bare_unit,
        _hours_in_a_place,
    ):
        joined = _applied(rule, joined)
    joined = _with_a_party(_with_elided_units(joined))
    has_a_time = any(term.values("month", "season") for term in joined)
    is_of_ages = any(term.has("theme.families", "years") for term in joined)
    is_of_weather = any(term.has(*_OF_WEATHER) for term in joined) or (
        has_a_time and not is_of_ages
    )
    return _applied(_lower_degrees, _applied(_bare_degrees, joined) if is_of_weather else joined)


def _applied(rule: _Rule, terms: list[Term]) -> list[Term]:
    index = 0
    while index < len(terms):
        if found := rule(terms[index : index + 4]):
            terms[index : index + found[0]] = found[1]
        if not (found and rule is _compound_number):
            index += 1
    return terms


def _with_elided_units(terms: list[Term]) -> list[Term]:
    """Supply the unit in "4 nights in Rome and 3 in Florence"."""
    for index, term in enumerate(terms[:-2]):
        if term.has("number") and terms[index + 1].has("in") and terms[index + 2].is_name:
            spans = [one for one in terms[:index] if one.has("nights", "days")]
            if spans and (spans[-1].has("nights") or spans[-1].number % 7):  # not weeks
                unit = "nights" if spans[-1].has("nights") else "days"
                terms[index] = merged([term], unit, number=term.number)
    return terms


def _with_a_party(terms: list[Term]) -> list[Term]:
    """Read "we are 4" as a number of people."""
    if len(terms) < 2:
        return terms
    we, *verbs, count = terms
    if we.has("me") and count.has("number") and all(term.has("is_it") for term in verbs):
        return [we, *verbs, merged([count], "people", number=count.number)]
    return terms


def _with_number(term: Term, *, month_first: bool) -> Term:
    token = term.tokens[0]
    if term.is_unknown and token.kind == "date":
        return numeric_date(term, month_first=month_first)
    if term.is_unknown and token.kind in {"number", "ordinal"}:
        digits = re.sub(r"[,. ](?=\d{3})", "", token.text).replace(",", ".")
        return merged([term], token.kind, "digits", number=min(float(digits), 1e9))
    for section in ("days", "number", "ordinal"):
        for value in term.values(section):
            tags = term.tags - {f"{section}.{value}"} | {section}
            return replace(term, tags=tags, number=float(value))
    return term


def _not_or_number(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Settle Persian's word for both "no" and "nine", by whether it counts something."""
    first, *rest = terms
    if not (first.has("not") and first.has("number")):
        return None
    if rest and rest[0].values("unit"):
        return 1, [merged([first], "number", number=first.number)]
    return 1, [replace(first, tags=first.tags - {"number"}, number=0)]


def _hours_in_a_place(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Take ``48 hours`` for two days."""
    if terms[0].has("hours") and terms[0].number in {24, 48, 72}:
        return 1, [merged(terms[:1], "days", number=terms[0].number / 24)]
    return None


def _compound_number(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Join ``twenty one``, and ``二 十``."""
    if len(terms) < 2 or not all(t.has("number") and not t.has("digits") for t in terms[:2]):
        return None
    first, second = terms[0].number, terms[1].number
    if first < 10 and second in {10, 100, 1000}:
        return 2, [merged(terms[:2], "number", number=first * second)]
    if first >= 10 > second and first % 10 == 0:
        return 2, [merged(terms[:2], "number", number=first + second)]
    return None


def _ordinal(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    if len(terms) < 2:
        return None
    first, second = terms[:2]
    if first.has("number") and second.has("ordinal_suffix"):
        return 2, [merged(terms[:2], "ordinal", number=first.number)]
    if first.has("ordinal_prefix") and second.has("number"):
        return 2, [merged(terms[:2], "ordinal", number=second.number)]
    is_bare = second.has("digits") and not any(term.values("unit") for term in terms[2:3])
    if first.has("unit.stop") and is_bare and first.tokens[0].kind == "word":
        return 2, [merged(terms[:2], "ordinal", "unit.stop", number=second.number)]
    return None


def _odd_measure(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Join ``9 day trip``, which is no outing, and ``25+ degrees``."""
    first, *rest = terms
    if not first.has("number"):
        return None
    is_singular = bool(rest) and len(rest[0].words) > 1 and not rest[0].words[1].endswith("s")
    if is_singular and first.number > 1 and rest[0].has("day_trip"):
        cues = [merged(rest[:1], "from", "leading.from")] * rest[0].has("from", "near")
        return 2, [merged([first], "days", "trip", number=first.number), *cues]
    if len(rest) > 1 and rest[0].words == ("+",) and rest[1].values("unit"):
        tag, size = _UNITS[rest[1].values("unit")[0]]
        return 3, [merged(terms[:3], tag, "at_least", number=first.number * size)]
    return None


def _measure(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Join ``10 days``, ``2 more nights`` and ``$ 500``. The words in between stay."""
    first, *rest = terms
    if first.has("unit.money") and rest and rest[0].has("number"):
        return 2, [merged(terms[:2], "money", number=rest[0].number)]
    is_inverted = len(rest) > 1 and rest[1].has("digits" if first.has("unit.km") else "number")
    link = ("in", "to", "within") if first.has("unit.km") else ("in",)
    if is_inverted and rest[0].has(*link) and first.has("unit.day", "unit.week", "unit.km"):
        tag, size = _UNITS[first.values("unit")[0]]  # "about nine days", in Russian
        return 3, [merged(terms[:3], tag, number=rest[1].number * size)]
    if not first.has("number"):
        return None
    for gap, term in enumerate(rest):
        if units := term.values("unit"):
            tag, size = _UNITS[units[0]]
            kept = [one for one in rest[:gap] if not one.has("counter")]
            others = term.tags & {"trip", "plan", *["city"] * first.has("filler")}
            others |= first.tags & {"other"}
            return gap + 2, [*kept, merged([first, term], tag, *others, number=first.number * size)]
        if not term.has(*BETWEEN_NUMBER_AND_UNIT):
            break
    return None


def _bare_degrees(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Take the number in ``25+`` or ``under 20`` for a temperature."""
    if len(terms) < 2:
        return None
    first, second = terms[:2]
    for number, sign in ((first, second), (second, first)):
        if _may_be_degrees(number) and sign.words == ("+",):
            return 2, [merged(terms[:2], "degrees", "at_least", number=number.number)]
    if _may_be_degrees(first) and second.has("trailing.within", "at_least"):
        return 1, [merged([first], "degrees", number=first.number)]
    if _may_be_degrees(second) and first.has("leading.within", "at_least"):
        return 2, [first, merged([second], "degrees", number=second.number)]
    return None


def _lower_degrees(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Give the first number its unit, in ``20-28°`` and ``between 20 and 25 degrees``."""
    first, *rest = terms
    upper = next((term for term in rest[:2] if not term.has("to", "and", "or", "from")), None)
    if first.has("number") and upper and upper.has("degrees") and first.number > upper.number / 3:
        return 1, [merged([first], "degrees", number=first.number)]
    return None


def _may_be_degrees(term: Term) -> bool:
    return term.has("number") and term.number in _DAYTIME_DEGREES


def _bare_unit(terms: Sequence[Term]) -> tuple[int, list[Term]] | None:
    """Take ``week`` alone for one week, as languages without articles say it."""
    first = terms[0]
    if first.has("unit.week"):
        return 1, [merged([first], "days", number=7)]
    if first.has("number") and first.number == 1 and first.has("filler", "this", "somewhere"):
        return 1, [replace(first, tags=first.tags - {"number"})]
    return None
