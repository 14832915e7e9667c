"""Joining tiles into the backdrop of a flat map, through staticmap."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import product

import cv2
import numpy as np
from PIL import Image
from staticmap import StaticMap

from bot.maps.outlines import Pixels
from bot.maps.views import HEIGHT, WIDTH, Flat
from engine.arrays import Floats, Ints

Tile = tuple[int, int, int]
"""Zoom, column and row."""

_Cell = tuple[int, ...]

_BLEED = 2  # pixels that the enlargement reads beyond the edge


@dataclass(frozen=True)
class Mosaic:
    """The tiles of one zoom level under a view. They are enlarged to fit it, never shrunk."""

    view: Flat
    tile_px: int
    deepest_zoom: int

    @property
    def zoom(self) -> int:
        """The level whose tiles are used."""
        return min(self.deepest_zoom, int(math.log2(self.view.world_px / self.tile_px)))

    def tiles(self) -> list[Tile]:
        """List the tiles that :meth:`stitch` will read."""
        return sorted(set(self._grid().values()))

    def stitch(self, read: Callable[[Tile], bytes]) -> Image.Image:
        """Join the encoded tiles that ``read`` gives into a picture of the view."""
        return Image.fromarray(self.pixels(read))

    def pixels(self, read: Callable[[Tile], bytes], tint: Floats | None = None) -> Pixels:
        """Do the same as an array. ``tint`` is a colour matrix, applied while it is still small."""
        step, (wanted, middle, size) = self._step, self._window()
        x, y = middle / self.tile_px / 2**self.zoom
        lat, lon = replace(self.view, x=x, y=y).centre
        encoded = {cell: read(tile) for cell, tile in self._grid().items()}
        joined = _Stitcher(size, self.tile_px, encoded).render(self.zoom, (lon, lat))
        small = np.asarray(joined) if tint is None else cv2.transform(np.asarray(joined), tint)
        full = np.round(size / step).astype(int).tolist()
        enlarged = cv2.resize(small, full, interpolation=cv2.INTER_CUBIC)
        x, y = np.round((wanted - middle + size / 2) / step).astype(int)
        return enlarged[y - HEIGHT // 2 :, x - WIDTH // 2 :][:HEIGHT, :WIDTH].copy()

    def _grid(self) -> dict[_Cell, Tile]:
        """Give the tile in each cell under the view. Beyond the date line, the world repeats."""
        count, (_, middle, size) = 2**self.zoom, self._window()
        first, last = (((middle + way * size / 2) // self.tile_px).astype(int) for way in (-1, 1))
        cells = product(*map(range, first.tolist(), (last + 1).tolist()))
        return {(x, y): (self.zoom, x % count, y % count) for x, y in cells}

    def _window(self) -> tuple[Floats, Floats, Ints]:
        """Give, in the level's pixels, the view's middle, the window's middle and its size."""
        wanted = np.array([self.view.x, self.view.y]) * self.tile_px * 2**self.zoom
        halves = np.ceil(np.array([WIDTH, HEIGHT]) / 2 * self._step).astype(int) + _BLEED
        return wanted, np.round(wanted), 2 * halves  # tiles are pasted at whole pixels

    @property
    def _step(self) -> float:
        return float(self.tile_px * 2**self.zoom / self.view.world_px)


class _Stitcher(StaticMap):  # type: ignore[misc]
    """A staticmap that is handed its tiles, and so never opens a connection."""

    def __init__(self, size: Ints, tile_px: int, encoded: dict[_Cell, bytes]) -> None:
        super().__init__(*map(int, size), tile_size=tile_px)
        self._encoded = encoded

    def _draw_base_layer(self, image: Image.Image) -> None:
        """Paste the tiles here: staticmap would start four threads to fetch them from memory."""
        for (x, y), data in self._encoded.items():
            image.paste(Image.open(BytesIO(data)), (self._x_to_px(x), self._y_to_px(y)))

    def _draw_features(self, image: Image.Image) -> None:
        """Skip staticmap's overlay, which takes longer when empty than all our own drawing."""
