"""Rebuild the shipped text vectors of both models: ``python -m tools.phrases [--all]``."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from bot.settings import load_settings
from engine.arrays import Vector
from engine.vision.siglip.prompts import Wordings, destination_wordings, standing_wordings
from storage.gazetteer.gazetteer import Gazetteer
from storage.models.build import build
from storage.models.encoders import Encoders
from storage.models.installation import model_folder
from storage.models.phrasebook import ShippedPhrasebook, embed_wordings, write_phrases
from storage.models.specs import SPECS, ModelSpec


def main() -> None:
    """Embed the destinations and prompts that are new, and drop those that are gone."""
    parser = argparse.ArgumentParser(prog="python -m tools.phrases", description=main.__doc__)
    parser.add_argument("--all", action="store_true", help="embed the unchanged ones again too")
    everything = parser.parse_args().all
    cache_dir = load_settings().cache_dir
    gazetteer = Gazetteer.open(cache_dir)
    for spec in SPECS.values():
        entries, embed_text = entries_to_ship(spec, gazetteer), _text_tower(spec, cache_dir)
        if everything:
            vectors = np.array([embed_wordings(entry, embed_text) for entry in entries])
            write_phrases(spec, entries, vectors)
        else:
            ShippedPhrasebook(spec, embed_text).update(entries)


def entries_to_ship(spec: ModelSpec, gazetteer: Gazetteer) -> list[Wordings]:
    """List the destinations' words and, for the model that judges photos, every other prompt."""
    scenery = {place: gazetteer.scenery(place) for place in gazetteer.destinations}
    places = destination_wordings(scenery, spec.matching.name_prompts)
    return list(dict.fromkeys([*places, *(standing_wordings() if spec.reads_text else ())]))


def _text_tower(spec: ModelSpec, cache_dir: Path) -> Callable[[str], Vector]:
    """Build it only when a text needs it, since the large one is a download of 3.5 GB."""

    @cache
    def encoders() -> Encoders:
        whole = replace(spec, reads_text=True)
        folder = model_folder(spec, cache_dir if spec.reads_text else cache_dir / "tools")
        build(whole, folder, lambda *_: None)
        return Encoders(whole, folder)

    return lambda text: encoders().embed_text(text)


if __name__ == "__main__":
    main()
