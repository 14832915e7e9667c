"""A mark for each ``/forget``, so that restoring an older backup does not bring the chat back.

Whatever recognises a chat in any backup can also confirm a guessed id, so that cannot be prevented.
The hash is salted and slow instead, which keeps anyone from trying every id that there is.
"""

import hashlib
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from storage.chats.keys import ChatKey
from storage.chats.store import Chats
from storage.files import write_whole

FILE_NAME = "forgotten"

_SCRYPT_COST = 2**12  # about 10 ms, which a restore pays once for each chat


class _Mark(NamedTuple):
    digest: str
    request: str
    """Random, to tell one request of a chat's from the next."""
    salt: str


def mark_forgotten(data_dir: Path, keys: Iterable[ChatKey]) -> None:
    """Add a mark for each chat. A folder keeps to one salt, so that restores stay quick."""
    marks = _read(data_dir)
    salt = max((mark.salt for mark in marks), default="") or secrets.token_hex(8)
    _write(data_dir, marks | {_Mark(_hash(key, salt), secrets.token_hex(4), salt) for key in keys})


async def forget_again(restored: Chats, data_dir: Path) -> None:
    """Erase from an unpacked backup the chats that have asked since it was made."""
    folder = restored.database.path.parent
    then, now = _read(folder), _read(data_dir)
    digests, salts = {mark.digest for mark in now - then}, {mark.salt for mark in now - then}
    for row in await restored.database.read("SELECT DISTINCT channel, chat FROM chats"):
        key = ChatKey(*row)
        if any(_hash(key, salt) in digests for salt in salts):
            await restored.forget(key)
    if now:
        _write(folder, then | now)


def _hash(key: ChatKey, salt: str) -> str:
    name = f"{key.channel}:{key.chat}".encode()
    return hashlib.scrypt(name, salt=salt.encode(), n=_SCRYPT_COST, r=8, p=1, dklen=8).hex()


def _read(folder: Path) -> set[_Mark]:
    path = folder / FILE_NAME
    lines = path.read_text(encoding="ascii").split() if path.exists() else []
    return {_Mark(*line.split(":")) for line in lines}


def _write(folder: Path, marks: set[_Mark]) -> None:
    write_whole(folder / FILE_NAME, "\n".join(map(":".join, sorted(marks))).encode())
