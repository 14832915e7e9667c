"""From text to a sentence, step by step."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.chat.understand.parse.asides import without_asides
from bot.chat.understand.parse.contrasts import without_the_old_value, without_the_refused_end
from bot.chat.understand.parse.language import guess_language, leaves_no_doubt
from bot.chat.understand.parse.lexicon import lexicon
from bot.chat.understand.parse.names import NameIndex
from bot.chat.understand.parse.namesakes import narrow_names
from bot.chat.understand.parse.places import PlaceJudge
from bot.chat.understand.parse.quantities import join_quantities
from bot.chat.understand.parse.repairs import repaired
from bot.chat.understand.parse.roles import assign_roles
from bot.chat.understand.parse.segments import segment
from bot.chat.understand.parse.senses import with_senses
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Sentence, Term, merged
from bot.chat.understand.parse.tokens import Token, tokenise
from bot.chat.understand.situation import Situation
from engine.languages import Units
from storage.gazetteer.gazetteer import Gazetteer

_MOST_GUESSES = 2
_PLACE_NAME_ZIPF = 5.3  # no name is commoner than this


class Parser:
    """Holds the index of names, which takes a second or two to build."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._names = NameIndex(gazetteer)

    def parse(self, text: str, situation: Situation, *, expects_names: bool = False) -> Sentence:
        """Read a text. If names are expected, unknown words get the places that they resemble."""
        tokens = tokenise(text)
        language, is_ahead = guess_language(self._without_names(tokens), situation.language)
        words = lexicon(language)
        judge = PlaceJudge(self._gazetteer, words, situation, expects_names=expects_names)
        terms = segment(tokens, words, self._names)
        if (mended := repaired(terms, words, self._names, judge.is_town)) != tokens:
            terms = segment(mended, words, self._names)
        terms = with_senses(terms, words, situation, self._gazetteer)
        terms = narrow_names(judge.judge(terms), situation, self._gazetteer)
        if expects_names or all(_is_no_word(term, language) for term in terms):
            terms = self._with_guesses(terms)
        is_sure = is_ahead and leaves_no_doubt(terms, language)
        is_american = language == "en" and situation.units is Units.AMERICAN
        month_first = words.writes_month_first or is_american
        terms = join_quantities(without_the_refused_end(terms), month_first=month_first)
        terms = without_asides(assign_roles(without_the_old_value(terms)))
        return Sentence(" ".join(text.split()), tuple(terms), language, is_sure)

    def _without_names(self, tokens: Sequence[Token]) -> list[Token]:
        """Leave out names, which say nothing of the language, unless they are all there is."""
        named: set[int] = set()
        for start, cost, term in self._names.find(tokens, lexicon("en")):
            is_everyday = len(term.words) == 1 < len(tokens) and any(
                zipf(term.words[0], one) >= _PLACE_NAME_ZIPF or term.words[0] in lexicon(one).words
                for one in ("en", "es", "de", "fr", "pt")
            )
            is_everyday = is_everyday or (term.has("doubtful") and len(term.words) > 1)
            if not (cost or is_everyday) and term.tokens[0].text.isascii():
                named.update(range(start, start + len(term.tokens)))
        return [token for index, token in enumerate(tokens) if index not in named]

    def _with_guesses(self, terms: Sequence[Term]) -> list[Term]:
        """Take each run of unknown words for a state, a country's code or a misspelt town."""
        guessed: list[Term] = []
        guesses = 0
        for is_unknown, group in groupby(terms, _is_unknown_word):
            run = list(group)
            if is_unknown and (guesses := guesses + 1) <= _MOST_GUESSES:
                name = merged(run)
                if region := self._gazetteer.region(name.typed):
                    run = [replace(name, region=region)]
                elif choices := self._gazetteer.find(name.typed).choices:
                    run = [replace(name, places=choices, tags=frozenset(["guess"]))]
            guessed += run
        return guessed


def _is_unknown_word(term: Term) -> bool:
    return term.is_unknown and term.tokens[0].kind in {"word", "character"}


def _is_no_word(term: Term, language: str) -> bool:
    """Tell ``Barcelloona`` and ``JP`` from ``bananas`` and ``no``."""
    is_code = term.typed.isupper() and len(term.typed) in {2, 3}
    is_plausible = len(term.typed) > 3 and not zipf(term.words[0], language)
    return _is_unknown_word(term) and (is_code or is_plausible)
