import asyncio
import zipfile

import pytest

from storage.backup import back_up
from storage.chats.keys import ChatKey
from storage.chats.state import ChatState
from storage.chats.store import Chats
from storage.forgetting import forget_chat
from tests.support.backups import restore

CHAT, OTHER = ChatKey("telegram", "5550001111"), ChatKey("telegram", "5550002222")


async def save(folder, key):
    async with Chats.open(folder) as chats:
        await chats.save(key, ChatState(revision=1, trip_id=1), "event")


async def forget(folder, key=CHAT):
    async with Chats.open(folder) as chats:
        await forget_chat(chats, key)


async def stored(folder):
    async with Chats.open(folder) as chats:
        return {chat for (chat,) in await chats.database.read("SELECT chat FROM chats")}


def everything_in(folder):
    contents = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            contents += map(archive.read, archive.namelist())
    return b"".join(contents)


@pytest.fixture
async def folder(tmp_path):
    """A data folder with two chats and a photo, backed up beside it."""
    await save(folder := tmp_path / "data", CHAT)
    await save(folder, OTHER)
    (folder / "photos").mkdir()
    (folder / "photos" / "a.jpg").write_bytes(b"pixels")
    back_up(folder, tmp_path / "saved.zip")
    return folder


async def test_what_a_restore_replaced_loses_the_chat_and_nothing_else(folder, tmp_path):
    await asyncio.to_thread(restore, tmp_path / "saved.zip", folder)
    replaced = await asyncio.to_thread(restore, tmp_path / "saved.zip", folder)

    await forget(folder)

    assert CHAT.chat.encode() not in everything_in(folder)
    await asyncio.to_thread(restore, replaced, again := tmp_path / "again")
    assert await stored(again) == {OTHER.chat}
    assert (again / "photos" / "a.jpg").read_bytes() == b"pixels"


@pytest.mark.parametrize("damaged", ["chats.db", "atlas.db"])
async def test_damaged_files_that_were_set_aside_lose_it_too(folder, tmp_path, damaged):
    content = (folder / damaged).read_bytes() if damaged == "chats.db" else b""
    (folder / damaged).write_bytes(b"rubble" * 20 + content[120:])
    replaced = await asyncio.to_thread(restore, tmp_path / "saved.zip", folder)

    await forget(folder)

    assert CHAT.chat.encode() not in everything_in(folder)
    assert (OTHER.chat.encode() in everything_in(replaced)) == (damaged == "atlas.db")


async def test_a_group_is_erased_under_its_former_id_too(folder, tmp_path):
    await asyncio.to_thread(restore, tmp_path / "saved.zip", folder)
    async with Chats.open(folder) as chats:
        await chats.move("telegram", CHAT.chat, "-1005550003333")

    await forget(folder, ChatKey("telegram", "-1005550003333"))

    assert CHAT.chat.encode() not in everything_in(folder)


async def test_an_older_backup_does_not_bring_a_forgotten_chat_back(folder, tmp_path):
    await forget(folder)

    for _ in range(2):
        await asyncio.to_thread(restore, tmp_path / "saved.zip", folder)
        assert await stored(folder) == {OTHER.chat}
    assert CHAT.chat.encode() not in everything_in(folder)


async def test_a_chat_that_began_again_keeps_its_new_trip(folder, tmp_path):
    await forget(folder)
    await save(folder, CHAT)
    back_up(folder, tmp_path / "newer.zip")

    await asyncio.to_thread(restore, tmp_path / "newer.zip", folder)

    assert await stored(folder) == {CHAT.chat, OTHER.chat}


async def test_two_bots_mark_the_same_chat_differently(folder, tmp_path):
    await save(elsewhere := tmp_path / "elsewhere", CHAT)

    await forget(folder)
    await forget(elsewhere)

    here, there = (set((one / "forgotten").read_text().split(":")) for one in (folder, elsewhere))
    assert here.isdisjoint(there)
