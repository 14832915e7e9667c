"""Changing the wish: by words, by photos, or by dropping a part of it."""

from dataclasses import fields, replace

from bot.chat.act.turn import Turn, Work
from bot.chat.act.waiting import ProgressMessage, with_model
from bot.chat.answers.remarks import RemarkCode
from bot.chat.errors import ChatErrorCode
from bot.chat.events import MAX_PHOTOS_PER_QUERY, Photos
from bot.chat.intents.wishes import DropCondition, WishChange
from engine.arrays import Vector
from engine.errors import UserError
from engine.facts.themes import AUDIENCES
from engine.tour.conditions import Conditions
from engine.vision.embedding import Embedding
from engine.vision.match import PhotoKind
from storage.chats.wish import Wish

_PHOTO_REMARKS = {
    None: RemarkCode.SHOWS_LITTLE,
    PhotoKind.SCREENSHOT: RemarkCode.SCREENSHOT,
    PhotoKind.SELFIE: RemarkCode.SELFIE,
    PhotoKind.FOOD: RemarkCode.FOOD_PHOTO,
}


async def with_wish(turn: Turn, change: WishChange, work: Work) -> None:
    """Apply what a message says of the wish, then do the work, waiting for the model if need be."""

    async def changed() -> None:
        await _change_wish(turn, change)
        await work()

    await (with_model(turn, changed) if change.scene or turn.state.wish.embedding else changed())


async def adopt_photos(turn: Turn, photos: Photos) -> None:
    """Take one or more photos as one wish. A bad file among good ones is left out."""
    progress, embeddings, errors = ProgressMessage(turn), [], []

    async def on_wait(number: int) -> None:
        await progress.update(RemarkCode.PHOTO_QUEUED, number=number)

    for fetch in photos.fetchers[:MAX_PHOTOS_PER_QUERY]:
        try:
            embeddings.append(await turn.services.photo_queue.embed(fetch, on_wait))
        except UserError as error:
            errors.append(error)
    if not embeddings:
        raise errors[0]
    _adopt(turn, blended := Embedding.blend(embeddings))
    match = await turn.services.vision.match_photo(blended)
    if match.kind or match.shows_little:
        turn.remark(_PHOTO_REMARKS[match.kind])
    if errors:
        turn.remark(RemarkCode.PHOTOS_LEFT_OUT, count=len(errors), cause=errors[0])


async def adopt_album_photo(turn: Turn, photo_id: int) -> None:
    """Take one of the album photos as the wish."""
    analyses = await turn.services.atlas.analyses(turn.services.vision.model, [photo_id])
    if photo_id not in analyses:
        raise UserError(ChatErrorCode.PHOTO_GONE)
    _adopt(turn, Embedding.of({turn.services.vision.model: analyses[photo_id].vector}))


def drop_condition(turn: Turn, part: DropCondition) -> None:
    """Drop one part of what was understood."""
    wish, trip = turn.state.wish, turn.trip
    if part.name == "month":
        turn.change(trip=trip.in_month(None))
    elif part.name == "region":
        turn.change(trip=replace(trip, region=None))
    elif part.name == "scene":
        turn.change(wish=Wish(conditions=wish.conditions))
    elif part.name in {field.name for field in fields(Conditions)}:
        turn.change(wish=replace(wish, conditions=wish.conditions.dropped(part.name, part.value)))


def wish_vector(turn: Turn) -> Vector | None:
    """Return the wish's vector from the model that analyses the atlas's photos."""
    embedding = turn.state.wish.embedding
    return embedding.vector(turn.services.vision.model) if embedding else None


async def _change_wish(turn: Turn, change: WishChange) -> None:
    wish = turn.state.wish
    if change.words and not isinstance(turn.event.action, Photos):
        wish = Wish(words=change.words, conditions=_carried_over(wish))
    wish = replace(wish, conditions=wish.conditions.refined(change.conditions))
    if change.scene and not wish.is_photo:
        scene = ", ".join(dict.fromkeys(filter(None, [wish.scene, change.scene])))
        vector = await turn.services.vision.embed_text(scene)
        wish = replace(
            wish, scene=scene, embedding=Embedding.of({turn.services.vision.model: vector})
        )
    turn.change(wish=wish, trip=turn.trip.in_month(change.month) if change.month else turn.trip)


def _adopt(turn: Turn, embedding: Embedding) -> None:
    turn.change(wish=Wish(embedding=embedding, conditions=_carried_over(turn.state.wish)))


def _carried_over(wish: Wish) -> Conditions:
    """Keep a wish that only said where and with whom: after "Japan", "temples" are Japan's."""
    held = wish.conditions
    company = tuple(theme for theme in held.themes if theme in AUDIENCES)
    where = Conditions(regions=held.regions, themes=company, without_places=held.without_places)
    return where if held == where and held.regions and not wish.embedding else Conditions()
