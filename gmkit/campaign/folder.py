"""Knowing what is in one of the GM's folders, which any editor may change at any time."""

from collections.abc import Mapping
from contextlib import suppress

from gmkit.campaign.disk import signature, visible_files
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
        """It is the same object until a file changes. One look at the disk serves a whole transaction."""
        moment = self.save.moment
        if moment is None or moment != self._moment:
            self._moment = moment
            if (found := self._look()) != self._seen:
                self._seen = found
        return self._seen

    def _look(self) -> Signatures:
        found = {}
        for path in visible_files(self.path):
            with suppress(OSError):  # an editor is replacing it just now
                found[path.relative_to(self.path).as_posix()] = signature(path)
        return found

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
