"""Saving records, one action at a time, with undo and redo."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError

from gmkit.campaign import database
from gmkit.campaign.records import KINDS, Line, Saved
from gmkit.errors import GmkitError
from gmkit.record import explain

S = TypeVar("S", bound=Saved)
_serial = count()


def new_id() -> str:
    """An id that is never given twice, and sorts after earlier ones."""
    return f"{time.time_ns() // 10**6:011x}{next(_serial) % 16**6:06x}{secrets.token_hex(2)}"


class Action(NamedTuple):
    id: int
    label: str


class Store:
    """Holds no game state: every read asks the file, so any number of programs can share it."""

    def __init__(self, path: Path, *, may_be_new: bool = True) -> None:
        self.path, self.db = path, database.connect(path, may_be_new=may_be_new)
        self._lock = threading.RLock()  # JupyterLab runs widgets and cells on different threads
        self._before: dict[tuple[str, str], str | None] | None = None  # of what the open action has touched
        self._parsed: dict[tuple[type, str], tuple[str, Any]] = {}

    @contextmanager
    def transaction(self, begin: str = "BEGIN") -> Iterator[None]:
        """All reads inside see one moment, and all writes happen or none does."""
        with self._lock, database.explained(self.path):
            nested = self.db.in_transaction
            self.db.execute("SAVEPOINT nested" if nested else begin)
            try:
                yield
                self.db.execute("RELEASE nested" if nested else "COMMIT")
            except BaseException:
                if self.db.in_transaction:
                    for step in ["ROLLBACK TO nested", "RELEASE nested"] if nested else ["ROLLBACK"]:
                        self.db.execute(step)
                raise

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, database.explained(self.path):
            return self.db.execute(sql, values).fetchall()

    @property
    def stamp(self) -> tuple[int, int]:
        """It changes whenever this or any other program saves."""
        return self.query("PRAGMA data_version")[0][0], self.db.total_changes

    def _parse(self, kind: type[S], id: str, data: str) -> S:
        known, record = self._parsed.get((kind, id), ("", None))
        if known != data:
            try:
                record = kind.model_validate_json(data)
            except ValidationError as error:
                raise database.damaged(self.path, explain(error)) from error
            if kind is not Line:
                self._parsed[kind, id] = data, record
        return cast(S, record)

    def _data(self, kind: str, id: str) -> str | None:
        return next(
            (data for (data,) in self.query("SELECT data FROM records WHERE kind = ? AND id = ?", kind, id)), None
        )

    def get(self, kind: type[S], id: str) -> S | None:
        data = self._data(KINDS[kind], id)
        return None if data is None else self._parse(kind, id, data)

    def all(self, kind: type[S], where: str = "1", *values: object) -> list[S]:
        """Records, oldest first. `where` is SQL about `id` and the JSON in `data`, and never holds a user's text."""
        rows = self.query(
            f"SELECT id, data FROM records WHERE kind = ? AND ({where}) ORDER BY id", KINDS[kind], *values
        )
        return [self._parse(kind, id, data) for id, data in rows]

    def many(self, kind: type[S], ids: Iterable[str]) -> list[S]:
        """Those of the records that exist, in the order asked for."""
        ids = list(ids)
        found = {each.id: each for each in self.all(kind, f"id IN ({', '.join('?' * len(ids))})", *ids)}
        return [found[id] for id in ids if id in found]

    def put(self, *records: Saved) -> None:
        for record in records:
            data = record.model_dump_json(exclude_defaults=True)
            self.write(KINDS[type(record)], record.id, data)
            if not isinstance(record, Line):
                self._parsed[type(record), record.id] = data, record

    def delete(self, *records: Saved) -> None:
        for record in records:
            self.write(KINDS[type(record)], record.id, None)
            self._parsed.pop((type(record), record.id), None)

    def write(self, kind: str, id: str, data: str | None) -> None:
        """Set or delete a record's JSON, as part of the open action."""
        assert self._before is not None, "every change belongs to an action"
        self._before.setdefault((kind, id), self._swap(kind, id, data))

    def _swap(self, kind: str, id: str, data: str | None) -> str | None:
        old = self._data(kind, id)
        if data is None:
            self.query("DELETE FROM records WHERE kind = ? AND id = ?", kind, id)
        elif data != old:
            self.query("REPLACE INTO records VALUES (?, ?, ?)", kind, id, data)
        return old

    @contextmanager
    def action(self, label: str) -> Iterator[None]:
        """One step of undo. An action inside another joins it, and one that changes nothing leaves no step."""
        with self.transaction("BEGIN IMMEDIATE"):
            if self._before is not None:
                yield
                return
            before: dict[tuple[str, str], str | None] = {}
            self._before = before
            try:
                yield
            finally:
                self._before = None
            if changes := [(*key, old) for key, old in before.items() if old != self._data(*key)]:
                self.query("DELETE FROM changes WHERE action IN (SELECT id FROM actions WHERE undone = 1)")
                self.query("DELETE FROM actions WHERE undone = 1")
                action = self.db.execute("INSERT INTO actions (label) VALUES (?)", [label]).lastrowid
                self.db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?)", [(action, *each) for each in changes])

    def history(self, most: int, *, undone: bool = False) -> list[Action]:
        """What undo would take back, or what redo would bring back, nearest first."""
        sql = f"SELECT id, label FROM actions WHERE undone = ? ORDER BY id {'ASC' if undone else 'DESC'} LIMIT ?"
        return [Action(*row) for row in self.query(sql, undone, most)]

    def step(self, *, redo: bool, expect: int | None) -> str:
        """Undo or redo, by swapping each record that the action touched with its other version."""
        word = "redo" if redo else "undo"
        with self.transaction("BEGIN IMMEDIATE"):
            if self._before is not None:
                raise GmkitError(f"Cannot {word} in the middle of an action.")
            action = next(iter(self.history(1, undone=redo)), None)
            if action is None:
                raise GmkitError(f"There is nothing to {word}.")
            if expect not in (None, action.id):
                raise GmkitError(f"The campaign has changed, so nothing was done. Next to {word}: {action.label}.")
            for row, *change in self.query("SELECT rowid, kind, id, other FROM changes WHERE action = ?", action.id):
                self.query("UPDATE changes SET other = ? WHERE rowid = ?", self._swap(*change), row)
            self.query("UPDATE actions SET undone = ? WHERE id = ?", not redo, action.id)
        return action.label

    def copy_to(self, path: Path) -> None:
        """Copy the file through SQLite's backup API, which is safe while others write."""
        with self._lock, database.explained(path):
            copy = sqlite3.connect(path)
            try:
                self.db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
            finally:
                copy.close()

    def close(self) -> None:
        """Let go of the file, having moved into it what SQLite keeps beside it, so that a copy of it is whole."""
        with self._lock:
            with suppress(sqlite3.Error):  # it stays safe where it is
                self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self.db.close()
