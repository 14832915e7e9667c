"""The zoomable map of the spots paper (fig. 2), as one HTML file that needs no server."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from typing import Any, Self

from PIL import Image, ImageOps

from bot.exports.links import navigation_links
from bot.i18n.locale import Locale
from bot.i18n.spots import listed_evidence, map_label, report_title, spot_name, spot_reason
from bot.maps.canvas import round_length
from bot.maps.spot_style import TRAVELLER, obscurity_colour
from bot.maps.streets import view_of
from bot.maps.views import Flat
from engine.geography import distance_km
from engine.languages import Units
from engine.photos import Photo
from engine.spots.report import LISTED_SPOTS, Spot, SpotReport

PHOTOS_PER_SPOT = 3

_HERE = Path(__file__).parent
_THUMBNAIL_PX = (280, 210)
_RINGS = 12


@dataclass(frozen=True, slots=True)
class PagePhoto:
    """A small copy of a photo, with its credit."""

    jpeg: bytes
    title: str
    credit: str
    page: str | None

    @classmethod
    def of(cls, photo: Photo, jpeg: bytes) -> Self:
        """Shrink an atlas photo for the page."""
        image = Image.open(BytesIO(jpeg))
        image.draft("RGB", _THUMBNAIL_PX)
        ImageOps.fit(image.convert("RGB"), _THUMBNAIL_PX).save(
            small := BytesIO(), "JPEG", quality=72
        )
        credit = " · ".join(filter(None, [photo.author, photo.licence]))
        return cls(small.getvalue(), photo.title or "", credit, photo.page)


def spots_page(
    report: SpotReport,
    photos: Mapping[int, PagePhoto],
    tile_url: str | None,
    streets: Image.Image | None,
    locale: Locale,
) -> bytes:
    """Build the page. ``streets`` pictures ``view_of(report)``, for when it can get no tiles."""
    data = {
        "centre": [report.city.lat, report.city.lon],
        "traveller": report.near,
        "listed": LISTED_SPOTS,
        "metric": locale.units is Units.METRIC,
        "rings": _rings(report, locale),
        "tiles": tile_url,
        "streets": streets and _overlay(streets, view_of(report)),
        "spots": [_spot(spot, report, photos, locale) for spot in report.spots],
        "famous": [_spot(spot, report, photos, locale) for spot in report.famous],
        "photos": {photo_id: _photo(photo) for photo_id, photo in photos.items()},
        "words": {"famous": locale.tr("A famous sight"), "you": locale.tr("You are here")},
    }
    texts = {
        "title": report_title(report, locale),
        "obscure": locale.tr("Obscure"),
        "popular": locale.tr("Popular"),
        "hint": locale.tr("Zoom in for more spots. Their numbers never change."),
        "no_script": locale.tr("Open this file in a browser."),
    }
    script = _read("vendor/leaflet/leaflet.js") + _read("page/spots.js")
    page = Template(_read("page/spots.html")).substitute(
        {name: escape(text) for name, text in texts.items()},
        language=locale.language,
        direction="rtl" if locale.right_to_left else "ltr",
        traveller=TRAVELLER,
        scale=", ".join(obscurity_colour(step / 4) for step in range(4, -1, -1)),
        style=_read("vendor/leaflet/leaflet.css") + _read("page/spots.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        licence=_read("vendor/leaflet/LICENSE"),
    )
    return page.encode(errors="replace")


def _rings(report: SpotReport, locale: Locale) -> list[tuple[float, str]]:
    """Return round distances from the centre, in metres and in words, for want of streets."""
    city, corners = report.city, view_of(report).corners
    reach_km = max(float(distance_km(city.lat, city.lon, *corner)) for corner in corners)
    step = round_length(reach_km / 3, locale)
    return [(1000 * step * ring, locale.distance(step * ring)) for ring in range(1, _RINGS + 1)]


def _spot(
    spot: Spot, report: SpotReport, photos: Mapping[int, PagePhoto], locale: Locale
) -> dict[str, Any]:
    name, article = spot_name(spot.name, locale), spot.facts.article
    links = navigation_links(spot.lat, spot.lon, name)
    return {
        "name": name,
        "label": map_label(spot.name, locale),
        "at": [spot.lat, spot.lon],
        "colour": obscurity_colour(spot.obscurity),
        "reason": spot_reason(spot.name, spot.facts, locale),
        "evidence": listed_evidence(spot, report, locale),
        "photos": [one for one in spot.photo_ids if one in photos][:PHOTOS_PER_SPOT],
        "links": [("Wikipedia", article.url), *links]
        if article and _is_web(article.url)
        else links,
    }


def _is_web(url: str | None) -> bool:
    return bool(re.match(r"https?://", url or ""))


def _photo(photo: PagePhoto) -> dict[str, Any]:
    return {
        "source": _data_url(photo.jpeg),
        "title": photo.title,
        "credit": photo.credit,
        "page": photo.page if _is_web(photo.page) else None,
    }


def _overlay(streets: Image.Image, view: Flat) -> dict[str, Any]:
    streets.save(jpeg := BytesIO(), "JPEG", quality=80)
    return {"source": _data_url(jpeg.getvalue()), "corners": view.corners}


def _data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()


def _read(name: str) -> str:
    """Read a part of the page, without Leaflet's pointer to a source map that is not there."""
    return re.sub(r"//# sourceMappingURL=.*", "", (_HERE / name).read_text("utf-8")) + "\n"
