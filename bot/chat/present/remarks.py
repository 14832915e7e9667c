"""The sentence for each remark."""

from collections.abc import Sequence

from bot.chat.answers.remarks import NextSteps, ProgressReport, Remark, Toast
from bot.chat.answers.remarks import RemarkCode as Code
from bot.chat.present.compose import rich
from bot.chat.present.next_steps import next_steps
from bot.chat.present.view import View, present
from bot.chat.replies import Message, Notice, Reply
from bot.i18n.catalogue import N_, Nn_
from bot.i18n.errors import describe_error
from bot.i18n.locale import Locale
from bot.i18n.places import capitalised, theme_name
from bot.i18n.trips import trip_title
from engine.errors import UserError
from engine.facts.themes import Theme
from engine.trips.trip import Trip

SENTENCES: dict[Code, str | tuple[str, str]] = {
    Code.ADDED: N_("Added {places}."),
    Code.ADDED_THOUGH_AVOIDED: N_("You had asked me to avoid {places}."),
    Code.ALREADY_A_STOP: N_("Your trip already includes {places}."),
    Code.REMOVED: N_("Removed {places}."),
    Code.REPLACED: N_("{new} takes the place of {old}."),
    Code.MOVED: N_("{place} is now stop {number}."),
    Code.REVERSED: N_("The trip now runs the other way."),
    Code.REORDERED: N_("This order spends the least time on the way."),
    Code.ORDER_IS_BEST: N_("The stops are already in the best order."),
    Code.RETURNS: N_("The trip now ends back in {place}."),
    Code.ONE_WAY: N_("The trip no longer returns to its start."),
    Code.NIGHTS_SET: Nn_("{place}: {count} night.", "{place}: {count} nights."),
    Code.DAYS_CHANGED: Nn_("The trip now takes {count} day.", "The trip now takes {count} days."),
    Code.PLANNED: N_("Here is a plan. Tell me what you would change."),
    Code.PLANNED_OUT_OF_SEASON: N_("{theme}: that month is out of season. The season is {months}."),
    Code.PLANNED_BESIDE_THE_WISH: N_("Nothing within reach quite suits your wish."),
    Code.PLANNED_WITH_DAYS_TO_SPARE: Nn_(
        "This could be seen in about {count} day, so you will have time to spare.",
        "This could be seen in about {count} days, so you will have time to spare.",
    ),
    Code.SCHEDULE_SET: N_("I've updated the trip."),
    Code.SPOT_SAVED: Nn_(
        "Saved. Your trip has {count} spot.", "Saved. Your trip has {count} spots."
    ),
    Code.SPOT_ALREADY_SAVED: N_("That place is saved already."),
    Code.SPOT_REMOVED: N_("Removed that spot."),
    Code.UNDONE: N_("Undone."),
    Code.REDONE: N_("Redone."),
    Code.TRIP_FILED: N_("“{trip}” is kept in /trips."),
    Code.FRESH_TRIP: N_("A fresh map. Send a photo, or tell me what you have in mind."),
    Code.TRIP_OPENED: N_("This trip is open again."),
    Code.TRIP_RENAMED: N_("The trip is now called “{trip}”."),
    Code.TRIP_DELETED: N_("Deleted “{trip}”. /undo brings it back."),
    Code.TRIP_COPIED: N_("Here is your own copy of that trip. Change it as you like."),
    Code.ASK_FOR_NAME: N_("Send me a new name for “{trip}”."),
    Code.AVOIDING: N_("I won't suggest {places}. /avoid shows the list."),
    Code.SEEN: N_("You have seen {places}, so I'll suggest other places. /been shows the list."),
    Code.READMITTED: N_("I may suggest {places} again."),
    Code.LIST_CLEARED: N_("That list is empty now."),
    Code.HOME_SET: N_("I'll remember that you live in {place}."),
    Code.HOME_FORGOTTEN: N_("I've forgotten where you live."),
    Code.LANGUAGE_SET: N_("I'll answer in English."),
    Code.UNITS_SET: N_("I'll use those units."),
    Code.WORLD_OPEN: N_("The whole world is open."),
    Code.PHOTO_QUEUED: N_("Your photo is number {number} in the queue. The answer will follow."),
    Code.SHOWS_LITTLE: N_("That photo shows little of any place, so these are only guesses."),
    Code.SCREENSHOT: N_("That seems to be a screenshot. Cropping it to the scenery helps."),
    Code.SELFIE: N_("I see more of a person than a place. A photo with more scenery helps."),
    Code.FOOD_PHOTO: N_("That looks like food, so I went by where such dishes are at home."),
    Code.PHOTOS_LEFT_OUT: Nn_(
        "I left out {count} photo. {cause}", "I left out {count} photos. {cause}"
    ),
    Code.NO_PHOTOS: N_("I have no photos of {place}."),
    Code.OPERATOR_CAN_IMPORT: N_(
        "This bot fetches no photos. Set FARFLUNG_CONTACT and unset FARFLUNG_OFFLINE, "
        "or add your own with “farflung import”."
    ),
    Code.PHOTOS_COMING: N_("Photos are on their way."),
    Code.FETCHING_TOO_MUCH: N_("I've fetched a lot for you, so new photos must wait a while."),
    Code.NO_OPEN_PHOTOS: N_("I found no openly licensed photos of {place}."),
    Code.STILL_COLLECTING: N_("This is a first look; I'm still collecting photos."),
    Code.NO_MORE_PHOTOS: N_("That is all I have of {place} for now."),
    Code.GETTING_READY: N_(
        "I'm getting ready for the first time ({percent}%). Your answer will follow."
    ),
    Code.READY: N_("Ready. Thank you for waiting."),
    Code.LOOKING_ROUND: N_("Looking round {place}; carry on meanwhile."),
    Code.LOOKED_ROUND: N_("I've had a first look round {place}."),
    Code.REFRESHING: N_("Refreshing the rankings…"),
    Code.AT_YOUR_SERVICE: N_("I'm here whenever you need me."),
    Code.OLD_BUTTON: N_("That button is too old. /route shows where you are now."),
    Code.ALREADY_DONE: N_("That is done already."),
}


def remark_text(remark: Remark, locale: Locale) -> str:
    """Write a remark's sentence."""
    values = {name: _written(value, locale) for name, value in remark.arguments.items()}
    if isinstance(sentence := SENTENCES[remark.code], str):
        return locale.tr(sentence, **values)
    return locale.tr_plural(*sentence, values.pop("count"), **values)  # type: ignore[arg-type]


@present.register
async def _toast(answer: Toast, view: View) -> Sequence[Reply]:
    return [Notice(remark_text(answer.remark, view.locale))]


@present.register
async def _progress(answer: ProgressReport, view: View) -> Sequence[Reply]:
    return [Message(rich(remark_text(answer.remark, view.locale)), slot="progress")]


@present.register
async def _next_steps(_answer: NextSteps, view: View) -> Sequence[Reply]:
    return [Message((), next_steps(view))]


def _written(value: object, locale: Locale) -> object:
    if isinstance(value, Theme):
        return capitalised(theme_name(value, locale))
    if isinstance(value, frozenset):
        return locale.months(value)
    if isinstance(value, Trip):
        return trip_title(value, locale)
    return describe_error(value, locale) if isinstance(value, UserError) else value
