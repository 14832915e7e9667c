"""What a sentence asks of a place, in terms that mean the same in any language."""

from bot.chat.understand.build.request import Request, ids, keys
from bot.chat.understand.build.scenes import scene_words
from bot.chat.understand.build.temperatures import warmth_of
from bot.chat.understand.parse.terms import Sentence
from engine.facts.themes import AUDIENCES, Theme
from engine.tour.conditions import Conditions, Crowds, Price, Warmth

_UNWANTED = ("not", "seen", "remove")
_OUTDONE = ("like", "instead", "than", "after")
_NATURE = (Theme.MOUNTAINS, Theme.LAKES, Theme.FORESTS)


def conditions_of(request: Request) -> Conditions:
    """Gather the themes, regions and qualities. What is near or alike is for the caller to add."""
    sentence = request.sentence
    unwanted = themes_of(sentence, wanted=False)
    unwanted += [Theme.BIG_CITY] * (sentence.has("smaller") and Theme.BIG_CITY not in unwanted)
    regions = [term for term in request.region_terms if not term.plays("home")]
    has_target = any(term.plays("to", "in") and not term.plays("from") for term in regions)
    excluded = [t.region for t in regions if t.region and t.plays(*_UNWANTED, *_OUTDONE)]
    included = [
        term.region
        for term in regions
        if term.region and term.region not in excluded and not (term.plays("from") and has_target)
    ]
    qualities = {(one, term.plays("not")) for term in sentence for one in term.values("quality")}
    qualities.update([("quiet", False)] * sentence.has("hidden"))
    themes = [theme for theme in themes_of(sentence) if theme not in unwanted]
    warmth = warmth_of(sentence)
    if warmth in {Warmth.WARM, Warmth.HOT}:  # a warm sea is for swimming in
        themes = list(dict.fromkeys(Theme.BEACHES if t == Theme.COAST else t for t in themes))
    wants_a_city = any(not term.plays("not") for term in sentence.tagged("city"))
    if (
        wants_a_city
        and set(themes) - AUDIENCES
        and not {Theme.BIG_CITY, Theme.VILLAGES} & {*themes}
    ):
        themes.append(Theme.BIG_CITY)
    pointers = sentence.tagged("ordinal", "digits") if request.situation.offers else []
    refused = [
        request.place_of(t) for t in (*request.place_terms, *pointers) if t.plays(*_UNWANTED)
    ]
    return Conditions(
        themes=tuple(themes),
        without_themes=tuple(unwanted),
        regions=keys(included),
        without_regions=keys(excluded),
        without_places=ids([place for place in refused if place]),
        warmth=warmth,
        dry=bool(qualities & {("dry", False), ("rain", True)}),
        crowds=_crowds(qualities),
        price=_price(qualities),
    )


def themes_of(sentence: Sentence, *, wanted: bool = True) -> list[str]:
    """Return the themes that are asked for, or else those that are refused."""
    themes: list[str] = []
    for term in sentence:
        if term.plays("not") != wanted:
            themes += term.values("theme")
            themes += [one for word in term.values("scene") for one in scene_words()[word].split()]
            themes += [Theme.BIG_CITY] * (term.has("city") and not wanted and not term.has("only"))
    if wanted and not themes and sentence.has("scene.nature"):
        return list(_NATURE)
    return list(dict.fromkeys(themes))


def _crowds(qualities: set[tuple[str, bool]]) -> Crowds | None:
    """Whoever mentions crowds wants fewer."""
    if qualities & {("quiet", False), ("crowded", True), ("crowded", False), ("famous", True)}:
        return Crowds.QUIET
    return Crowds.FAMOUS if qualities & {("famous", False), ("quiet", True)} else None


def _price(qualities: set[tuple[str, bool]]) -> Price | None:
    if qualities & {("cheap", False), ("dear", True), ("dear", False), ("luxury", True)}:
        return Price.CHEAP
    return Price.LUXURY if ("luxury", False) in qualities else None
