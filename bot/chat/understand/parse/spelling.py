"""How common a word is, and which word a slip of the finger stands for."""

import gzip
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from bot.chat.understand.parse.lexicon import lexicon
from bot.chat.understand.parse.tokens import DATA

_SHORTEST_CORRECTED = 4
_SHORTEST_WITH_TWO_SLIPS = 8


class Speller:
    """Finds the words that are a slip or two from a typed one."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index(words)

    def nearest(self, typed: str) -> list[tuple[str, int]]:
        """Return the words that are fewest slips away, each with its number of slips."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(typed) < _SHORTEST_CORRECTED:
            return []
        most = 1 + (len(typed) >= _SHORTEST_WITH_TWO_SLIPS)
        # A slip takes away one letter and brings one, at most.
        close = np.bitwise_count(self._letters ^ _letter_sets([typed])) <= 2 * most
        rows = np.flatnonzero(close & (np.abs(self._lengths - len(typed)) <= most))
        words = sorted(map(self._trie.restore_key, rows.tolist()))
        found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=most, limit=None)
        return [(word, int(slips)) for word, slips, _ in found if slips == found[0][1]]

    def _index(self, words: Iterable[str]) -> list[str]:
        """Take the words in, and return them in the order of their rows."""
        self._trie = Trie(list(words))  # as strings, all the languages' words would take 40 MB
        listed = list(map(self._trie.restore_key, range(len(self._trie))))
        self._lengths = np.array(list(map(len, listed)), np.int16)
        self._letters = _letter_sets(listed)
        return listed


class CommonWords(Speller):
    """A speller that knows how common its words are."""

    def __init__(self, zipfs: Mapping[str, float]) -> None:
        self._zipfs = np.array([zipfs[word] for word in self._index(zipfs)])

    def zipf(self, word: str) -> float:
        """Return a Zipf frequency: 3 is once in a million words, and 6 is once in a thousand."""
        row = self._trie.get(word.encode(errors="replace"))
        return 0.0 if row is None else self._zipfs.item(row)


def _letter_sets(words: Sequence[str]) -> NDArray[np.uint64]:
    """Give each word a bit for every letter in it. Letters 64 apart share one."""
    letters = np.frombuffer("".join(words).encode("utf-32-le", "replace"), "<u4")
    starts = np.cumsum([0, *map(len, words)])[:-1]
    return np.bitwise_or.reduceat(np.uint64(1) << letters % 64, starts)


@cache
def speller(language: str) -> CommonWords:
    """Return a language's common words, and those of its lexicon."""
    zipfs = dict.fromkeys(lexicon(language).words, 0.0)
    if (path := DATA / f"words-{language}.txt.gz").exists():  # or it has no spaces
        for line in gzip.decompress(path.read_bytes()).decode().splitlines():
            frequency, *words = line.split()
            zipfs.update(dict.fromkeys(words, float(frequency)))
    return CommonWords(zipfs)


def zipf(word: str, language: str) -> float:
    """Return a folded word's frequency, or 0 if it is rare or no word at all."""
    return speller(language).zipf(word)
