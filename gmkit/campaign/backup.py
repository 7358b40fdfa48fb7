"""One backup: a copy of the save that also says when and why it was made, and which files go with it."""

import json
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from gmkit.campaign import database
from gmkit.campaign.records import World
from gmkit.campaign.retired import Successors, read_records
from gmkit.errors import GmkitError

Why = Literal["automatic", "kept", "before-upgrade"]
_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"campaign-(\d{8}-\d{6}-\d{6})(-kept|-before-upgrade)?\.sqlite")


def file_name(made: datetime, why: Why) -> str:
    return f"campaign-{made:{_TIME}}{'' if why == 'automatic' else f'-{why}'}.sqlite"


def label(db: sqlite3.Connection, made: datetime, why: Why, files: dict[str, str | None]) -> None:
    """Write into a new copy what makes it a backup."""
    db.execute("DROP TABLE IF EXISTS backup")  # the save may once have been a backup itself
    db.execute("CREATE TABLE backup (made TEXT, why TEXT, files TEXT)")
    db.execute("INSERT INTO backup VALUES (?, ?, ?)", [made.isoformat(), why, json.dumps(files)])


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Nothing is written to a backup, or beside it."""
    with database.explained(path), closing(database.open_file(path, "mode=ro&immutable=1")) as db:
        if not database.format_of(db, path):
            raise database.DamagedError(path, "it is empty")
        yield db


@dataclass
class Backup:
    path: Path
    made: datetime
    why: Why = "kept"  # only an automatic one is ever dropped
    date: str = ""  # in the game
    revision: str = ""
    files: dict[str, str | None] | None = None  # each digest, or None for a file that could not be read
    readable: bool = True

    @classmethod
    def at(cls, path: Path) -> Backup:
        """One of format 1 has no label and no files. It is kept, as is one that the GM has renamed."""
        backup = cls(path, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        named = _NAME.fullmatch(path.name)
        try:
            backup._read()
        except GmkitError, ValueError:
            backup.readable = False
        try:
            backup.made = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC) if named else backup.made
        except ValueError:
            named = None
        if backup.why == "automatic" and (not named or named[2]):
            backup.why = "kept"
        return backup

    @property
    def when(self) -> str:
        return f"{self.made.astimezone():%d %b %Y, %H:%M}"

    def _read(self) -> None:
        with _reading(self.path) as db:
            world = db.execute("SELECT data FROM records WHERE kind = 'world'").fetchone()
            self.date = (World.model_validate_json(world[0]) if world else World()).date
            self.revision = database.revision_of(db)
            if database.has_table(db, "backup"):
                made, self.why, files = db.execute("SELECT * FROM backup").fetchone()
                self.made, self.files = datetime.fromisoformat(made), json.loads(files)

    @cached_property
    def sound(self) -> bool:
        """Whether it could be restored."""
        try:
            for row in self._rows():  # one at a time, and giving way, since a tap may be waiting on another thread
                self._records_of([row])
                time.sleep(0)
        except GmkitError:
            return False
        return self.readable

    @cached_property
    def digests(self) -> set[str]:
        """All that it needs from the shelf, for its files and for its own steps of undo."""
        with _reading(self.path) as db:
            steps = db.execute("SELECT other FROM swaps").fetchall() if database.has_table(db, "swaps") else []
        return set(filter(None, [*(self.files or {}).values(), *(other for (other,) in steps)]))

    def records(self) -> Successors:
        return self._records_of(self._rows())

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except database.DamagedError as error:
            raise GmkitError(f"That backup is damaged ({error.reason}). Choose another.") from error

    def _rows(self) -> list[tuple[str, str]]:
        with self._blamed(), _reading(self.path) as db:
            database.examine(db, self.path)
            return db.execute("SELECT kind, data FROM records").fetchall()

    def _records_of(self, rows: list[tuple[str, str]]) -> Successors:
        with self._blamed(), _reading(self.path) as db:
            return read_records(rows, self.path.name, database.format_of(db, self.path))
