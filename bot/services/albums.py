"""A city's albums and cover photos, from what the atlas holds."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.vision.service import VisionService
from engine.albums import pick_album, pick_cover
from engine.arrays import Vector
from engine.photos import Category, Photo
from engine.places import Place
from storage.atlas.albums import photos_on_show
from storage.atlas.store import Atlas

_ALBUM_CANDIDATES = 120
_COVER_CANDIDATES = 48


@dataclass(frozen=True, slots=True)
class CategoryAlbum:
    """The photos of one category to show now."""

    category: Category
    photos: list[Photo]
    has_more: bool

    def cut_to(self, size: int) -> "CategoryAlbum":
        """Keep the first photos, and leave the rest for later."""
        has_more = self.has_more or len(self.photos) > size
        return CategoryAlbum(self.category, self.photos[:size], has_more)


class AlbumService:
    """Picks photos among those that the vision model has seen."""

    def __init__(self, atlas: Atlas, vision: VisionService) -> None:
        self._atlas = atlas
        self._vision = vision

    async def gallery(
        self, city: Place, per_category: int, shown: Sequence[int], at_least: int
    ) -> list[CategoryAlbum]:
        """Return the albums that have photos. Richer ones make up a total of ``at_least``."""
        most = max(per_category, at_least)
        best = await asyncio.gather(*(self.album(city, one, most, shown) for one in Category))
        sizes = [min(per_category, len(album.photos)) for album in best]
        while sum(sizes) < at_least and (
            richer := [row for row, album in enumerate(best) if sizes[row] < len(album.photos)]
        ):
            sizes[min(richer, key=sizes.__getitem__)] += 1
        return [album.cut_to(size) for album, size in zip(best, sizes, strict=True) if size]

    async def album(
        self, city: Place, category: Category, size: int, shown: Sequence[int] = ()
    ) -> CategoryAlbum:
        """Return a category's best photos that have not been shown."""
        seen = await photos_on_show(
            self._atlas, self._vision.model, city.id, _ALBUM_CANDIDATES, category
        )
        photos = pick_album(
            [(photo, analysis) for photo, analysis in seen if photo.id not in shown],
            size + 1,
            [analysis for photo, analysis in seen if photo.id in shown],
        )
        return CategoryAlbum(category, photos, has_more=False).cut_to(size)

    async def cover(self, city: Place, wish: Vector | None) -> Photo | None:
        """Return the city's photo that looks most like the wish."""
        seen = await photos_on_show(self._atlas, self._vision.model, city.id, _COVER_CANDIDATES)
        return pick_cover(seen, wish)
