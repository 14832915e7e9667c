"""One reader's language and units: every sentence, number and name goes through here."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, time
from string import digits
from typing import Literal, Self
from unicodedata import bidirectional

from babel.dates import format_skeleton, format_time, get_month_names
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from bot.i18n.catalogue import translations
from bot.i18n.typography import TYPOGRAPHY, Typography
from engine.languages import FEET_PER_MILE, KM_PER_MILE, LANGUAGES, Units
from engine.places import Place
from engine.text import fold
from storage.facts.sight_names import sight_names
from storage.gazetteer.names import destination_name, region_name
from storage.gazetteer.regions import Region

_ISOLATE = re.compile("[\u2066-\u2068][^\u2069]*\u2069")
_SPANISH_CONJUNCTIONS = (("y", "h?i(?![ae])", "e"), ("o", "h?o", "u"))  # "Roma e Ibiza"
_UNITS_BY_COUNTRY = {"US": Units.AMERICAN, "GB": Units.BRITISH}


@dataclass(frozen=True, slots=True)
class Locale:
    """A language that Farflung speaks, with units."""

    language: str = "en"
    units: Units = Units.METRIC

    @classmethod
    def from_tag(cls, tag: str) -> Self:
        """Read a tag such as ``pt-BR``. A language that Farflung lacks gets English."""
        language, *others = tag.replace("_", "-").lower().split("-")
        units = _UNITS_BY_COUNTRY.get(others[-1].upper() if others else "", Units.METRIC)
        return cls(language if language in LANGUAGES else "en", units)

    @property
    def right_to_left(self) -> bool:
        """Whether lines run from the right."""
        return self._style.right_to_left

    def tr(self, message: str, /, **values: object) -> str:
        """Translate a sentence, and fill in its ``{placeholders}``."""
        return self._filled(translations(self.language).gettext(message), values)

    def tr_plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate a sentence that depends on a number, which fills in ``{count}``."""
        message = translations(self.language).ngettext(one, many, count)
        return self._filled(message, {"count": count, **values})

    def number(self, value: float, decimals: int = 0) -> str:
        """Write a number with its thousands marked."""
        rounded = round(value, decimals) or 0  # never minus zero
        text = format_decimal(rounded, locale=self.language, numbering_system="default")
        return self._digits(text)

    def numbered(self, number: int, text: str) -> str:
        """Write an entry of a numbered list."""
        return f"{self.number(number)}. {self.isolated(text)}"

    def percent(self, share: float) -> str:
        """Write a share of 1 as a whole percentage."""
        return self._digits(format_percent(share, locale=self.language))

    def distance(self, km: float) -> str:
        """Write a distance as a signpost would: ``350 m``, ``1.2 km``, ``6,210 km``."""
        if self.units is Units.METRIC:
            if (metres := round(km * 1000, -1)) < 1000:
                return self._measure(metres, "length-meter")
            return self._measure(round(km, 1 if km < 9.95 else 0), "length-kilometer")
        if (miles := km / KM_PER_MILE) < 0.19:
            return self._measure(round(miles * FEET_PER_MILE, -1), "length-foot")
        return self._measure(round(miles, 1 if miles < 9.95 else 0), "length-mile")

    def height(self, metres: float) -> str:
        """Write a height above the sea, to the nearest hundred metres or feet."""
        if self.units is Units.AMERICAN:
            return self._measure(
                round(metres / 1000 / KM_PER_MILE * FEET_PER_MILE, -2), "length-foot"
            )
        return self._measure(round(metres, -2), "length-meter")

    def degrees(self, celsius: float) -> int:
        """Return a temperature on the reader's scale."""
        return round(celsius * 1.8 + 32 if self.units is Units.AMERICAN else celsius)

    def temperature(self, celsius: float) -> str:
        """Write a temperature: ``22 °C``."""
        scale = "F" if self.units is Units.AMERICAN else "C"
        return self._style.temperature.format(self.number(self.degrees(celsius)), scale)

    def hours(self, hours: float) -> str:
        """Write an estimated time no more exactly than it is known: ``40 min``, ``2½ h``."""
        if (minutes := max(round(hours * 12) * 5, 5)) < 55:
            return self.tr("{minutes} min", minutes=minutes)
        whole, half = divmod(round(hours * 2) if hours < 8 else 2 * round(hours), 2)
        if self._style.writes_fractions:
            return self.tr("{hours} h", hours=self.number(whole) + "½" * half)
        return self.tr("{hours} h", hours=self.number(whole + half / 2, 1))

    def month(self, month: int, width: Literal["wide", "abbreviated", "narrow"] = "wide") -> str:
        """Name a month on its own, as in a list; no preposition may depend on it."""
        width = self._style.month_width or width
        return str(get_month_names(width, "stand-alone", self.language)[month])

    def months(self, months: Collection[int]) -> str:
        """Write months as runs: ``April–June, October``."""
        if len(set(months)) == 12:
            return self.tr("all year")
        runs = []
        for first in sorted(month for month in months if (month - 2) % 12 + 1 not in months):
            last = first
            while last % 12 + 1 in months:
                last = last % 12 + 1
            runs.append(self.span(self.month(first), self.month(last)))
        return self.series(runs)

    def span(self, first: str, last: str) -> str:
        """Write a range, ``May–July``, or one value if both ends are the same."""
        return first if first == last else self._style.span.format(first, last)

    def day(self, day: date, skeleton: str = "yMMMd") -> str:
        """Write a date with the fields of a CLDR skeleton."""
        is_british = self.language == "en" and self.units is Units.BRITISH  # the day comes first
        tag = "en_GB" if is_british else self.language
        return self._digits(format_skeleton(skeleton, day, locale=tag))

    def clock(self, moment: time) -> str:
        """Write a time of day."""
        pattern = "short" if self.units is Units.AMERICAN else "HH:mm"
        return self._digits(format_time(moment, pattern, locale=self.language))

    def listed(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        """Join items with commas and a final ``and``, or ``or``."""
        *others, last = [*map(self.isolated, items)] or [""]
        text = format_list([*others, last], style, self.language)
        if self.language == "es" and others:
            for word, sound, replacement in _SPANISH_CONJUNCTIONS:
                if text.endswith(f" {word} {last}") and re.match(sound, fold(last)):
                    return f"{text.removesuffix(f'{word} {last}')}{replacement} {last}"
        return text

    def series(self, items: Iterable[str]) -> str:
        """Join items with the language's comma alone."""
        return self._style.comma.join(map(self.isolated, items))

    @property
    def separator(self) -> str:
        """What stands between short facts on one line."""
        return self._style.separator

    def separated(self, *facts: str | None) -> str:
        """Put the facts that are not empty on one line."""
        return self.separator.join(filter(None, facts))

    def sentences(self, sentences: Iterable[str]) -> str:
        """Run sentences together. Japanese and Chinese full stops bring their own space."""
        return " ".join(sentences).replace("。 ", "。")

    def place(self, place: Place) -> str:
        """Name a place. A town that is no destination keeps its name in Latin letters."""
        return destination_name(place, self.language)

    def sights(self, place: Place) -> tuple[str, ...]:
        """Name a place's sights, best first."""
        return sight_names(place, self.language)

    def country(self, place: Place) -> str:
        """Name a place's country."""
        return region_name(place.country_code, place.country, self.language)

    def label(self, place: Place) -> str:
        """Name a place with its country: ``Kyoto, Japan``."""
        name, country = self.place(place), self.country(place)
        is_whole = place.name == place.country or name.endswith(country)
        return name if is_whole else self._address(name, country)

    def full_label(self, place: Place) -> str:
        """Name a place with its state too, which tells namesakes apart."""
        if place.full_label == place.label:
            return self.label(place)
        state = region_name(fold(place.state), place.state, self.language)
        return self._address(self.place(place), state, self.country(place))

    def region(self, region: Region) -> str:
        """Name a region or a country."""
        return region_name(region.key, region.name, self.language)

    def isolated(self, text: str) -> str:
        """Keep left-to-right text from disordering a right-to-left line that it is put into."""
        if self.right_to_left and any(map(_is_left_to_right, _ISOLATE.sub("", text))):
            return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
        return text

    @property
    def _style(self) -> Typography:
        return TYPOGRAPHY[self.language]

    def _address(self, name: str, *areas: str) -> str:
        return self._style.address.format(self.isolated(name), self.series(areas))

    def _digits(self, text: str) -> str:
        # Babel knows a language's separators, but writes digits and % in ASCII.
        return text.translate(str.maketrans(f"{digits}%", self._style.numerals))

    def _measure(self, value: float, unit: str) -> str:
        width = self._style.unit_width
        text = format_unit(value, unit, width, locale=self.language, numbering_system="default")
        return self._digits(text)

    def _filled(self, message: str, values: dict[str, object]) -> str:
        written = {name: self._written(value) for name, value in values.items()}
        # A command has to stay joined to its slash, or it cannot be tapped.
        loose = {
            name: self.isolated(written[name]) for name in written if f"/{{{name}}}" not in message
        }
        return message.format_map(written | loose)

    def _written(self, value: object) -> str:
        if isinstance(value, Place):
            return self.place(value)
        if isinstance(value, list | tuple):
            return self.listed(map(self._written, value))
        if isinstance(value, Region):
            return self.region(value)
        return self.number(value) if isinstance(value, int) else str(value)


def _is_left_to_right(character: str) -> bool:
    return character.isalpha() and bidirectional(character) == "L"


ENGLISH = Locale()
