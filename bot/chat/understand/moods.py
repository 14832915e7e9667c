"""Sentences that speak of a change without asking for it."""

from collections.abc import Sequence
from itertools import pairwise

from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.edits import RemoveStops, ReplaceStop, SetNights, SetSchedule
from bot.chat.intents.preferences import Exclude, Exclusion
from bot.chat.understand.parse.terms import Sentence, Term, clauses_of
from engine.places import Place

_CHANGES = ("add", "remove", "replace", "move", "change", "reverse", "optimise", "restart", "undo")
_NO_REQUEST = ("leave_be", "filler", "please", "ok", "not", "it", "this", "from", "to", "trip",
               "route", "plan", "order", "my", "me", "want", "surprise", "all", "pause", "keep",
               "but")  # fmt: skip
_OF_ASKING_FOR = ("me", "please", "make", "stay", "want", "what_about", "longer", "shorter", "more",
                  "other", "instead")  # fmt: skip
_OF_SETTING_OUT = ("go", "start", "from", "trip", "keep", "days", "make")
_REQUESTS = ("add", "pick", "want", "go", "me", "please", "also", "make", "move", "change", "start",
             "end", "stay", "replace", "then", "longer", "shorter")  # fmt: skip
_KEEPS = ("keep", "so_be_it", "reminder")
_WEATHER = (
    "weather",
    *(f"quality.{one}" for one in ("hot", "warm", "cool", "cold", "dry", "rain")),
)
_CONDITIONS = ("quality", "month", "season")
_OF_SEARCHING = ("suggest", "somewhere", "anywhere", "where", "like", "near", "next", "after",
                 "surprise", "which", "city", "other", "more", "also", "only", "with", "refine",
                 "nearby", "not", "hidden", "make", "show", "go", "add", "want", "any")  # fmt: skip


def is_a_question(sentence: Sentence) -> bool:
    """Tell "is Fez too much?" from "can we add Fez?", which only looks like a question."""
    if sentence.has("which", "compare") and sum(bool(term.places) for term in sentence) > 1:
        return True
    opens_with_a_verb = any(term.has("is_it", "surprise") for term in sentence.terms[:1])
    is_relative = any(t.places for t in sentence.terms[:1]) and sentence.has("before", "after")
    asks_what = sentence.has("what") and (sentence.has("question") or not is_relative)
    is_asking = (
        opens_with_a_verb or asks_what or sentence.has("why", "where", "how_many", "how_long")
    )
    return is_asking and not sentence.has(*_REQUESTS)


def forbids_a_change(sentence: Sentence) -> bool:
    """Notice "don't drop Porto" and "no need to reverse it", where nothing else is asked."""
    terms = list(sentence)
    verbs = [index for index, term in enumerate(terms) if term.has(*_CHANGES, "leave_be")]
    is_forbidden = bool(verbs) and all(_is_negated(terms, index) for index in verbs)
    return is_forbidden and all(
        term.has(*_CHANGES, *_NO_REQUEST) or term.is_name or term.is_unknown for term in terms
    )


def stands_by_a_stop(sentence: Sentence, stops: Sequence[Place]) -> bool:
    """Notice "no, keep Vienna" and "don't forget Vienna", when Vienna is still a stop."""
    names = [term.places[0] for term in sentence if term.places and not term.plays("not")]
    rest = [term for term in sentence if not term.places]
    is_bare = all(term.has(*_KEEPS, "interjection", "filler", "pause", "please") for term in rest)
    is_kept = sentence.has("interjection", "reminder") and sentence.has(*_KEEPS)
    return is_bare and is_kept and len(names) == 1 and names[0] in stops


def remarks_on_the_weather(sentence: Sentence) -> bool:
    """Notice "it's so cold today" and "what a sunny day"."""
    is_exclaimed = sentence.terms[0].has("what") and sentence.terms[-1].has("unit.day")
    is_of_now = sentence.has("today") or (sentence.has("soon.0") and sentence.has("it", "is_it"))
    is_a_remark = is_exclaimed or (is_of_now and not sentence.has("what"))
    asks_for_more = sentence.has(*_OF_SEARCHING, "in", "there", "what_about") or any(
        term.is_name or term.values("theme", "scene") for term in sentence
    )
    return is_a_remark and sentence.has(*_WEATHER) and not asks_for_more


def only_speaks_of(intent: Intent, sentence: Sentence) -> bool:
    """Say whether the sentence's form rules out making this change without asking."""
    return _gives_up_a_town_for_a_sight(intent, sentence) or _is_in_another_mood(intent, sentence)


def _is_in_another_mood(intent: Intent, sentence: Sentence) -> bool:
    match intent.kind:
        case Kind.ADD | Kind.EDIT:
            is_a_repeat = sentence.has("likewise") and not sentence.has(*_CHANGES)  # of what?
            is_a_fallback = sentence.has("if") and sentence.has(*_WEATHER)  # "if it rains, skip it"
            is_unsure = is_a_repeat or is_a_fallback or sentence.has("tentative")
            return is_unsure or _only_considers(intent, sentence)
        case Kind.PREFER:
            is_spared = isinstance(intent, Exclude) and _spares_the_place(sentence)
            return is_spared or sentence.has("tentative") or _is_about_someone_else(sentence)
        case Kind.SUGGEST:
            return _asks_of_what_is_at_hand(sentence)
        case Kind.PLAN:
            return sentence.has("advice") and not sentence.has("days", "nights", "what", "how")
        case Kind.TRIPS:
            return sentence.has("tentative")
    return False


def _gives_up_a_town_for_a_sight(intent: Intent, sentence: Sentence) -> bool:
    towns = {term.places[0].id for term in sentence if term.places and term.is_sight}
    match intent:
        case RemoveStops(places) | Exclude(Exclusion.AVOIDED, places):
            return not towns.isdisjoint(places)
        case ReplaceStop(old):
            return old in towns
    return False


def _is_negated(terms: list[Term], verb: int) -> bool:
    """Look for "not" before a verb or after it, across words such as "want to"."""
    for others, tag in ((terms[:verb][::-1], "leading.not"), (terms[verb + 1 :], "trailing.not")):
        for distance, term in enumerate(others):
            is_an_answer = term.has("interjection") and not (distance and others[0].has("to"))
            if term.has(tag) and not (term.has(*_CHANGES) or is_an_answer):
                return True
            if not term.has("want", "to", "filler"):
                break
    return terms[verb].has("leave_be")


def _only_considers(edit: Intent, sentence: Sentence) -> bool:
    if isinstance(edit, SetSchedule) and _tells_of_another_time(sentence):
        return True
    if isinstance(edit, SetSchedule) and sentence.may_be_a_statement:
        return sentence.has("advice")
    is_wondering = isinstance(edit, SetNights) and _only_wonders(sentence)
    is_spared = isinstance(edit, RemoveStops) and _spares_the_place(sentence)
    is_hearsay = _is_about_someone_else(sentence) and not sentence.has("remove", "only", "keep")
    is_spared = is_spared or (isinstance(edit, RemoveStops) and is_hearsay)
    return is_wondering or is_spared or _is_weighing_up(sentence)


def _tells_of_another_time(sentence: Sentence) -> bool:
    """Notice "we went in May last year" and "so tired today", which set no month."""
    is_past = sentence.has("seen") and sentence.has("last_time")
    is_chatter = sentence.has("today") and not sentence.has(*_CHANGES, *_OF_SETTING_OUT)
    return is_chatter or (is_past and len(clauses_of(sentence.terms)) == 1)


def _is_weighing_up(sentence: Sentence) -> bool:
    """Notice "should I skip it?" and "is three nights too long?", but not "can we skip it?"."""
    clauses = clauses_of(sentence.terms)
    if len(clauses) != 1:
        return False
    is_of_a_fact = clauses[0][0].has("whether") or sentence.has("enough", "than")
    return sentence.has("advice") or (sentence.asks_whether and is_of_a_fact)


def _spares_the_place(sentence: Sentence) -> bool:
    """Notice "Leith, but not what's in the guidebooks" and "don't forget Leith"."""
    is_remembered = any(
        any(t.has("forget") for t in clause)
        and any(t.has("not") and not t.has("forget", "interjection") for t in clause)
        for clause in clauses_of(sentence.terms)
    )
    is_puzzled = sentence.has("map", "why")  # "I can't find Leith on the map"
    is_asked_about = any(verb.has("whether") and name.places for verb, name in pairwise(sentence))
    is_spared = is_remembered or is_puzzled or is_asked_about or sentence.has("hidden")
    return is_spared and not sentence.has("remove", "avoid")


def _only_wonders(sentence: Sentence) -> bool:
    """Notice "Rome in two days?" and "two nights in Rome enough"."""
    is_asking = sentence.has("question") or (sentence.has("enough") and not sentence.has("is_it"))
    is_asking = is_asking or (sentence.has("excess") and sentence.has("nights", "days"))
    return is_asking and not sentence.has(*_CHANGES, *_OF_ASKING_FOR)


def _asks_of_what_is_at_hand(sentence: Sentence) -> bool:
    """Notice "are there sharks?" and "can you surf there?"."""
    if not sentence.asks_whether or len(clauses_of(sentence.terms)) > 1:
        return False
    is_open = sentence.has(*_OF_SEARCHING) or any(term.is_name for term in sentence)
    if is_open or sentence.has("there"):
        return not is_open
    # In Japanese and Chinese, "is there a beach?" is the usual way to wish for one.
    is_one_thing = len(sentence.values("theme", "scene")) == 1 and not sentence.values(*_CONDITIONS)
    return is_one_thing and (sentence.language not in {"ja", "zh"} or sentence.has("this"))


def _is_about_someone_else(sentence: Sentence) -> bool:
    """Tell "my friend lives in Naples" from "my wife and I live in Naples"."""
    return sentence.has("friend") and not sentence.has("and", "with", "me", "avoid")
