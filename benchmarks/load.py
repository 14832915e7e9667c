"""Many chats at once, and kills at random moments."""

import asyncio
import random
import shutil
import time
from collections.abc import Sequence
from functools import partial

from benchmarks import release
from benchmarks.figures import Inputs, Table
from benchmarks.serving import fresh_data, milliseconds, telegram_photos, timed
from bot.settings import Settings
from tests.support import unpaced
from tests.support.ordeal import endure
from tests.support.process import COMMAND, BotProcess
from tests.support.telegram.server import BotApi, Sent
from tests.support.telegram.traveller import Traveller, until

_CHATS = 200
_KILLS = 50
_ADMIN = 1


def run(inputs: Inputs) -> list[Table]:
    """Put the real process under strain."""
    return [asyncio.run(part(inputs)) for part in (_crowds, _kills)]


async def _crowds(inputs: Inputs) -> Table:
    rows = [
        [name, *await _crowd(inputs, command, next_stop)]
        for name, command, next_stop in (
            ("Farflung", COMMAND, "Next stop"),
            ("Release 0.1.0", release.command(), "Next city"),
        )
    ]
    return Table(
        f"{_CHATS} chats at once",
        [
            "Taps",
            "Median while photos queue",
            "95th percentile",
            "95th over the run",
            "Trips right",
            "Run",
        ],
        rows,
        "Every chat sends a photo at the same moment and builds a three-stop trip, pausing 0.5 to "
        "2 s before each tap, while refreshes of 420,000 records run without a break. A trip is "
        "right if it is complete, unmixed and in order. A tap is timed until its first reply is "
        "ready, when the bot answers the callback; that leaves out send-rate waits, which are on. "
        "Farflung encodes each photo with both towers, so its photos queue for longer, and its "
        "taps are spread more thinly.",
    )


async def _crowd(inputs: Inputs, command: Sequence[str], next_stop: str) -> list[str]:
    # A folder for each bot: a killed bot's refresh may still write to the last one.
    folder = await fresh_data(inputs, "crowd" if command == COMMAND else "crowd-release")
    photos = telegram_photos(inputs, _CHATS)
    waits: dict[bool, list[float]] = {True: [], False: []}
    async with BotApi.running() as api, BotProcess(api, folder, command, admins=_ADMIN):
        await until(lambda: api.calls["getUpdates"])
        admin = Traveller(api, folder, _ADMIN)
        await admin.photo(photos[0])
        await admin.say("1")
        unanswered = len(photos)

        async def keep_refreshing() -> None:
            while unanswered:
                await admin.say("/refresh")

        async def build_trip(user: int, photo: bytes) -> bool:
            nonlocal unanswered
            one, rng, chosen = Traveller(api, folder, user), random.Random(user), []

            async def tap(label: str, on: Sent) -> Sent:
                await asyncio.sleep(rng.uniform(0.5, 2))
                photos_queue, started, tapped = unanswered > 0, time.perf_counter(), []
                _, answer = await timed(one, lambda: tapped.append(one.push_tap(label, on)))
                query = tapped[0]["callback_query"]["id"]
                waits[photos_queue].append(
                    await until(lambda: api.answered_at.get(query)) - started
                )
                return answer

            _, last = await timed(one, partial(one.push_photo, photo))
            unanswered -= 1
            for stop in range(1, 4):
                last = await tap(next_stop, last) if chosen else last
                label = rng.choice([label for label in last.labels if label[0].isdigit()])
                chosen.append(f"{stop}. {label.split('. ', 1)[1]}")
                last = await tap(label, last)
            return all(entry in last.text for entry in chosen) and "\n4. " not in last.text

        started = time.perf_counter()
        trips = (build_trip(user, photo) for user, photo in enumerate(photos, 2))
        _, *right = await asyncio.gather(keep_refreshing(), *trips)
        seconds = time.perf_counter() - started
    return [
        milliseconds(waits[True], 50),
        milliseconds(waits[True], 95),
        milliseconds(waits[True] + waits[False], 95),
        f"{sum(right)} of {len(right)}",
        f"{seconds:.0f} s",
    ]


async def _kills(inputs: Inputs) -> Table:
    shutil.rmtree(folder := inputs.work / "killed", ignore_errors=True)
    settings, chats = Settings(_env_file=None, data_dir=folder), 8
    moves, intact, integrity = await endure(settings, _KILLS, chats, unpaced.COMMAND)
    return Table(
        "Kills at random moments",
        ["SIGKILLs", "Choices and undos", "Trips right after every move", "Integrity checks"],
        [[str(_KILLS), f"{moves:,}", f"{intact} of {chats}", ", ".join(integrity)]],
        "Each kill comes up to 1.2 s after the bot reconnects, while the chats play without pause.",
    )
