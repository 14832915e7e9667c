"""The picture of a trip: numbered stops with their nights, and legs with their hours."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from bot.i18n.cautions import MARK
from bot.i18n.legs import mode_name
from bot.i18n.trips import stay, stop_count, trip_heading
from bot.maps import outlines, terrain
from bot.maps.canvas import ACCENT, INK, MARGIN, MUTED, PAPER, WHITE, Canvas
from bot.maps.layout import Label, Layout, spread
from bot.maps.legs import COLOURS, course, draw_lines
from bot.maps.lettering import text_width, writable
from bot.maps.relief import Relief, open_relief
from bot.maps.route_subject import RouteSubject
from bot.maps.views import HEIGHT, WIDTH, Flat, Globe, route_view
from engine.arrays import Floats
from engine.places import Place
from engine.travel.legs import Mode
from engine.trips.trip import Stop

_LOCATOR_PX = 168
_REGIONAL_KM_PER_PX = 4
_MOST_LANDMARKS = 12
_ALONG_A_LEG = (0.5, 0.44, 0.56, 0.37, 0.63, 0.3, 0.7, 0.22, 0.78, 0.12, 0.88)


def prepare(cache_dir: Path) -> None:
    """Build the base map's cache and read the coasts, ahead of the first route."""
    open_relief(cache_dir)
    outlines.preload()
    cv2.setNumThreads(1)  # a busy bot draws maps side by side, and they would fight for the cores


def draw_route(subject: RouteSubject, cache_dir: Path, landmarks: Sequence[Place] = ()) -> bytes:
    """Draw a trip as a JPEG. A regional map also names the first ``landmarks`` that are in view."""
    return RouteMap(subject, open_relief(cache_dir), landmarks).canvas.jpeg()


class RouteMap:
    """One drawing. What matters most gets the first pick of the room."""

    def __init__(self, subject: RouteSubject, relief: Relief, landmarks: Sequence[Place]) -> None:
        self._subject, self._locale = subject, subject.locale
        stops, courses = subject.trip.places, list(map(course, subject.legs))
        where = _positions(stops)
        lat, lon = np.concatenate([where, *courses], axis=1)
        flown = [leg.km for leg in subject.legs if leg.mode is Mode.FLIGHT]
        self.view = view = route_view(where, (lat, lon), max(flown, default=0))
        self._lines = [view.strokes(*one) for one in courses]
        self._radius = 24 if len(stops) <= 8 else 20 if len(stops) <= 20 else 16
        self._points = view.pixels(*where)
        self._points_named = list(self._points)
        self._markers = spread(self._points, self._radius)

        self.layout = Layout()
        for marker in self._markers:
            self.layout.take_marker(marker, self._radius)
        if isinstance(view, Globe):
            self.canvas = Canvas(terrain.globe_terrain(view, relief))
            self._draw_graticule(view)
        else:
            self.canvas = Canvas(terrain.flat_terrain(view, relief))
        self._draw_legs()
        regional = view if isinstance(view, Flat) and view.km_per_px < _REGIONAL_KM_PER_PX else None
        if regional:
            self.canvas.scale_bar(regional.km_per_px, self.layout, self._locale)
        self.names = [
            self._place_name(*pair) for pair in zip(subject.trip.stops, self._markers, strict=True)
        ]
        """Each stop's label, if it found room."""
        self._draw_way_out()
        self._draw_hours()
        self._draw_stops()
        if regional:
            self._draw_locator(regional, relief)
            self._draw_landmarks(landmarks)
        self._draw_caption()

    def _draw_graticule(self, view: Globe) -> None:
        sweep = np.linspace(-1, 1, 121)
        parallels = [(np.full_like(sweep, lat), sweep * 180) for lat in range(-75, 90, 15)]
        meridians = [(sweep * 75, np.full_like(sweep, lon)) for lon in range(0, 360, 15)]
        lines = [line for circle in parallels + meridians for line in view.strokes(*circle)]
        self.canvas.lines(lines, WHITE, 1, 0.2)
        horizon = np.column_stack([np.cos(sweep * np.pi), np.sin(sweep * np.pi)])
        for beyond in (0, 25):  # dark names are hard to read against space
            self.layout.avoid(horizon * (view.radius + beyond) + (view.x, view.y))

    def _draw_legs(self) -> None:
        for mode in Mode:
            legs = zip(self._subject.legs, self._lines, strict=True)
            if lines := [line for leg, pieces in legs if leg.mode is mode for line in pieces]:
                draw_lines(self.canvas, lines, mode)
            for line in lines:
                self.layout.avoid(line)

    def _place_name(self, stop: Stop, marker: Floats) -> Label | None:
        name = self._locale.place(stop.place)
        if stop.place.country_code in self._subject.cautioned:
            name = f"{MARK} {name}"
        nights = stay(stop, self._locale) if stop.nights else ""
        size = round(self._radius * 1.35)
        return self.layout.label(marker, self._radius, name, size, rings=5, note=nights)

    def _draw_stops(self) -> None:
        for point, marker in zip(self._points, self._markers, strict=True):
            self.canvas.tether(point, marker, ACCENT)
        self.canvas.labels(filter(None, self.names), INK)
        for number, marker in enumerate(self._markers, 1):
            self.canvas.marker(
                marker, self._radius, INK if number == 1 else ACCENT, self._locale.number(number)
            )

    def _draw_way_out(self) -> None:
        """Mark the town that the last leg goes on to, unless it is a stop."""
        for town in {leg.destination for leg in self._subject.legs} - {*self._subject.trip.places}:
            at = self.view.pixels(town.lat, town.lon)
            self._points_named.append(at)
            self.layout.take_marker(at, 9)
            self.canvas.disc(at, 9, WHITE)
            self.canvas.disc(at, 6, INK)
            if label := self.layout.label(at, 9, self._locale.place(town), self._radius, rings=3):
                self.canvas.labels([label], INK)

    def _draw_hours(self) -> None:
        """Put each leg's time near its middle, or beside it if the leg is too short."""
        size, badges = round(self._radius * 0.92), []
        legs = zip(self._subject.legs, self._lines, strict=True)
        once = {frozenset([leg.origin, leg.destination]): (leg, pieces) for leg, pieces in legs}
        for leg, pieces in once.values():  # the way back needs no second label
            text, colour = self._locale.hours(leg.hours), COLOURS[leg.mode]
            width, height = text_width(text, size) + 22, size + 10
            line = max(pieces, key=lambda line: np.sum(np.abs(line[:, 0] - WIDTH / 2) < WIDTH / 2))
            options = line[(np.array(_ALONG_A_LEG) * (len(line) - 1)).astype(int)]
            if (best := self.layout.choose(options, width + 8, height + 6)) is not None:
                badges.append((options[best], text, colour, width, height))
            elif room := self.layout.beside(options[0], 8, width + 8, height + 6, rings=3):
                self.canvas.lines([np.array([options[0], room.at])], colour, 1)
                badges.append((room.at, text, colour, width, height))
        for at, text, colour, width, height in badges:
            self.canvas.disc(at, height / 2 + 1.5, colour, stretch=width - height)
            self.canvas.disc(at, height / 2, PAPER, stretch=width - height)
            self.canvas.text(at, text, size, INK)

    def _draw_locator(self, view: Flat, relief: Relief) -> None:
        size, inset = _LOCATOR_PX, _LOCATOR_PX / 2 + 28
        right, low = WIDTH - inset, HEIGHT - inset
        corners = np.array([(right, inset), (inset, inset), (right, low)])
        if (best := self.layout.choose(corners, size + 16, size + 16, over_lines=1)) is None:
            return
        at = corners[best]
        self.canvas.disc(at + np.array([0, 4]), size / 2 + 4, INK, 0.35, blur=18)
        self.canvas.disc(at, size / 2 + 4, WHITE)
        globe = terrain.locator(*view.centre, size, relief)
        self.canvas.image.paste(globe, tuple((at - size / 2).astype(int)), globe)
        self.canvas.disc(at, 8, WHITE)
        self.canvas.disc(at, 5.5, ACCENT)

    def _draw_landmarks(self, landmarks: Sequence[Place]) -> None:
        """Name well-known places for bearings, far enough apart to stay in the background."""
        points = self.view.pixels(*_positions(landmarks))
        inside = ((points > 0) & (points < (WIDTH, HEIGHT))).all(axis=1)
        shown = list(self._points_named)
        for index in np.flatnonzero(inside).tolist():
            at = points[index]
            if np.hypot(*(at - shown).T).min() < 90 or self.layout.choose(at[None], 10, 10) is None:
                continue
            if label := self.layout.label(at, 4, self._locale.place(landmarks[index]), 21):
                self.canvas.disc(at, 5.5, PAPER)
                self.canvas.disc(at, 3.5, MUTED)
                self.canvas.text(label.at, label.text, label.size, MUTED, halo=1)
                shown.append(at)
            if len(shown) == len(self._points_named) + _MOST_LANDMARKS:
                break

    def _draw_caption(self) -> None:
        trip, locale = self._subject.trip, self._locale
        modes = [mode for mode in Mode if any(leg.mode is mode for leg in self._subject.legs)]
        detail = stop_count(trip, locale) if modes else locale.country(trip.places[0])
        self.canvas.caption(writable(trip_heading(trip, locale)), writable(detail), WIDTH - 230)
        x, y = MARGIN + text_width(detail, 24) + 36, HEIGHT + 81
        for mode in modes:
            draw_lines(self.canvas, [np.array([(x, y), (x + 42, y)])], mode)
            self.canvas.text((x + 54, y), name := mode_name(mode, locale), 22, MUTED, align=0)
            x += text_width(name, 22) + 80
        self.canvas.text((WIDTH - MARGIN, HEIGHT + 42), "Farflung", 30, ACCENT, align=1)
        credit = "Natural Earth · ETOPO1 · GSHHG · GeoNames"
        self.canvas.text((WIDTH - MARGIN, HEIGHT + 82), credit, 15, MUTED, align=1)


def _positions(places: Sequence[Place]) -> tuple[Floats, Floats]:
    return np.array([place.lat for place in places]), np.array([place.lon for place in places])
