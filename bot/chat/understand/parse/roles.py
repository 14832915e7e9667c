"""Giving names and values their roles, from the small words before or after them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.chat.understand.parse.terms import CLAUSE_ENDS, Term

# These reach across several words, and look the other way if they find nothing.
_FAR_REACHING = frozenset({"not", "seen", "home", "start", "end", "remove"})
_NAMES_ONLY = frozenset({"seen", "home", "start", "end", "like", "before", "after"})
_SHARED_BY_A_LIST = frozenset(
    {"not", "seen", "via", "near", "like", "in", "between", "whatever", "remove"}
)
_SHORT_REACH, _LONG_REACH = 2, 6
_VALUES = ("theme", "scene", "quality", "transport", "pace", "month", "solar_month", "season")
_DROPPED = ("theme", "transport")
_NUISANCES = ("quality.hot", "quality.cold", "quality.rain")  # "avoid crowds and heat"
_AMOUNTS = ("days", "nights", "hours", "km", "degrees", "ordinal", "there", "here")


def assign_roles(terms: Sequence[Term]) -> list[Term]:
    """Attach each cue such as ``from`` or ``not`` to what it governs, and to the rest of a list."""
    roles: list[set[str]] = [set() for _ in terms]
    for index, term in enumerate(terms):
        if term.has(
            "remove", "forget"
        ):  # "drop the islands" and "drop Asia" are said of offers too
            removed = _governed(terms, index, 1, "remove") or _governed(terms, index, -1, "remove")
            for one in removed:
                roles[one].add("not" if terms[one].values(*_DROPPED) else "remove")
        for section, step in (("leading", 1), ("trailing", -1)):
            for role in term.values(section):
                if role == "not" and term.has("avoid") and _is_yet_to_be_seen(terms, index):
                    continue
                governed = _governed(terms, index, step, role)
                if not governed and role in _FAR_REACHING and _may_look_back(terms, index, step):
                    governed = _governed(terms, index, -step, role)
                for one in governed:
                    roles[one].add(role)
    if len(terms) > 2 and terms[0].places and terms[1].has("but") and terms[2].values("quality"):
        roles[0].add("like")  # "Lisbon but colder"
    # "Abroad" comes with a "not" of its own, which a second one cancels.
    return [replace(term, roles=term.roles ^ own) for term, own in zip(terms, roles, strict=True)]


def _governed(terms: Sequence[Term], cue: int, step: int, role: str) -> list[int]:
    reach = _LONG_REACH if role in _FAR_REACHING else _SHORT_REACH
    passed = 0.0
    for index in _onwards(terms, cue, step):
        term = terms[index]
        if term.has(*CLAUSE_ENDS) or passed > reach:
            break
        is_next = role in {"not", "like", "remove"} and not terms[cue].has("interjection")
        is_next = is_next and all(one.has("filler") for one in terms[cue + step : index : step])
        is_entry = term.has("ordinal") or (term.has("digits") and (role == "seen" or is_next))
        is_entry = is_entry or (term.has("city") and role in {"not", "than", "whatever"})
        is_object = bool(term.values(*_DROPPED)) if role == "remove" else _is_value(term)
        if term.is_name or is_entry or (is_object and role not in _NAMES_ONLY):
            rest = _rest_of_list(terms, index, step, role) if role in _SHARED_BY_A_LIST else []
            return [index, *rest]
        if role == "like" and step < 0 and term.values("theme", "scene"):
            break  # "Europe's fairy-tale-like towns" are not like Europe
        if role in {"not", "remove"} and term.has("and", "with", "only") and passed:
            break
        if role in {"not", "remove", "like"} and _is_an_object(terms, index):
            break
        passed += 0.5 if term.tokens[0].kind == "character" else 1
    return []


def _is_an_object(terms: Sequence[Term], index: int) -> bool:
    """Notice that in "skip the queue at the Prado", it is the queue that is refused."""
    term = terms[index]
    if not term.is_unknown or term.tokens[0].kind != "word":
        return term.is_unknown and term.is_unspaced_noun
    is_inside = 0 < index < len(terms) - 1
    return is_inside and terms[index - 1].has("filler") and terms[index + 1].has("leading.in")


def _is_yet_to_be_seen(terms: Sequence[Term], never: int) -> bool:
    """Say whether "never" belongs to a later "seen", which makes a wish of what lies between."""
    clause = takewhile(lambda term: not term.has(*CLAUSE_ENDS), terms[never:])
    return any(term.has("never_been", "witnessed") for term in clause)


def _may_look_back(terms: Sequence[Term], cue: int, step: int) -> bool:
    """Rule out "Nice too", "anything warmer, no?", and a cue with an object of its own."""
    if terms[cue].has("not") and (terms[cue].has("also") or terms[-1].has("question")):
        return False
    if step > 0 and cue and terms[cue - 1].has("and"):
        return False
    if terms[cue].has("not") and terms[cue].tokens[0].kind == "character":
        # Japanese negates only backwards, and in Chinese a last 不 makes a question.
        is_last = all(term.has(*CLAUSE_ENDS) for term in terms[cue + 1 : cue + 2])
        if step < 0 or (is_last and len(terms[cue].tokens) == 1):
            return False
    clause = takewhile(lambda i: not terms[i].has(*CLAUSE_ENDS), _onwards(terms, cue, step))
    objects = (terms[index] for index in clause)
    return not any(
        t.is_unknown or t.has("visa", "hotel") or t.values("month", "direction") for t in objects
    )


def _rest_of_list(terms: Sequence[Term], first: int, step: int, role: str) -> list[int]:
    """Follow ``A, B or C``. After "no", a comma alone may as well begin what is wanted."""
    listed: list[int] = []
    pending: list[int] = []
    is_joined = has_comma = has_or = False
    for index in _onwards(terms, first, step):
        term = terms[index]
        is_a_nuisance = is_joined and term.has(*_NUISANCES) and terms[first].values("quality")
        is_a_quality = is_a_nuisance or (
            has_or and term.values("quality") and not terms[first].is_name
        )
        if is_a_quality or (_family(term) and _family(term) == _family(terms[first])):
            pending.append(index)
            if (
                is_joined
                or not has_comma
                or (term.is_name and role != "not")
                or (term.region and step > 0)
            ):
                listed, pending = listed + pending, []
            is_joined = False
        elif term.has("and", "or"):
            is_joined, has_or = True, term.has("or")
        elif term.has("pause"):
            has_comma = True
        elif not (term.has("filler") or (is_joined and term.has("in", "to", "of"))):
            break
    return listed


def _onwards(terms: Sequence[Term], index: int, step: int) -> Iterable[int]:
    return range(index + step, len(terms) if step > 0 else -1, step)


def _is_value(term: Term) -> bool:
    return bool(term.values(*_VALUES)) or term.has(*_AMOUNTS)


def _family(term: Term) -> str:
    if term.is_name:
        return "name"
    return "thing" if term.values("theme", "scene") or term.has("city") else ""
