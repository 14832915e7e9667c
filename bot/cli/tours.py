"""``farflung tour``."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.chat.understand.weights import parse_weights
from bot.cli import output
from bot.cli.progress import progress_bar
from bot.failures import known_cause
from bot.i18n.cautions import caution_text
from bot.i18n.locale import ENGLISH
from bot.services.assembly import Services
from bot.services.tours import TourQuery
from engine.errors import FarflungError
from engine.places import Place
from engine.tour.ranking import Suggestion
from engine.tour.weights import DEFAULT_WEIGHTS, LABELS
from engine.trips.trip import Trip
from engine.vision.image_limits import MAX_BYTES, UnreadableImageError
from storage.photo_copies import UnusableFileError


@dataclass(frozen=True, slots=True)
class Steering:
    """The flags that steer a ranking, as typed."""

    after: Sequence[str]
    among: Sequence[str]
    region: str | None
    weights: Sequence[str] | None


async def tour(
    services: Services,
    photos: Sequence[Path],
    steering: Steering,
    top: int,
    map_file: Path | None,
    *,
    as_json: bool,
) -> None:
    """Rank cities for each photo. One that cannot be read does not stop the others."""
    output.check_target(map_file, output.PICTURE_SUFFIXES)
    query, unread, firsts = query_for(services, steering), 0, []
    for photo in photos:
        try:
            ranked = services.tours.rank(await with_photo(services, query, photo), top)
        except UnusableFileError as error:
            if len(photos) == 1:
                raise
            unread += 1
            output.warn(str(error))
            if as_json:
                output.print_json({"photo": str(photo), "cities": [], "error": str(error)})
            continue
        firsts += [one.place for one in ranked[:1]]
        if as_json:
            output.print_json({"photo": str(photo), "cities": [_as_json(one) for one in ranked]})
        else:
            _print_ranking(services, photo, ranked)
    if map_file and (stops := [*query.stops, *firsts[:1]]):
        await save_route_map(services, Trip().append(list(dict.fromkeys(stops))), map_file)
    if unread:
        raise FarflungError(f"{unread} of {len(photos)} photos could not be read.")


async def save_route_map(services: Services, trip: Trip, file: Path) -> None:
    """Draw a trip to a file."""
    legs = [*services.travel.legs(trip), *filter(None, [services.plans.way_out(trip)])]
    output.save_picture(await services.maps.route(trip, legs, services.cautions, ENGLISH), file)


def query_for(services: Services, steering: Steering) -> TourQuery:
    """Read the flags."""
    gazetteer = services.gazetteer
    region = gazetteer.region(steering.region) if steering.region else None
    if steering.region and not region:
        raise FarflungError(
            f"No region is called “{steering.region}”. Try a continent, a country or Silk Road."
        )
    return TourQuery(
        stops=tuple(map(gazetteer.require, steering.after)),
        among=tuple(dict.fromkeys(map(gazetteer.require, steering.among))),
        region=region,
        weights=parse_weights(" ".join(steering.weights or ["default"]), DEFAULT_WEIGHTS),
    )


async def with_photo(services: Services, query: TourQuery, photo: Path) -> TourQuery:
    """Add what a photo looks like."""
    vision = services.vision
    try:
        with photo.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # enough for the loader to refuse it
        with progress_bar() as bar:
            await vision.prepare_large(bar.fraction)
        embedding = await vision.embed_photo(data)
    except (OSError, UnreadableImageError) as error:
        if isinstance(error, OSError) and error.filename != str(photo):
            raise
        raise UnusableFileError(
            f"{photo}: {getattr(error, 'strerror', known_cause(error))}"
        ) from None
    towns = [place for place in query.among if not place.is_destination]
    match = await vision.match_photo(embedding, extra=towns)
    return replace(query, similarity=match.scores, photo=match)


def _as_json(one: Suggestion) -> dict[str, object]:
    place = one.place
    figures = {name: round(getattr(one, name), 6) for name in ("score", *LABELS)}
    return {
        "name": place.name,
        "country": place.country,
        "lat": place.lat,
        "lon": place.lon,
        **figures,
    }


def _print_ranking(services: Services, photo: Path, ranked: Sequence[Suggestion]) -> None:
    rows = [
        [one.place.label, *(f"{getattr(one, name):.2f}" for name in ("score", *LABELS))]
        for one in ranked
    ]
    output.print_table(str(photo), ["City", "Score", *LABELS.values()], rows)
    print_cautions(services, [one.place for one in ranked])


def print_cautions(services: Services, places: Sequence[Place]) -> None:
    """Print each distinct caution that these places carry."""
    found = {caution: place for place in places if (caution := services.cautions.of(place))}
    output.print_lines(*(caution_text(one, place, ENGLISH) for one, place in found.items()))
