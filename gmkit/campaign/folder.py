"""Knowing what is in one of the GM's folders, which any editor may change at any time."""

import os
from collections.abc import Mapping

from gmkit.campaign.disk import LEFTOVERS
from gmkit.campaign.savefile import SaveFile
from gmkit.errors import GmkitError

Signatures = Mapping[str, object]
"""For each file, by its path within the folder, something that changes whenever the file does."""


class Folder:
    def __init__(self, save: SaveFile, name: str) -> None:
        self.save = save
        self.path = save.path.parent / name
        self._seen: Signatures = {}
        self._moment: object = None

    @property
    def signatures(self) -> Signatures:
        """In order of path. It is the same object until a file changes, and one look serves a whole transaction."""
        moment = self.save.moment
        if moment is None or moment != self._moment:
            if (found := _look(str(self.path))) != self._seen:
                self._seen = {file: found[file] for file in sorted(found, key=lambda file: file.split("/"))}
            self._moment = moment
        return self._seen

    def check_inside(self, file: str) -> None:
        """A symbolic link can lead anywhere."""
        if not (self.path / file).resolve().is_relative_to(self.path.resolve()):
            raise GmkitError(f"{file} leads out of the campaign's {self.path.name}. Put the file itself there.")

    def read(self, file: str, most: int) -> bytes:
        """A file of up to `most` bytes."""
        self.check_inside(file)
        try:
            with (self.path / file).open("rb") as opened:
                data = opened.read(most + 1)
        except OSError as error:
            raise GmkitError(f"Cannot read {file}: {error.strerror}.") from error
        if len(data) > most:
            raise GmkitError(f"{file} is larger than the limit of {most // 10**6} MB.")
        return data


def _look(folder: str, prefix: str = "") -> dict[str, object]:
    """An idle screen does this all evening, so it makes no `Path` and asks the disk once for each file."""
    found: dict[str, object] = {}
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return found
    for entry in entries:
        if entry.name[0] in LEFTOVERS:
            continue
        try:
            if entry.is_file():
                status = entry.stat()
                found[prefix + entry.name] = status.st_mtime_ns, status.st_size, status.st_ino
            elif entry.is_dir(follow_symlinks=False):
                found |= _look(entry.path, f"{prefix}{entry.name}/")
        except OSError:  # an editor is replacing it just now
            continue
    return found
