import numpy as np
import pytest

from engine.vision.vectors import unit
from storage.gazetteer.gazetteer import Gazetteer
from storage.models.encoders import Encoders
from storage.models.phrasebook import ShippedPhrasebook, digest, embed_wordings
from storage.models.specs import BASE, SPECS, ModelSpec
from tools.phrases import entries_to_ship


@pytest.fixture
def gazetteer(settings):
    return Gazetteer.open(settings.cache_dir)


@pytest.fixture
def entries(gazetteer):
    return entries_to_ship(BASE, gazetteer)


@pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)
def test_the_shipped_vectors_are_those_of_todays_destinations_and_prompts(spec, gazetteer):
    with np.load(spec.phrases) as file:
        stale = set(file["digests"].tolist()) ^ set(map(digest, entries_to_ship(spec, gazetteer)))
    assert not stale, "run python -m tools.phrases"


def test_shipped_vectors_are_what_the_text_tower_gives(entries, model):
    sample, embed_text = entries[::400], Encoders(BASE, model).embed_text
    fresh = [embed_wordings(entry, embed_text) for entry in sample]
    assert np.vecdot(ShippedPhrasebook(BASE, pytest.fail)(sample), fresh).min() > 0.99


def test_only_new_words_are_embedded(entries):
    axes = dict(zip("ab", np.eye(768, dtype=np.float32), strict=False))
    known, new = ShippedPhrasebook(BASE, axes.__getitem__)([entries[0], ("a", "b")])
    assert new[:3] == pytest.approx([0.5**0.5, 0.5**0.5, 0])
    assert np.linalg.norm(known) == pytest.approx(1)


def test_adding_an_entry_moves_no_other_vector(entries, monkeypatch, tmp_path):
    kept = entries[1:]
    before = ShippedPhrasebook(BASE, pytest.fail)(kept)
    new = unit(before[0] + before[1])
    book = ShippedPhrasebook(BASE, lambda _: new)
    monkeypatch.setattr(ModelSpec, "phrases", tmp_path / "phrases.npz")

    book.update([("new",), *kept])

    after = ShippedPhrasebook(BASE, pytest.fail)([("new",), *kept])
    assert after[0] @ new > 0.999
    assert np.array_equal(after[1:], before)
