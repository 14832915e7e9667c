"""Several stops giving way to several places: "drop Milan and Venice, add Naples"."""

from itertools import takewhile

from bot.chat.intents import edits
from bot.chat.intents.base import Intent
from bot.chat.understand.build.request import Request, ids
from engine.places import Place


def exchange(request: Request, old: list[Place], new: list[Place]) -> Intent:
    """Replace stops in pairs. What is left over is removed, or follows the last replacement."""
    are_stops = [place in old for place in request.places]
    alternate = len(old) == len(new) and all(map(bool.__ne__, are_stops, are_stops[1:]))
    if not alternate:
        old, new = _listed(request, old), _listed(request, new)
    steps: list[Intent] = [edits.ReplaceStop(a.id, b.id) for a, b in zip(old, new, strict=False)]
    if spare := old[len(new) :]:
        steps.append(edits.RemoveStops(ids(spare)))
    if extra := new[len(old) :]:
        steps.append(edits.InsertStops(ids(extra), request.stops.index(old[-1]) + 1))
    return steps[0] if len(steps) == 1 else edits.EditInTurn(tuple(steps))


def _listed(request: Request, places: list[Place]) -> list[Place]:
    """Return the first of these places, with those that "and" joins to it."""
    terms = request.sentence.terms
    first = next((i for i, term in enumerate(terms) if term.places[:1] == (places[0],)), len(terms))
    run = list(
        takewhile(
            lambda term: term.places[0] in places if term.places else term.has("and", "pause"),
            (term for term in terms[first:] if term.places or not term.has("filler")),
        )
    )
    last = max((index for index, term in enumerate(run) if term.places), default=0)
    is_a_list = last > 0 and not run[last - 1].has("pause")
    return list(dict.fromkeys(t.places[0] for t in run if t.places)) if is_a_list else places[:1]
