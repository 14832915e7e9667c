"""Facts that fit in one sentence. They lead the next reply, or make one of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.chat.answers.base import Answer


class RemarkCode(Enum):
    """``present/remarks.py`` has the sentence for each, whose placeholders are its arguments."""

    ADDED = auto()
    ADDED_THOUGH_AVOIDED = auto()
    ALREADY_A_STOP = auto()
    REMOVED = auto()
    REPLACED = auto()
    MOVED = auto()
    REVERSED = auto()
    REORDERED = auto()
    ORDER_IS_BEST = auto()
    RETURNS = auto()
    ONE_WAY = auto()
    NIGHTS_SET = auto()
    SCHEDULE_SET = auto()
    DAYS_CHANGED = auto()
    PLANNED = auto()
    PLANNED_OUT_OF_SEASON = auto()
    PLANNED_BESIDE_THE_WISH = auto()
    PLANNED_WITH_DAYS_TO_SPARE = auto()
    SPOT_SAVED = auto()
    SPOT_ALREADY_SAVED = auto()
    SPOT_REMOVED = auto()
    UNDONE = auto()
    REDONE = auto()

    TRIP_FILED = auto()
    FRESH_TRIP = auto()
    TRIP_OPENED = auto()
    TRIP_RENAMED = auto()
    TRIP_DELETED = auto()
    TRIP_COPIED = auto()
    ASK_FOR_NAME = auto()

    AVOIDING = auto()
    SEEN = auto()
    READMITTED = auto()
    LIST_CLEARED = auto()
    HOME_SET = auto()
    HOME_FORGOTTEN = auto()
    LANGUAGE_SET = auto()
    UNITS_SET = auto()
    WORLD_OPEN = auto()

    PHOTO_QUEUED = auto()
    SHOWS_LITTLE = auto()
    SCREENSHOT = auto()
    SELFIE = auto()
    FOOD_PHOTO = auto()
    PHOTOS_LEFT_OUT = auto()

    NO_PHOTOS = auto()
    OPERATOR_CAN_IMPORT = auto()
    PHOTOS_COMING = auto()
    FETCHING_TOO_MUCH = auto()
    NO_OPEN_PHOTOS = auto()
    STILL_COLLECTING = auto()
    NO_MORE_PHOTOS = auto()

    GETTING_READY = auto()
    READY = auto()
    LOOKING_ROUND = auto()
    LOOKED_ROUND = auto()
    REFRESHING = auto()

    AT_YOUR_SERVICE = auto()
    OLD_BUTTON = auto()
    ALREADY_DONE = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    """A code, with the places, numbers or errors that its sentence names."""

    code: RemarkCode
    arguments: Mapping[str, object] = field(default_factory=dict)


class Toast(Answer):
    """A remark on a tap, which leaves no message behind."""

    remark: Remark


class ProgressReport(Answer):
    """A remark that takes the place of this event's last one."""

    remark: Remark


class NextSteps(Answer):
    """Nothing but the remarks so far, with the buttons that lead on."""
