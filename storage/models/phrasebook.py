"""Text vectors that ship with the code, so that a photo never has to wait for the text tower."""

import hashlib
from collections.abc import Callable, Sequence

import numpy as np

from engine.arrays import Vector
from engine.vision.siglip.prompts import Wordings
from engine.vision.vectors import unit
from storage.models.specs import ModelSpec


class ShippedPhrasebook:
    """Looks a vector up by its model and its words, so that it cannot go stale; embeds the rest."""

    def __init__(self, spec: ModelSpec, embed_text: Callable[[str], Vector]) -> None:
        self._spec, self._embed_text = spec, embed_text
        with np.load(spec.phrases) as file:
            self._rows = {key: row for row, key in enumerate(file["digests"].tolist())}
            self._codes, self._centre, self._step = file["codes"], file["centre"], file["step"]

    def __call__(self, entries: Sequence[Wordings]) -> Vector:
        """Return a unit vector for each entry."""
        rows = np.array([self._rows.get(digest(entry), -1) for entry in entries], np.int64)
        vectors = self._centre + self._step * self._codes[rows]
        for missing in np.flatnonzero(rows < 0).tolist():
            vectors[missing] = embed_wordings(entries[missing], self._embed_text)
        return unit(vectors)

    def update(self, entries: Sequence[Wordings]) -> None:
        """Ship just these entries, on the present scale, so that no known vector moves."""
        codes = np.rint((self(entries) - self._centre) / self._step).clip(-127, 127)
        for index, entry in enumerate(entries):
            if (row := self._rows.get(digest(entry))) is not None:
                codes[index] = self._codes[row]
        _save(self._spec, entries, codes, self._centre, self._step)


def embed_wordings(entry: Wordings, embed_text: Callable[[str], Vector]) -> Vector:
    """Average the vectors of several wordings."""
    return unit(np.mean([embed_text(text) for text in entry], axis=0))


def digest(entry: Wordings) -> int:
    """Return the key under which an entry's vector ships."""
    return int.from_bytes(hashlib.sha256(ascii(entry).encode()).digest()[:7])


def write_phrases(spec: ModelSpec, entries: Sequence[Wordings], vectors: Vector) -> None:
    """Store vectors at a byte for each number, spread over each dimension's own range."""
    centre = (vectors.max(axis=0) + vectors.min(axis=0)) / 2
    step = np.ptp(vectors, axis=0) / 254
    _save(spec, entries, np.rint((vectors - centre) / step), centre, step)


def _save(
    spec: ModelSpec, entries: Sequence[Wordings], codes: Vector, centre: Vector, step: Vector
) -> None:
    digests = list(map(digest, entries))
    np.savez(spec.phrases, digests=digests, codes=codes.astype(np.int8), centre=centre, step=step)
