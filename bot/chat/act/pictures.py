"""Pictures and extracts of places. What has to be fetched follows the text, and never delays it."""

import asyncio
from collections.abc import Sequence

from bot.chat.act.turn import Turn
from bot.chat.act.wishes import wish_vector
from bot.chat.answers.offers import Covers
from bot.chat.answers.places import Glimpse
from bot.chat.language import locale_of
from engine.photos import Photo
from engine.places import Place

_FETCH_SECONDS = 10


async def send_covers(turn: Turn, places: Sequence[Place]) -> None:
    """Show the offers' pictures: ahead of the list if all are at hand, or else after it."""
    covers, serial = await _at_hand(turn, places), turn.state.open_list.serial

    async def tell(photos: dict[int, Photo]) -> None:
        numbered = [(n, one, photos[one.id]) for n, one in enumerate(places, 1) if one.id in photos]
        if numbered:
            await turn.tell_aside(Covers(tuple(numbered)))

    async def fetch() -> None:
        fetched = await turn.services.wiki.pictures(missing, _FETCH_SECONDS)
        async with turn.hold():
            if turn.state.open_list.serial == serial:
                await tell(fetched | covers)

    missing = [place for place in places if place.id not in covers]
    if missing and _may_fetch(turn):
        turn.postponed.append(fetch)
    else:
        await tell(covers)


async def send_glimpse(turn: Turn, place: Place) -> None:
    """Show the picture and the extract that go with a place's card."""
    cover = (await _at_hand(turn, [place])).get(place.id)
    language = locale_of(turn.event, turn.state).language

    async def fetch() -> None:
        wiki = turn.services.wiki
        summary = (await wiki.summaries([place], language, _FETCH_SECONDS)).get(place.id)
        photo = cover or (await wiki.pictures([place], _FETCH_SECONDS)).get(place.id)
        async with turn.hold():
            if (photo or summary) and turn.state.subject == place:
                await turn.tell_aside(Glimpse(place, photo, summary))

    if _may_fetch(turn):
        turn.postponed.append(fetch)
    elif cover:
        await turn.tell_aside(Glimpse(place, cover, None))


async def _at_hand(turn: Turn, places: Sequence[Place]) -> dict[int, Photo]:
    vector, albums = wish_vector(turn), turn.services.albums
    covers = await asyncio.gather(*(albums.cover(place, vector) for place in places))
    return {place.id: cover for place, cover in zip(places, covers, strict=True) if cover}


def _may_fetch(turn: Turn) -> bool:
    return not turn.services.settings.offline and turn.may_postpone()
