"""An open save: transactions that cover the GM's files too, and noticing when the file is damaged or taken away."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.campaign import database
from gmkit.campaign.disk import OwnFiles, signature
from gmkit.errors import GmkitError


class _Seen(NamedTuple):
    """The save at the last look."""

    signature: object
    data_version: int
    revision: str


class SaveFile:
    """It holds no game state: every read asks the file, so any number of programs can share it."""

    def __init__(self, path: Path, *, may_be_new: bool = True) -> None:
        self.path, self.files = path, OwnFiles(path.parent)
        self.reopened = 0  # how often another file has taken this one's place
        self._lock = threading.RLock()  # JupyterLab runs widgets and cells on different threads
        self._revision = ""  # of the open change
        self._transactions = self._rollbacks = 0
        self._open(may_be_new)

    def _open(self, may_be_new: bool) -> None:
        self.db = database.connect(self.path, may_be_new=may_be_new)
        self._opened = self._identity()
        self._damage = ""
        self._seen = _Seen(signature(self.path), self._data_version(), database.revision_of(self.db))

    def _identity(self) -> list[tuple[int, int] | None]:
        """Which files now stand under the save's names."""
        found: list[tuple[int, int] | None] = []
        for path in (self.path, self.path.with_name(f"{self.path.name}-wal")):
            try:
                status = path.stat()
                found.append((status.st_dev, status.st_ino))
            except FileNotFoundError, NotADirectoryError:
                found.append(None)
        return found

    def _follow(self) -> None:
        """SQLite would go on writing to a file that has been moved or deleted, and all of that would be lost."""
        if (identity := self._identity()) == self._opened:
            return
        if identity[0] is None:
            raise gone(self.path.parent)
        self._reopen()

    def _catch_up(self) -> None:
        """If a file has been copied over this one, SQLite would read some pages of each."""
        self._follow()
        if signature(self.path) != self._seen.signature:
            self.damage()

    def _reopen(self) -> None:
        self.close("TRUNCATE")  # so that nothing of the old file is left in a log that the new one would read
        self._opened = []
        self._open(may_be_new=False)
        self.reopened += 1

    @contextmanager
    def transaction(self, begin: str = "BEGIN") -> Iterator[None]:
        """All reads inside see one moment, and all writes happen or none does."""
        with self._lock, database.explained(self.path):
            if not (nested := self.in_transaction):
                self._catch_up()
                self._transactions += 1
            self.db.execute("SAVEPOINT nested" if nested else begin)
            written, changes = len(self.files.swaps), self.db.total_changes
            try:
                yield
                self.db.execute("RELEASE nested" if nested else "COMMIT")
            except BaseException:
                self._rollbacks += self.db.total_changes != changes
                try:
                    self.files.roll_back(keep=written)
                finally:
                    self._roll_back(nested)
                raise

    def _roll_back(self, nested: bool) -> None:
        if self.db.in_transaction:  # after some failures, SQLite has rolled back by itself
            for step in ["ROLLBACK TO nested", "RELEASE nested"] if nested else ["ROLLBACK"]:
                self.db.execute(step)

    @property
    def in_transaction(self) -> bool:
        return bool(self._opened) and self.db.in_transaction

    @property
    def moment(self) -> tuple[int, int] | None:
        """It stays the same within a transaction, until that writes a file. Outside one it is None."""
        return (self._transactions, self.files.writes) if self.in_transaction else None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction that may write records and files. It gets a new revision if it does."""
        with self._lock:
            self.damage()  # which also follows a file that has been copied over this one
            revision = self._revision = secrets.token_hex(8)
            try:
                with self.transaction("BEGIN IMMEDIATE"):
                    self.files.recover(self.revision)
                    before = self.db.total_changes
                    yield
                    if self.db.total_changes != before:
                        self.query("UPDATE latest SET revision = ?", revision)
            finally:
                self._revision = ""
                self.files.finish(revision)
            self._settle()

    def _settle(self) -> None:
        """Move what was committed from SQLite's log into the file, which is then whole by itself."""
        with suppress(sqlite3.Error, OSError, GmkitError):  # it stays safe where it is
            self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._seen = _Seen(signature(self.path), self._seen.data_version, database.revision_of(self.db))

    @property
    def revision(self) -> str:
        """It names the state of the save, and is new after each action, undo and redo."""
        return str(self.query("SELECT revision FROM latest")[0][0])

    def write_file(self, file: str, data: bytes | None) -> None:
        """Write or delete one of the GM's files, as part of the open change."""
        assert self._revision, "every change belongs to an action"
        self.files.write(file, data, self._revision)

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, database.explained(self.path):
            if not self.in_transaction:
                self._catch_up()
            return self.db.execute(sql, values).fetchall()

    def _data_version(self) -> int:
        """It changes when another program commits."""
        return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    @property
    def stamp(self) -> tuple[int, ...]:
        """It changes whenever this or any other program saves."""
        [(data_version,)] = self.query("PRAGMA data_version")
        return data_version, self.db.total_changes, self._rollbacks, self.reopened

    def damage(self, *, afresh: bool = False) -> str:
        """What is wrong with the file on the disk, if anything. It is examined when it changes without a commit."""
        try:
            with self._lock, database.explained(self.path):
                if not self.in_transaction:
                    self._look()
            if afresh:
                self._examine()
        except database.DamagedError as error:
            self._damage = error.reason
        return self._damage

    def _look(self) -> None:
        self._follow()
        seen, now, data_version = self._seen, signature(self.path), self._data_version()
        if now != seen.signature and data_version == seen.data_version:
            self._seen = seen._replace(signature=now)
            revision = self._examine()
            if revision != seen.revision and self._data_version() == data_version:
                self._reopen()  # another file has been copied over this one
        elif not self._damage:
            self._seen = _Seen(now, data_version, database.revision_of(self.db))

    def _examine(self) -> str:
        """Raise if the file is damaged, and else give its revision. The open connection would answer from its cache."""
        with database.explained(self.path), closing(database.open_file(self.path, "mode=rw")) as db:
            database.examine(db, self.path)
            self._damage = ""
            return database.revision_of(db)

    @property
    def outdated(self) -> bool:
        return bool(self.query("PRAGMA user_version")[0][0] < database.FORMAT)

    @contextmanager
    def let_go(self) -> Iterator[None]:
        """The file is closed meanwhile, since Windows cannot move one that is open."""
        with self._lock:
            self.close()
            self._opened = []
            yield
            self._open(may_be_new=False)

    def close(self, checkpoint: str = "PASSIVE") -> None:
        """Let go of the file, having moved into it what SQLite keeps beside it, so that a copy of it is whole."""
        with self._lock:
            with suppress(sqlite3.Error):  # it stays safe where it is
                self.db.execute(f"PRAGMA wal_checkpoint({checkpoint})")
            self.db.close()


def gone(folder: Path) -> GmkitError:
    return GmkitError(
        f"The campaign is no longer at {folder}, so nothing can be saved. If you moved or renamed its folder, put it "
        "back, or start gmkit again with --campaign and the new place."
    )
