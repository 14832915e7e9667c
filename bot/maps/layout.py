"""Finding room on a map, so that no label covers another, a marker or the edge."""

from typing import NamedTuple

import numpy as np

from bot.maps.lettering import shortened, text_width, writable
from bot.maps.views import HEIGHT, WIDTH
from engine.arrays import Floats, Mask

NOTE_SCALE = 0.68

_EDGE = 10
# East, west, north, south and then the diagonals: the order in which labels read best.
_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
_HEADINGS = _SIDES / np.hypot(*_SIDES.T)[:, None]
_OVER_LINES = 2.5


class Room(NamedTuple):
    """The middle of a box, and the line that leads to it if it had to stand off."""

    at: Floats
    leader: Floats | None


class Label(NamedTuple):
    """Text that has been given room."""

    at: Floats
    leader: Floats | None
    text: str
    size: int
    note: str = ""
    """A smaller second line."""


class Layout:
    """The boxes that are taken, and the lines that are better left uncovered."""

    def __init__(self) -> None:
        self.boxes = np.empty((0, 4))
        """Middle x and y, width and height."""
        self._line_points = np.empty((0, 2))

    def take(self, at: Floats | tuple[float, float], width: float, height: float) -> None:
        """Reserve a box."""
        self.boxes = np.vstack([self.boxes, (*at, width, height)])

    def avoid(self, line: Floats) -> None:
        """Prefer from now on to keep off a line."""
        along = np.cumsum(np.hypot(*np.diff(line, axis=0, prepend=line[:1]).T))
        steps = np.arange(0, along[-1], 10)
        points = np.column_stack([np.interp(steps, along, axis) for axis in line.T])
        self._line_points = np.vstack([self._line_points, points])

    def choose(
        self, options: Floats, width: float, height: float, *, over_lines: float = 0
    ) -> int | None:
        """Reserve the best free box among middles listed best first, and say which it was.

        Covering 10 pixels of line counts as much as ``over_lines`` places down the list.
        """
        half = np.array([width, height]) / 2
        free = ~self._touched(options, half).any(axis=1)
        free &= ((options - half >= _EDGE) & (options + half + _EDGE <= (WIDTH, HEIGHT))).all(
            axis=1
        )
        if not len(candidates := np.flatnonzero(free)):
            return None
        covered = (np.abs(options[candidates, None] - self._line_points) < half + 4).all(axis=2)
        best = candidates[np.argmin(candidates + over_lines * covered.sum(axis=1))]
        self.take(options[best], width, height)
        return int(best)

    def beside(
        self, at: Floats, radius: float, width: float, height: float, *, rings: int = 1
    ) -> Room | None:
        """Reserve room next to a marker, or failing that up to ``rings`` steps away from it."""
        reach = radius + 5 + 34 * np.arange(rings)
        touches = (at + reach[:, None, None] * _HEADINGS).reshape(-1, 2)
        options = touches + np.tile(_SIDES * (width / 2, height / 2), (rings, 1))
        if rings == 1:
            choice = self.choose(options, width, height, over_lines=_OVER_LINES)
            return None if choice is None else Room(options[choice], None)
        stands_off = np.arange(len(options)) >= len(_SIDES)
        leaders = np.linspace(at, touches, 12, axis=1)
        crossed = self._touched(leaders, 0).any(axis=1) & ~self._touched(at, radius)
        order = np.argsort(stands_off & crossed.any(axis=1), kind="stable")  # crossings come last
        if (choice := self.choose(options[order], width, height, over_lines=_OVER_LINES)) is None:
            return None
        if not stands_off[best := order[choice]]:
            return Room(options[best], None)
        self.avoid(leaders[best])
        return Room(options[best], leaders[best])

    def label(
        self, at: Floats, radius: float, name: str, size: int, *, rings: int = 1, note: str = ""
    ) -> Label | None:
        """Reserve room beside a marker for as much of a name as can be written."""
        if text := shortened(writable(name), size, 17 * size):
            small = round(size * NOTE_SCALE) if note else 0
            width = max(text_width(text, size), text_width(note, small) if note else 0) + 6
            if room := self.beside(at, radius, width, size + small + 4, rings=rings):
                return Label(*room, text, size, note)
        return None

    def take_marker(self, at: Floats, radius: float) -> None:
        """Reserve a disc, as a cross of two boxes that leaves its corners to labels."""
        self.take(at, 2 * radius, 1.4 * radius)
        self.take(at, 1.4 * radius, 2 * radius)

    def _touched(self, middles: Floats, half: Floats | float) -> Mask:
        """Say, along a new last axis, which boxes are touched by a box at each middle."""
        gaps = np.abs(middles[..., None, :] - self.boxes[:, :2]) - self.boxes[:, 2:] / 2
        return np.asarray((gaps < half).all(axis=-1))


def spread(points: Floats, radius: float) -> Floats:
    """Push markers apart until none covers another, moving only those that must move."""
    turns = np.arange(len(points)) * 2.4  # the golden angle, so that coincident points fan out
    moved = points + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    for _ in range(200):
        apart = moved[:, None] - moved
        distance = np.hypot(apart[..., 0], apart[..., 1]) + np.eye(len(points)) * 1e9
        overlap = np.maximum(2 * radius + 2 - distance, 0)
        if overlap.max(initial=0) < 1:
            break
        moved += (apart * (overlap / np.maximum(distance, 1e-6))[..., None]).sum(axis=1) / 2
        moved = np.clip(moved, radius, (WIDTH - radius, HEIGHT - radius))
    return np.asarray(moved)
