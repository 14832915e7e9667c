"""The Earth under a route: relief, sea bed, coasts and rivers, with no borders."""

from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np
from PIL import Image

from bot.maps import outlines
from bot.maps.outlines import Pixels
from bot.maps.relief import LAND_ZOOM, SEA_ZOOM, TILE_PX, Relief
from bot.maps.stitching import Mosaic
from bot.maps.views import HEIGHT, WIDTH, Flat, Globe

_SHORE, _RIVER, _WASH = (79, 127, 149), (91, 156, 194), (233, 233, 207)
_RELIEF_KM_PER_PX = 3.7
_SPACE, _AIR = (16, 30, 48), (132, 186, 226)
_RIVERS_BELOW_KM_PER_PX = 2.2


def flat_terrain(view: Flat, relief: Relief) -> Image.Image:
    """Paint a flat map."""
    land, shore = outlines.land_and_shore(view)
    # Much enlarged, the relief is a blur. Faded, it reads as a wash under the crisp lines.
    fade = float(np.clip(0.2 * np.log2(_RELIEF_KM_PER_PX / view.km_per_px) - 0.25, 0, 0.42))
    wash = np.column_stack([np.eye(3) * (1 - fade), np.multiply(_WASH, fade)])
    ground = Mosaic(view, TILE_PX, LAND_ZOOM).pixels(partial(relief.tile, "land"), wash)
    if view.km_per_px < _RIVERS_BELOW_KM_PER_PX:
        _paint(ground, _RIVER, outlines.rivers(view), 0.9)
    picture = Mosaic(view, TILE_PX, SEA_ZOOM).pixels(partial(relief.tile, "sea"))
    cv2.copyTo(ground, (land > 127).view(np.uint8), picture)
    _paint(picture, _SHORE, shore, 0.5)
    return Image.fromarray(picture)


def globe_terrain(view: Globe, relief: Relief) -> Image.Image:
    """Paint a globe in space."""
    texture = relief.globe()
    picture, distance = _sphere(view, texture, WIDTH, HEIGHT)
    # Both the haze within the horizon and the glow beyond it depend only on the distance from it.
    beyond = np.arange(256) - 128.0
    glow = np.exp(-np.maximum(beyond, 0) / 22)[:, None] * 0.75
    colours = (_SPACE + glow * np.subtract(_AIR, _SPACE)).astype(np.uint8)
    colours[beyond < 0] = (222, 238, 250)
    cover = np.where(beyond < 0, 190 * (np.exp(beyond / 30) - np.exp(-128 / 30)), 255)
    steps = cv2.convertScaleAbs(np.maximum((distance - 1) * view.radius + 128, 0))
    air = Image.fromarray(steps)
    air.putpalette(np.column_stack([colours, cover]).astype(np.uint8).tobytes(), "RGBA")
    air = air.convert("RGBA")
    picture.paste(air, mask=air)
    return picture


def locator(lat: float, lon: float, size: int, relief: Relief) -> Image.Image:
    """Paint a small round globe, with a position in its middle."""
    radius = size / 2
    globe, distance = _sphere(Globe(lat, lon, radius, radius, radius), _coarse(relief), size, size)
    cover = np.clip((1 - distance) * radius + 0.5, 0, 1)
    globe.putalpha(Image.fromarray(cv2.convertScaleAbs(cover, alpha=255)))
    return globe


@cache
def _coarse(relief: Relief) -> Pixels:
    return cv2.resize(relief.globe(), None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)


def _sphere(view: Globe, texture: Pixels, width: int, height: int) -> tuple[Image.Image, Pixels]:
    """Wrap a texture on a sphere. Also give each pixel's distance from its middle, in radii."""
    right = ((np.arange(width, dtype=np.float32) + 0.5) - float(view.x)) / float(view.radius)
    down = (np.arange(height, dtype=np.float32)[:, None] + 0.5 - float(view.y)) / float(view.radius)
    squared = right**2 + down**2
    out = np.sqrt(np.maximum(1 - squared, 0))
    (_, _, _), (down_x, _, down_z), (out_x, _, out_z) = replace(view, lon=0).axes.tolist()
    px_per_radian = len(texture) / np.pi
    rows = np.arccos(np.clip(down * down_z + out * out_z, -1, 1)) * px_per_radian - 0.5
    columns = np.arctan2(right, down * down_x + out * out_x) * px_per_radian
    columns += (view.lon + 180) / 180 * len(texture) - 0.5
    pixels = cv2.remap(texture, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return Image.fromarray(pixels), np.sqrt(squared)


def _paint(picture: Pixels, colour: tuple[int, int, int], cover: Pixels, opacity: float) -> None:
    """Blend a colour in, touching only the few pixels that thin lines cover."""
    at = np.flatnonzero(cover.ravel() > 0)
    share = cover.take(at) * np.float32(opacity / 255)
    for channel, value in zip(picture.reshape(-1, 3, copy=False).T, colour, strict=True):
        channel[at] = channel[at] * (1 - share) + value * share
