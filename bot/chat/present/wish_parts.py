"""What was understood of a wish, part by part, each with the way to drop it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.chat.intents.wishes import DropCondition
from bot.chat.present.compose import clipped
from bot.chat.present.view import View
from bot.i18n.catalogue import N_
from bot.i18n.locale import Locale
from bot.i18n.places import theme_name
from engine.text import fold
from engine.tour.conditions import Conditions, Crowds, Degrees, Price, Warmth
from storage.chats.wish import Wish

_LABELS = {
    Warmth.HOT: N_("hot weather"),
    Warmth.WARM: N_("warm weather"),
    Warmth.MILD: N_("mild weather"),
    Warmth.COOL: N_("cool weather"),
    Warmth.COLD: N_("cold weather"),
    Crowds.QUIET: N_("fewer crowds"),
    Crowds.FAMOUS: N_("famous places"),
    Price.CHEAP: N_("low prices"),
    Price.LUXURY: N_("luxury"),
}


class WishPart(NamedTuple):
    """One part, in a few words."""

    label: str
    drop: DropCondition


def wish_parts(view: View) -> list[WishPart]:
    """List everything that steers the offers: what, then when, then where."""
    locale, wish, trip = view.locale, view.state.wish, view.state.trip
    conditions = wish.conditions
    parts = []
    if wish.embedding:
        label = locale.tr("your photo") if wish.is_photo else locale.isolated(_own_words(wish))
        parts.append(WishPart(label, DropCondition("scene")))
    parts += [
        WishPart(theme_name(t, locale), DropCondition("themes", t)) for t in conditions.themes
    ]
    for name in ("warmth", "crowds", "price"):
        if value := getattr(conditions, name):
            is_stated = isinstance(value, Degrees)
            label = _range(value, locale) if is_stated else locale.tr(_LABELS[value])
            parts.append(WishPart(label, DropCondition(name)))
    if conditions.dry:
        parts.append(WishPart(locale.tr("dry weather"), DropCondition("dry")))
    if trip.month:
        parts.append(WishPart(locale.month(trip.month), DropCondition("month")))
    if trip.region and (region := view.gazetteer.region(trip.region)):
        parts.append(WishPart(locale.region(region), DropCondition("region")))
    return [*parts, *_whereabouts(conditions, view), *_exclusions(conditions, view)]


def _range(degrees: Degrees, locale: Locale) -> str:
    least, most = degrees.least_c, degrees.most_c
    if least is not None and most is not None:
        return locale.span(locale.number(locale.degrees(least)), locale.temperature(most))
    sign, end = ("≤", most) if least is None else ("≥", least)
    return f"{sign} {locale.temperature(end or 0)}"


def _own_words(wish: Wish) -> str:
    """Show what was typed, since the scene may have been put into English for the model."""
    is_as_typed = fold(wish.scene) in fold(wish.words) or not wish.words
    return clipped(wish.scene if is_as_typed else wish.words, 40)


def _whereabouts(conditions: Conditions, view: View) -> Iterator[WishPart]:
    locale, tr = view.locale, view.locale.tr
    for key in conditions.regions:
        if region := view.gazetteer.region(key):
            yield WishPart(locale.region(region), DropCondition("regions", key))
    if conditions.like and (place := view.gazetteer.place(conditions.like)):
        yield WishPart(tr("like {place}", place=place), DropCondition("like"))
    if conditions.near and (place := view.gazetteer.place(conditions.near)):
        if conditions.towards and (end := view.gazetteer.place(conditions.towards)):
            label = tr("{first} to {last}", first=place, last=end)
        else:
            label = tr("near {place}", place=place)
        yield WishPart(label, DropCondition("near"))
    if km := conditions.within_km:
        yield WishPart(tr("within {limit}", limit=locale.distance(km)), DropCondition("within_km"))
    if hours := conditions.within_hours:
        label = tr("within {limit}", limit=locale.hours(hours))
        yield WishPart(label, DropCondition("within_hours"))


def _exclusions(conditions: Conditions, view: View) -> Iterator[WishPart]:
    locale, gazetteer = view.locale, view.gazetteer

    def without(name: object, field: str, value: int | str) -> WishPart:
        return WishPart(locale.tr("not: {name}", name=name), DropCondition(field, value))

    for theme in conditions.without_themes:
        yield without(theme_name(theme, locale), "without_themes", theme)
    for key in conditions.without_regions:
        if region := gazetteer.region(key):
            yield without(region, "without_regions", key)
    for place in filter(None, map(gazetteer.place, conditions.without_places)):
        yield without(place, "without_places", place.id)
