"""Signs that a sentence may not be asking for the change that it seems to ask for."""

import math

from bot.chat.intents.base import Intent, Kind
from bot.chat.intents.edits import OptimiseOrder, Redo, ReverseTrip, SetReturn, Undo
from bot.chat.intents.preferences import Exclude, Readmit, SetHome
from bot.chat.intents.trips import ExportTrip, ListTrips, NewTrip, ShareTrip
from bot.chat.intents.wishes import AnotherPlan, Suggest, WishChange
from bot.chat.understand.build.scenes import leftover_words
from bot.chat.understand.moods import only_speaks_of
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Sentence, Term

_SHARES = (0.45, 0.7, 0.85, 0.95)  # by the number of doubts
_SHARES_BY_UNREAD = (0.45, 0.6, 0.75)
_GRAMMAR_ZIPF = 5.3  # a commoner word tells nothing
_ASKING = ("question", "what", "why", "when", "who", "how", "how_many", "how_long", "how_far")
_OTHER_BUSINESS = ("ticket", "book", "hotel", "price", "visa", "practical", "offtopic")
_SAYS_SO = {
    Kind.ADD: ("add", "pick", "then", "also", "via", "after", "before"),
    Kind.EDIT: ("remove", "replace", "instead", "move", "add", "keep", "only", "change", "make",
                "before", "after", "between", "start", "end", "date", "forget",
                "longer", "shorter", "stay", "want", "order", "please"),
    Kind.PLAN: ("plan", "days", "nights", "stops", "date", "theme.road_trip"),
    Kind.SUGGEST: ("suggest", "somewhere", "anywhere", "where", "like", "near", "next", "after"),
}  # fmt: skip
_OF_SENDING = ("export", "file", "calendar", "share", "link", "send", "save", "show", "map")
# These are built from few values or none, so only their own words vouch for them.
_OWN_WORDS: dict[type[Intent], tuple[str, ...]] = {
    Undo: ("undo", "back", "return", "remove", "not", "before", "saved"),
    Redo: ("redo", "undo", "again", "back"),
    ReverseTrip: ("reverse", "order", "replace", "start", "end"),
    SetReturn: ("return", "back", "one_way", "start", "end", "home", "ordinal"),
    OptimiseOrder: ("optimise", "order", "route", "shorter"),
    Exclude: ("seen", "already", "avoid", "not", "remove", "again", "about"),
    SetHome: ("home", "from", "my", "remember", "forget", "remove"),
    AnotherPlan: ("other", "new", "again", "redo", "more", "not", "change", "make", "restart"),
    Readmit: ("allow", "avoid", "remove", "restart", "again", "ok", "list", "never_been"),
    ExportTrip: _OF_SENDING,
    ShareTrip: _OF_SENDING,
    ListTrips: ("save", "saved", "list", "trip", "plan", "route", "keep"),
    NewTrip: ("restart", "new", "forget", "remove", "other", "again", "all", "save", "undo"),
}
_OF_GOING = ("go", "want", "start", "end", "stay", "next", "show", "trip", "route", "from", "more",
             "ordinal", "please", "unit.stop", "ok", "and")  # fmt: skip


def share_to_change(intent: Intent, sentence: Sentence) -> float:
    """Return how likely a reading must be before it may change anything without asking."""
    if only_speaks_of(intent, sentence):
        return math.inf
    doubts = count_doubts(intent, sentence)
    only_mentions = any(term.places for term in sentence) and not sentence.has(*_OF_GOING)
    is_about_others = sentence.has("friend") and not sentence.has(*_SAYS_SO[Kind.ADD])
    if intent.kind is Kind.ADD and only_mentions and (doubts or is_about_others):
        return math.inf
    return max(_SHARES[doubts], _SHARES_BY_UNREAD[min(len(_unread(sentence)), 2)])


def count_doubts(intent: Intent, sentence: Sentence) -> int:
    """Count the reasons not to make a change, if no word plainly asks for it."""
    if own_words := _OWN_WORDS.get(type(intent)):
        return 2 * (not sentence.has(*own_words)) + sentence.has("worth", "why")
    if intent.kind not in _SAYS_SO or sentence.has(*_SAYS_SO[intent.kind]):
        return 0
    names_a_place = any(term.places for term in sentence)
    starts_a_wish = isinstance(intent, Suggest) and bool(intent.wish.words)
    if isinstance(intent, Suggest) and _is_small_talk(intent, sentence):
        return 3
    if intent.kind is Kind.SUGGEST and not (starts_a_wish or names_a_place):
        return 0
    is_polite = intent.kind is Kind.EDIT and sentence.has("modal") and sentence.has("me")
    is_question = (sentence.has(*_ASKING) or sentence.asks_whether) and not is_polite
    has_strange_words = names_a_place and (
        bool(leftover_words(sentence))
        or (sentence.has("in") and any(term.is_unknown for term in sentence))
    )
    is_hearsay = intent.kind in {Kind.EDIT, Kind.PLAN} and sentence.has("friend")
    if intent.kind is Kind.PLAN and not sentence.has(*_OF_GOING, "make", "return", "via"):
        return 2 + is_hearsay
    return is_question + has_strange_words + (sentence.has(*_OTHER_BUSINESS) or is_hearsay)


def _is_small_talk(intent: Suggest, sentence: Sentence) -> bool:
    """Notice "merry Christmas": one word is read as a wish, and the others are not read at all."""
    read = [t for t in sentence if not (t.is_unknown or t.has("filler", "pause", "question"))]
    unread = _unread(sentence)
    if unread and sentence.has("offtopic", "send"):
        return len(read) == 2
    is_a_date = bool(intent.wish.month) and intent.wish == WishChange(month=intent.wish.month)
    return is_a_date and bool(unread) and (len(read) == 1 or sentence.has("soon.0"))


def _unread(sentence: Sentence) -> list[Term]:
    """Return the words that were not understood, and that could change the meaning."""
    unknown = [term for term in sentence if term.is_unknown]
    return [
        term
        for term in unknown
        if term.is_unspaced_noun
        or (
            term.tokens[0].kind == "word" and zipf(term.words[0], sentence.language) < _GRAMMAR_ZIPF
        )
    ]
