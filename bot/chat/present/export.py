"""A trip as files and links for other apps."""

import asyncio
from collections.abc import Sequence

from bot.chat.answers.trips import TripExport
from bot.chat.intents.trips import ShareTrip
from bot.chat.present.compose import grid, lines, rich
from bot.chat.present.next_steps import next_steps
from bot.chat.present.view import View, present
from bot.chat.replies import Button, Document, Message, Reply
from bot.exports.links import google_maps_url, stretches
from bot.exports.sheet import TripSheet

_MOST_LINKS = 15


@present.register
async def _export(answer: TripExport, view: View) -> Sequence[Reply]:
    trip, locale, tr = answer.trip, view.locale, view.locale.tr
    sheet = TripSheet.of(trip, answer.legs, view.cautions, locale, answer.way_out)
    legs = [*answer.legs, *filter(None, [answer.way_out])]
    picture = await view.maps.route(trip, legs, view.cautions, locale) if trip.stops else b""
    parts = stretches(trip.places, answer.legs)[:_MOST_LINKS]
    ends = (" – ".join(map(locale.place, dict.fromkeys([part[0], part[-1]]))) for part in parts)
    links = [
        Button(f"Google Maps: {where}", url=google_maps_url(part))
        for where, part in zip(ends, parts, strict=True)
    ]
    closing = lines(
        tr("Have a wonderful trip."),
        tr("Tell me the day that you set out, and I'll add a calendar file.")
        if trip.stops and not sheet.last_date
        else None,
    )
    share = view.button(tr("Give a friend a copy"), ShareTrip())
    return [
        *await asyncio.to_thread(_documents, sheet, picture),
        Message(closing, (*grid([*links, share], 1), *next_steps(view))),
    ]


def _documents(sheet: TripSheet, picture: bytes) -> list[Document]:
    from bot.exports import calendar, gpx, kml, page

    tr = sheet.locale.tr
    files = (
        (
            "html",
            picture and page.trip_page(sheet, picture),
            "text/html",
            tr("A page to print or forward"),
        ),
        ("ics", calendar.calendar(sheet), "text/calendar", tr("For your calendar")),
        (
            "gpx",
            gpx.gpx(sheet),
            "application/gpx+xml",
            tr("For Organic Maps, OsmAnd or a GPS unit"),
        ),
        ("kml", kml.kml(sheet), "application/vnd.google-earth.kml+xml", tr("For Google Earth")),
    )
    return [
        Document(f"farflung-tour.{suffix}", content, media_type, rich(caption))
        for suffix, content, media_type, caption in files
        if content
    ]
