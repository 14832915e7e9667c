"""The parts of a wish that mean the same in any language."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto
from typing import Any, Self


class Warmth(StrEnum):
    """The daytime weather that is wanted."""

    HOT = auto()
    WARM = auto()
    MILD = auto()
    COOL = auto()
    COLD = auto()


@dataclass(frozen=True, slots=True)
class Degrees:
    """A stated range for the usual daytime high. Either end may be open."""

    least_c: float | None = None
    most_c: float | None = None


class Crowds(StrEnum):
    """Whether to keep off the tourist trail, or to it."""

    QUIET = auto()
    FAMOUS = auto()


class Price(StrEnum):
    """How dear a place may be."""

    CHEAP = auto()
    LUXURY = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """What a place has to be. Places are held by id, and regions and countries by key."""

    themes: tuple[str, ...] = ()
    without_themes: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()
    """A place has to be in one of these."""
    without_regions: tuple[str, ...] = ()
    without_places: tuple[int, ...] = ()
    warmth: Warmth | Degrees | None = None
    dry: bool = False
    crowds: Crowds | None = None
    price: Price | None = None
    near: int | None = None
    towards: int | None = None
    """If given, a place has to be on the way from ``near`` to this one."""
    within_km: int | None = None
    within_hours: float | None = None
    like: int | None = None

    def __bool__(self) -> bool:
        return bool(self._given())

    def refined(self, by: Self) -> Self:
        """Add a follow-up's conditions. Themes and exclusions gather; the rest are replaced."""
        kept = replace(
            self,
            themes=_without(self.themes, by.without_themes),
            without_themes=_without(self.without_themes, by.themes),
            regions=_without(self.regions, by.without_regions),
            without_regions=_without(self.without_regions, by.regions),
            towards=None if by.near else self.towards,
        )
        changes = by._given()
        for name in changes.keys() & {
            "themes",
            "without_themes",
            "without_regions",
            "without_places",
        }:
            changes[name] = tuple(dict.fromkeys([*getattr(kept, name), *changes[name]]))
        return replace(kept, **changes)

    def dropped(self, name: str, value: str | int | None = None) -> Self:
        """Drop one condition, or one value of a condition that has several."""
        held, blank = getattr(self, name), type(self)()
        if isinstance(held, tuple) and value is not None:
            return replace(self, **{name: _without(held, (value,))})  # type: ignore[arg-type]
        names = (name, "towards", "within_km", "within_hours") if name == "near" else (name,)
        return replace(self, **{one: getattr(blank, one) for one in names})

    def _given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value}


def _without(held: tuple[Any, ...], unwanted: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(one for one in held if one not in unwanted)
