"""One language's words and their tags, from ``languages/``. See docs/understanding.md."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from bot.chat.understand.parse.phrases import Inflection, PhraseIndex, expand
from bot.chat.understand.parse.tokens import fold_word, tokenise, words_of

_FOLDER = Path(__file__).parents[1] / "languages"
_ANY_ENDING = "qqq"  # stands in for the star while a phrase is cut into tokens
_NEVER_INFLECTED = ("leading.", "trailing.", "small.", "number.")


class Lexicon:
    """Phrases with their tags, which are the same in every language: ``theme.beaches``."""

    def __init__(self, language: str) -> None:
        tables = read_language_file(language)
        grammar = tables.pop("grammar", {})
        self.language = language
        self.inflection = _inflection(grammar, "dictionary_ending", "endings")
        self.name_inflection = _inflection(grammar, "name_dictionary_ending", "name_endings")
        self.comparative_endings = tuple(grammar.get("comparative_endings", "").split())
        self.compound_links: list[str] = grammar.get("compound_links", [])
        self.capitalises_nouns: bool = grammar.get("capitalises_nouns", False)
        self.writes_month_first: bool = grammar.get("writes_month_first", False)
        self.homonyms = frozenset(map(words_of, grammar.get("homonyms", "").split(",")))
        self.country: str = grammar.get("country", "")
        self.country_initials: list[dict[str, str]] = [
            {entry[0]: entry[1:] for entry in neighbours.split()}
            for neighbours in grammar.get("country_initials", [])
        ]
        self._respellings: dict[str, str] = grammar.get("respellings", {})
        self._name_nominatives: list[str] = grammar.get("name_nominatives", [])
        self.accented: dict[str, str] = grammar.get("accented", {})
        self.phrases = PhraseIndex[str]()
        self.words: set[str] = set()
        for tag, phrases in (*_entries(tables), *_entries(read_language_file("any"))):
            self._add(tag, phrases)

    def spellings(self, text: str) -> set[str]:
        """Return a text as it is, and as it is typed on a keyboard that lacks some letter."""
        return {text, text.lower().translate(str.maketrans(self._respellings))}

    def dictionary_forms(self, name: str) -> list[str]:
        """Return what an inflected name might be in a gazetteer."""
        endings = [one for one in self.name_inflection.endings if name.endswith(one)]
        stems = [name.removesuffix(max(endings, key=len))] if endings and len(name) > 3 else []
        return [stem + ending for stem in stems for ending in self._name_nominatives]

    def _add(self, tag: str, phrases: str) -> None:
        section, _, key = tag.partition(".")
        tags = {"cue": [key], "small": [key], "leading": [tag, key], "trailing": [tag, key]}
        for pattern in filter(str.strip, phrases.split(",")):
            for phrase in (one for text in expand(pattern) for one in self.spellings(text)):
                for words in self._keys(phrase, inflects=not tag.startswith(_NEVER_INFLECTED)):
                    self.phrases.add(words, tags.get(section, [tag]))

    def _keys(self, phrase: str, *, inflects: bool) -> Iterator[Sequence[str]]:
        tokens = tokenise(phrase.replace("*", _ANY_ENDING))
        words = [token.text.replace(_ANY_ENDING, "*") for token in tokens]
        self.words.update(word for word in words if word.isalpha())
        runs_together = len(words) == 2 and all(token.kind == "word" for token in tokens)
        for key in [words, ["".join(words)]] if runs_together and len(phrase) > 7 else [words]:
            yield key
            if inflects:
                yield [self.inflection.stem(word) for word in key]


@cache
def lexicon(language: str) -> Lexicon:
    """Load a language's lexicon, once."""
    return Lexicon(language)


def read_language_file(name: str) -> dict[str, Any]:
    """Return the tables of one file in ``languages/``."""
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _entries(tables: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, listed in tables.pop("counted", {}).items():
        yield from ((f"{name}.{number}", phrases) for number, phrases in enumerate(listed, 1))
    for section, table in tables.items():
        yield from ((f"{section}.{key}", phrases) for key, phrases in table.items())


def _inflection(grammar: dict[str, Any], pattern: str, endings: str) -> Inflection:
    folded = dict.fromkeys(map(fold_word, grammar.get(endings, "").split()))
    return Inflection(re.compile(grammar.get(pattern, "$")), tuple(folded))
