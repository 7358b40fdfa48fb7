"""Knowing what is in one of the GM's folders, which any editor may change at any time."""

import os
from collections.abc import Mapping

from gmkit.campaign.disk import LEFTOVERS
from gmkit.campaign.savefile import SaveFile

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
