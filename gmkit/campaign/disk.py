"""The GM's own files on the disk, and the shelf that holds their other versions for undo and for backups."""

import hashlib
import json
import os
import re
import secrets
import time
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, overload

from gmkit.errors import GmkitError

DAY = 24 * 60 * 60  # seconds
LEFTOVERS = ".~"  # what the names begin with of the files that editors and file managers leave about


def visible_files(folder: Path) -> list[Path]:
    """The files in and below a folder, without what editors and file managers leave there."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] not in LEFTOVERS]
        found += [Path(parent, name) for name in files if name[0] not in LEFTOVERS]
    return sorted(path for path in found if path.is_file())


def signature(path: Path) -> tuple[int, int, int]:
    """It changes whenever the file does."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """A reader finds the old content or the new, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(8)}")
    try:
        partial.touch(mode)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@overload
def digest_of(data: bytes) -> str: ...
@overload
def digest_of(data: bytes | None) -> str | None: ...
def digest_of(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


class Shelf:
    """Contents, each stored once, under its SHA-256. None stands for a file that does not exist."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sound: set[tuple[str, object]] = set()
        self._newest: tuple[str, object] = "", None  # the last content that was new here, with its signature

    def _read(self, digest: str) -> bytes | None:
        with suppress(FileNotFoundError):
            if digest_of(data := (self.folder / digest).read_bytes()) == digest:
                return data
        return None

    def put(self, data: bytes | None) -> str | None:
        if data is None:
            return None
        digest = digest_of(data)
        if self._read(digest) is None:
            write_whole(self.folder / digest, data)
            self._newest = digest, signature(self.folder / digest)
        else:
            self._newest = "", None
            (self.folder / digest).touch()  # so that a sweep just now leaves it
        return digest

    def get(self, digest: str | None, file: str) -> bytes | None:
        data = self._read(digest) if digest else None
        if digest and data is None:
            raise GmkitError(f"The copy of {file} in {self.folder} is missing or damaged. Nothing was changed.")
        return data

    def has(self, digest: str) -> bool:
        """Whether the content is here, undamaged."""
        try:
            checked = digest, signature(self.folder / digest)
            if checked not in self._sound and self._read(digest) is not None:
                self._sound.add(checked)
        except OSError:
            return False
        return checked in self._sound

    def take_back(self, digest: str) -> None:
        """Drop the content that was last put here, if it was new and nobody has put it again."""
        with suppress(OSError):
            if self._newest == (digest, signature(self.folder / digest)):
                (self.folder / digest).unlink()

    def sweep(self, wanted: Container[str]) -> None:
        """Drop what nothing needs. Anything new stays, as another program may be about to refer to it."""
        for path in self.folder.glob("*"):
            if re.fullmatch("[0-9a-f]{64}", path.name) and path.name not in wanted:
                with suppress(OSError):
                    if path.stat().st_mtime < time.time() - DAY:
                        path.unlink()


class Swap(NamedTuple):
    """A file's content before and after a write, by digest."""

    file: str
    old: str | None
    new: str | None


class OwnFiles:
    """Writes that stand or fall with a transaction. A file is given by its path within the campaign.

    Each write is noted on the disk first, under the transaction's revision. So whoever next holds the campaign's lock
    can put back the files of a program that was killed before it committed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.shelf = folder, Shelf(folder / "backups" / "files")
        self.swaps: list[Swap] = []  # of the open transaction
        self.writes = 0
        self._notes = self.shelf.folder / "unfinished"

    def names(self, *folders: str) -> list[str]:
        paths = [path for folder in folders for path in visible_files(self.folder / folder)]
        return [path.relative_to(self.folder).as_posix() for path in paths]

    def within(self, file: str, folders: Container[str], spelt: Callable[[str], str] = str) -> str:
        """A path from an export or a backup, with each part respelt, if it stays inside one of some folders."""
        parts = file.split("/")
        if len(parts) > 1 and parts[0] in folders and not {"", ".", ".."} & set(parts) and "\0" not in file:
            parts = [spelt(part) for part in parts]
            if (self.folder / Path(*parts)).parts == (*self.folder.parts, *parts):  # no part is a drive or a path
                return "/".join(parts)
        raise GmkitError(f"“{file[:80]}” lies outside the campaign's own folders. Nothing was changed.")

    def read(self, file: str) -> bytes | None:
        path = self.folder / file
        return path.read_bytes() if path.is_file() else None

    def _set(self, file: str, data: bytes | None) -> None:
        self.writes += 1
        if data is None:
            (self.folder / file).unlink(missing_ok=True)
        else:
            write_whole(self.folder / file, data)

    def write(self, file: str, data: bytes | None, revision: str) -> None:
        """Write a file, or with None delete it."""
        if (old := self.read(file)) == data:
            return
        self.swaps.append(Swap(file, self.shelf.put(old), digest_of(data)))
        self._notes.mkdir(parents=True, exist_ok=True)
        with (self._notes / revision).open("a", encoding="ascii") as note:
            note.write(json.dumps(self.swaps[-1]) + "\n")
            note.flush()
            os.fsync(note.fileno())
        self._set(file, data)

    def _put_back(self, swaps: list[Swap]) -> None:
        for file, old, new in reversed(swaps):
            if digest_of(self.read(file)) == new:  # or else the write never happened, or the GM has been there since
                self._set(file, self.shelf.get(old, file))

    def roll_back(self, keep: int) -> None:
        """Take back all but the first writes of the open transaction."""
        self.swaps, undone = self.swaps[:keep], self.swaps[keep:]
        self._put_back(undone)

    def finish(self, revision: str) -> None:
        """The transaction has been committed, or rolled back."""
        self.swaps = []
        with suppress(OSError):  # `recover` will see to it
            (self._notes / revision).unlink()

    def unfinished(self) -> list[Path]:
        return list(self._notes.glob("[!.]*")) if self._notes.is_dir() else []

    def recover(self, committed: str) -> None:
        """Put back what a killed program left. The caller holds the lock, and `committed` is the latest revision."""
        for note in self.unfinished():
            if note.name != committed:
                with suppress(FileNotFoundError):
                    *whole_lines, _ = note.read_text(encoding="ascii").split("\n")
                    self._put_back([Swap(*json.loads(line)) for line in whole_lines])
            note.unlink(missing_ok=True)
