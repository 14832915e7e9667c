"""Places on offer."""

from collections.abc import Sequence

from bot.chat.answers.offers import Covers, Offers, Vote
from bot.chat.intents.preferences import Exclude, Exclusion, SetWeights
from bot.chat.intents.questions import About
from bot.chat.intents.wishes import MoreOffers, PollOffers, Suggest, WishChange
from bot.chat.present import next_steps
from bot.chat.present.cautions import caution_lines, marked
from bot.chat.present.compose import (
    Part,
    bold,
    clipped,
    grid,
    italic,
    joined,
    lines,
    paragraphs,
)
from bot.chat.present.credits import credited
from bot.chat.present.view import View, present
from bot.chat.present.wish_parts import WishPart, wish_parts
from bot.chat.replies import Album, Button, Keyboard, Message, Poll, Reply
from bot.i18n.place_facts import crowd_level, price_level, theme_list, theme_season
from bot.i18n.places import capitalised, kind_name, theme_name
from engine.facts.months import middle_month
from engine.facts.profile import THEME_OF_KIND
from engine.facts.themes import AUDIENCES
from engine.tour.conditions import Crowds
from engine.tour.limits import Limit
from engine.tour.offers import Offer, Shortlist

_THEMES_SHOWN = 3


@present.register
async def _offers(answer: Offers, view: View) -> Sequence[Reply]:
    offers, parts = answer.shortlist.offers, wish_parts(view)
    heading = bold(_heading(answer, parts, view))
    if not offers:
        why, ways_out = _why_empty(answer, parts, view)
        return [Message(paragraphs(heading, why), (*grid(ways_out, 2), *_stay(view)))]
    entries = [_entry(n, one, answer.shortlist, view) for n, one in enumerate(offers, 1)]
    text = paragraphs(
        lines(heading, _caveat(answer, view)),
        lines(*entries),
        caution_lines((one.place for one in offers), view),
    )
    return [Message(text, _keyboard(answer, parts, view))]


@present.register
async def _covers(answer: Covers, view: View) -> Sequence[Reply]:
    photos = (
        credited(photo, bold(view.locale.numbered(number, view.locale.label(place))), view)
        for number, place, photo in answer.covers
    )
    return [Album(view.locale.tr("A glimpse of each"), tuple(photos))]


@present.register
async def _vote(answer: Vote, view: View) -> Sequence[Reply]:
    options = (
        view.locale.numbered(n, view.locale.label(place))
        for n, place in enumerate(answer.places, 1)
    )
    return [Poll(view.locale.tr("Where shall we go?"), tuple(options))]


def _heading(answer: Offers, parts: Sequence[WishPart], view: View) -> str:
    tr, position = view.locale.tr, None
    if answer.instead_of:
        position = tr("instead of {place}", place=answer.instead_of)
    elif answer.after and not view.state.wish.conditions.towards:
        position = tr("after {place}", place=answer.after)
    return capitalised(view.locale.separated(*(part.label for part in parts), position)) or tr(
        "Where shall we go?"
    )


def _caveat(answer: Offers, view: View) -> Part:
    """Say so when the list is only the best of a poor lot."""
    locale, shortlist = view.locale, answer.shortlist
    if shortlist.out_of_season:
        return " ".join(
            locale.tr(
                "{theme}: that month is out of season. The season is {months}.",
                theme=capitalised(theme_name(one.theme, locale)),
                months=locale.months(one.months),
            )
            for one in shortlist.out_of_season
        )
    if shortlist.is_all_weak:
        return locale.tr("I know nowhere that fits all of that well. These come closest.")
    is_unlike = view.state.wish.is_photo and not any(one.looks_alike for one in shortlist.offers)
    if is_unlike and answer.is_first_page and not answer.after:
        return locale.tr("None of these looks just like your photo, but they come closest.")
    return None


def _entry(number: int, offer: Offer, shortlist: Shortlist, view: View) -> Part:
    """Leave out whatever the caveat says of the whole list."""
    marks_weak, said = not shortlist.is_all_weak, shortlist.out_of_season
    locale, tr, km = view.locale, view.locale.tr, offer.suggestion.km
    figures = locale.separated(
        locale.temperature(offer.weather.high_c) if offer.weather else None,
        locale.distance(km) if km else None,
    )
    verdict = locale.separated(
        tr("looks like your photo") if offer.looks_alike else None,
        tr("the same feel in another country") if offer.is_same_feel_abroad else None,
        tr("a weaker match") if marks_weak and offer.falls_short else None,
        *(
            theme_season(one.theme, one.months, locale)
            for one in offer.out_of_season
            if one not in said
        ),
        tr("rainy season") if offer.is_rainy_season else None,
    )
    name = marked(locale.numbered(number, locale.label(offer.place)), offer.place, view)
    return lines(
        joined(locale.separator, [bold(name), figures]),
        joined(locale.separator, [_gist(offer, view), italic(verdict)]),
    )


def _gist(offer: Offer, view: View) -> str:
    """Say what a place is and how it meets the wish. The heading says already whom it suits."""
    locale, profile, wanted = view.locale, offer.profile, view.state.wish.conditions
    implied = {*AUDIENCES, THEME_OF_KIND.get(profile.kind)}
    met = [theme for theme in offer.themes if theme not in implied]
    others = profile.also_known_for(offer.weather.month if offer.weather else None)
    return locale.separated(
        kind_name(profile.kind, locale),
        theme_list([*dict.fromkeys([*met, *others])][: max(_THEMES_SHOWN, len(met))], locale),
        price_level(profile.price, locale) if wanted.price else None,
        crowd_level(profile.crowds, locale) if wanted.crowds is Crowds.QUIET else None,
    )


def _keyboard(answer: Offers, parts: Sequence[WishPart], view: View) -> Keyboard:
    locale, tr, button = view.locale, view.locale.tr, view.button
    numbered = list(enumerate((one.place for one in answer.shortlist.offers), 1))
    choices = [
        button(locale.numbered(number, locale.place(place)), choice)
        for (number, place), choice in zip(numbered, answer.choices, strict=True)
    ]
    choices += [button(tr("Other places"), MoreOffers())] * answer.has_more
    months = dict.fromkeys(middle_month(one.months) for one in answer.shortlist.out_of_season)
    in_season = [button(f"📅 {locale.month(m)}", Suggest(WishChange(month=m))) for m in months]
    onward = [next_steps.plan_trip(view), button(tr("What matters most"), SetWeights())]
    onward += [button(tr("Put it to a vote"), PollOffers())] * view.in_group
    return (
        *grid(choices, 2),
        tuple(
            button(f"ℹ {locale.number(number)}", About((place.id,))) for number, place in numbered
        ),
        *grid([*in_season, *(_drop_button(part, view) for part in parts)], 3),
        *grid(onward, 2),
    )


def _why_empty(answer: Offers, parts: Sequence[WishPart], view: View) -> tuple[str, list[Button]]:
    """Name the limit that left nothing, with the buttons that lift it first."""
    locale, tr, limit = view.locale, view.locale.tr, answer.shortlist.emptied_by
    blamed = [part for part in parts if _limit_of(part) is limit]
    buttons = [_drop_button(part, view) for part in dict.fromkeys([*blamed, *parts])]
    if blamed:
        names = locale.series(part.label for part in blamed)
        return tr(
            "I know nowhere that fits. This rules out the rest: {limit}.", limit=names
        ), buttons
    if limit is Limit.CAUTIONS:
        why = tr("Everywhere that fits is under a travel warning. Name a country to see it anyway.")
        return why, buttons
    if limit is Limit.AVOIDED:
        lists = [
            view.button(tr("Places to leave out"), Exclude(Exclusion.AVOIDED)),
            view.button(tr("Places that you have seen"), Exclude(Exclusion.SEEN)),
        ]
        return tr("You have seen or ruled out every place that fits."), [*lists, *buttons]
    again = [view.button(tr("Show places"), Suggest())] * (not answer.is_first_page)
    return tr("No more places fit that."), [*again, *buttons]


def _limit_of(part: WishPart) -> Limit:
    name = part.drop.name
    if name.startswith("within"):
        return Limit.NEAR
    return Limit.WITHOUT_REGIONS if name == "without_places" else Limit(name)


def _drop_button(part: WishPart, view: View) -> Button:
    return view.button(f"✕ {clipped(part.label, 24)}", part.drop)


def _stay(view: View) -> Keyboard:
    return ((next_steps.show_trip(view),),) if view.state.trip.stops else ()
