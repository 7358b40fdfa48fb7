"""The files that tables are read from: those that gmkit ships, and a GM's own."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gmkit.errors import GmkitError
from gmkit.rolltables import formats

Changes = Mapping[Path, bytes | None]
"""New contents for some files. None deletes one."""


def shipped(folder: str) -> Path:
    """`tables`, `notebooks` or `docs`: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


class Files:
    """A GM's `files` as they are on the disk, or as some unsaved `changes` would leave them."""

    def __init__(self, files: list[Path] | None = None, changes: Changes | None = None) -> None:
        self.own = [path for path in files or [] if path.suffix.lower() in (*formats.SUFFIXES, "", ".xls", ".ods")]
        self._changes = changes or {}
        self._unread: set[Path] = set()

    def _load(self, path: Path) -> bytes:
        if path in self._changes:
            return self._changes[path] or b""
        try:
            return formats.load(path)
        except GmkitError:
            self._unread.add(path)
            raise

    def can_read_more(self) -> bool:
        """Whether a file that could not be read, as while Excel or OneDrive held it, can be read by now."""
        for path in list(self._unread):
            with suppress(GmkitError):
                formats.load(path)
                return True
        return False

    @cached_property
    def built_in(self) -> dict[str, Path]:
        """Every shipped file, by a name such as "Classes of elves"."""
        return {path.stem.replace("-", " ").capitalize(): path for path in sorted(shipped("tables").glob("*/*.csv"))}
