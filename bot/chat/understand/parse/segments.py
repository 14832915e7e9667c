"""Covering a message's tokens with the longest phrases and names that are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.chat.understand.parse.language import LATIN_LANGUAGES
from bot.chat.understand.parse.lexicon import Lexicon, lexicon
from bot.chat.understand.parse.names import NameIndex
from bot.chat.understand.parse.spelling import zipf
from bot.chat.understand.parse.terms import Term, merged
from bot.chat.understand.parse.tokens import Token

_COST_OF_A_TERM = 0.5
_BORROWED = 0.4  # the cost of an English word in another language
_LEAST_BORROWED_LETTERS = 4
_KATAKANA = re.compile("[ァ-ヺー]")
_HIRAGANA = re.compile("[ぁ-ゖ]")

_Candidates = dict[tuple[int, int], tuple[float, Term]]


def segment(tokens: Sequence[Token], words: Lexicon, names: NameIndex) -> list[Term]:
    """Return terms that cover every token once. Those that are not known have no tags."""
    candidates: _Candidates = {}
    if words.language != "en":
        for start, cost, term in _phrases(tokens, lexicon("en")):
            if _may_be_borrowed(term, words.language):
                candidates[start, start + len(term.tokens)] = cost + _BORROWED, term
    for start, cost, term in _phrases(tokens, words):
        candidates[start, start + len(term.tokens)] = cost, term
    candidates = {span: (cost, names.from_tags(term)) for span, (cost, term) in candidates.items()}
    for start, cost, name in names.find(tokens, words):
        if name.has("doubtful") and name.tokens[1:] and name.tokens[-1].typed.islower():
            continue  # "snowy mountains" are any such mountains
        span = start, start + len(name.tokens)
        candidates[span] = _word_or_name(candidates.get(span), cost, name)
    candidates = {s: one for s, one in candidates.items() if not _cuts_an_amount(s, candidates)}
    return _whole_words(_best_cover(tokens, candidates))


def _cuts_an_amount(span: tuple[int, int], candidates: _Candidates) -> bool:
    """Notice that "for two weeks" is not "for two"."""
    start, end = span
    last, following = candidates.get((end - 1, end)), candidates.get((end, end + 1))
    if end - start == 1 or not (last and following) or candidates[span][1].values("number"):
        return False
    return bool(last[1].values("number") and following[1].values("unit", "days"))


def _phrases(tokens: Sequence[Token], words: Lexicon) -> Iterator[tuple[int, float, Term]]:
    forms = [words.inflection.forms(token.text) for token in tokens]
    for start in range(len(tokens)):
        for end, cost, tags in words.phrases.starting_at(forms, start):
            yield start, cost, Term(tuple(tokens[start:end]), frozenset(tags))


def _may_be_borrowed(term: Term, language: str) -> bool:
    is_long = len("".join(term.words)) >= _LEAST_BORROWED_LETTERS or language not in LATIN_LANGUAGES
    is_native = all(zipf(word, language) > zipf(word, "en") for word in term.words)
    return is_long and not (is_native and language in LATIN_LANGUAGES)


def _word_or_name(word: tuple[float, Term] | None, cost: float, name: Term) -> tuple[float, Term]:
    """Where the same letters are both, keep both for the context to decide."""
    is_sure, is_foreign = not name.tags, name.has("foreign")
    name = replace(name, tags=name.tags - {"foreign"})
    if word is None or (is_sure and cost < word[0]):
        return cost, name
    if word[1].is_name and not word[1].has("demonym"):
        return word
    if is_foreign or cost > word[0] or (cost and not is_sure):
        return word
    if word[1].is_name:
        return cost, name
    return cost, replace(name, tags=word[1].tags | {"doubtful"})


def _best_cover(tokens: Sequence[Token], candidates: _Candidates) -> list[Term]:
    """Know as many tokens as possible, in as few terms."""
    ending = [[(start, -_COST_OF_A_TERM, _bare(token))] for start, token in enumerate(tokens)]
    for (start, end), (cost, term) in candidates.items():
        weight = 1.05 if term.is_name and not term.has("doubtful") else 1
        ending[end - 1].append((start, weight * (end - start) - _COST_OF_A_TERM - cost / 2, term))
    best: list[tuple[float, list[Term]]] = [(0.0, [])]
    for options in ending:
        start, gain, term = max(options, key=lambda option: best[option[0]][0] + option[1])
        best.append((best[start][0] + gain, [*best[start][1], term]))
    return best[-1][1]


def _bare(token: Token) -> Term:
    return Term((token,), frozenset(["pause"] if token.kind == "stop" else []))


def _whole_words(terms: list[Term]) -> list[Term]:
    """Join unknown characters, and undo what was found by chance inside an unknown loanword."""
    joined: list[Term] = []
    for script, group in groupby(terms, _script):
        run = list(group)
        if script == "katakana" and any(term.is_unknown for term in run):
            run = [t if len(t.tokens) > 3 and not t.is_name else Term(t.tokens) for t in run]
        for is_unknown, neighbours in groupby(run, lambda term: term.is_unknown):
            part = list(neighbours)
            joined += [merged(part)] if is_unknown and script else part
    return joined


def _script(term: Term) -> str:
    if any(token.kind != "character" for token in term.tokens):
        return ""
    if all(map(_KATAKANA.match, term.words)):
        return "katakana"
    return "hiragana" if any(map(_HIRAGANA.match, term.words)) else "han"
