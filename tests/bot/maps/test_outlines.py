import random

import numpy as np

from bot.maps import outlines
from bot.maps.views import Flat
from tests.support.places import gazetteer


def test_leaving_out_the_points_beyond_the_frame_changes_no_land(monkeypatch):
    chance = random.Random(1)
    views = [
        Flat.around(np.array([one.lat]), np.array([one.lon]), chance.choice([420, 1300, 9000]))
        for one in chance.sample(gazetteer().destinations, 25)
    ]
    pruned = [outlines.land_and_shore(view)[0] for view in views]

    monkeypatch.setattr(outlines, "_worth_drawing", lambda points, *_: np.arange(len(points)))

    for view, land in zip(views, pruned, strict=True):
        assert np.array_equal(land[1:-1, 1:-1], outlines.land_and_shore(view)[0][1:-1, 1:-1])
