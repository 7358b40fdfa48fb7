"""The steps of undo. Each holds the other version of every record and file that its action changed."""

import os
import time
from typing import NamedTuple

from gmkit.campaign import database, deltas
from gmkit.campaign.disk import Swap, digest_of
from gmkit.campaign.savefile import SaveFile
from gmkit.errors import GmkitError

PAUSE = 5 * 60  # seconds without typing, after which a new step begins
ASIDES = ("journal", "result")  # the kinds of record that only tell what was rolled or said

Versions = dict[tuple[str, str], str | None]
"""The JSON of some records, by kind and id. None stands for one that does not exist."""


class Action(NamedTuple):
    id: int
    label: str


class FileInTheWayError(GmkitError):
    """A step cannot be taken whole, because of what has happened to a file outside gmkit."""


def saved_json(save: SaveFile, kind: str, id: str) -> str | None:
    rows = save.query("SELECT data FROM records WHERE kind = ? AND id = ?", kind, id)
    return rows[0][0] if rows else None


def save_json(save: SaveFile, kind: str, id: str, data: str | None) -> str | None:
    """Set or delete a record, and return what it was."""
    old = saved_json(save, kind, id)
    if data is None:
        save.query("DELETE FROM records WHERE kind = ? AND id = ?", kind, id)
    elif data != old:
        sql = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (kind, id) DO UPDATE SET data = excluded.data"
        save.query(sql, kind, id, data)
    return old


class History:
    def __init__(self, save: SaveFile) -> None:
        self.save, self.query = save, save.query

    def __call__(self, most: int, *, undone: bool = False) -> list[Action]:
        """What undo would take back, or what redo would bring back, nearest first."""
        sql = f"SELECT id, label FROM actions WHERE undone = ? ORDER BY id {'ASC' if undone else 'DESC'} LIMIT ?"
        return [Action(*row) for row in self.query(sql, undone, most)]

    def _other_versions(self, action: int, here: Versions) -> Versions:
        """`here` has any records that the open action has already changed, as they were."""
        found = {}
        for kind, id, delta in self.query("SELECT kind, id, delta FROM deltas WHERE action = ?", action):
            try:
                found[kind, id] = deltas.apply(here.get((kind, id), saved_json(self.save, kind, id)), delta)
            except ValueError as error:
                raise database.DamagedError(self.save.path, f"a step of undo cannot be read: {error}") from error
        return found

    def _swaps(self, action: int) -> list[Swap]:
        rows = self.query("SELECT file, other, here FROM swaps WHERE action = ? ORDER BY rowid", action)
        return [Swap(os.fsdecode(file), other, here) for file, other, here in rows]

    def _changed(self, before: Versions) -> Versions:
        return {key: old for key, old in before.items() if old != saved_json(self.save, *key)}

    def _note(self, action: int, before: Versions, swaps: list[Swap]) -> None:
        for (kind, id), old in before.items():
            delta = deltas.between(saved_json(self.save, kind, id), old)
            self.query("REPLACE INTO deltas VALUES (?, ?, ?, ?)", action, kind, id, delta)
        self.query("DELETE FROM swaps WHERE action = ?", action)
        for file, old, new in swaps:
            self.query("INSERT INTO swaps VALUES (?, ?, ?, ?)", action, os.fsencode(file), new, old)

    def _forget(self, where: str, *values: object) -> None:
        for table in ("deltas", "swaps"):
            self.query(f"DELETE FROM {table} WHERE action IN (SELECT id FROM actions WHERE {where})", *values)
        self.query(f"DELETE FROM actions WHERE {where}", *values)

    def add(self, label: str, before: Versions, run: str) -> None:
        """Make a step of the open action, if it has changed anything. It takes in the last step of the same run."""
        before, swaps = self._changed(before), _in_sum(self.save.files.swaps)
        if not before and not swaps:
            return
        if swaps or not self._is_an_aside(before):
            self._forget("undone = 1")
        if run and self.query("SELECT 1 FROM latest WHERE run = ? AND abs(time - ?) < ?", run, time.time(), PAUSE):
            [last] = self(1)
            before = self._changed(before | self._other_versions(last.id, before))
            swaps = _in_sum([*self._swaps(last.id), *swaps])
            self._forget("id = ?", last.id)
        if before or swaps:
            self.query("INSERT INTO actions (label) VALUES (?)", label)
            self._note(self(1)[0].id, before, swaps)
            self._put_the_undone_last()
        self.query("UPDATE latest SET run = ?, time = ?", run if before or swaps else "", time.time())

    def _is_an_aside(self, changed: Versions) -> bool:
        """Whether an action, such as a roll of dice, leaves all that has been undone fit to be redone."""
        if any(kind not in ASIDES for kind, _ in changed):
            return False
        sql = "SELECT 1 FROM deltas WHERE action IN (SELECT id FROM actions WHERE undone = 1) AND kind = ? AND id = ?"
        return not any(self.query(sql, *key) for key in changed)

    def _put_the_undone_last(self) -> None:
        """Steps go in the order of their ids, so those that can be redone get new ones."""
        for old, label in self.query("SELECT id, label FROM actions WHERE undone = 1 ORDER BY id"):
            self.query("INSERT INTO actions (label, undone) VALUES (?, 1)", label)
            for table in ("deltas", "swaps"):
                self.query(f"UPDATE {table} SET action = (SELECT max(id) FROM actions) WHERE action = ?", old)
            self.query("DELETE FROM actions WHERE id = ?", old)

    def step(self, *, redo: bool, expect: int | None, keep_files: bool) -> str:
        """Undo or redo, by swapping all that the action touched with its other version."""
        word = "redo" if redo else "undo"
        action = next(iter(self(1, undone=redo)), None)
        if action is None:
            raise GmkitError(f"There is nothing to {word}.")
        if expect not in (None, action.id):
            raise GmkitError(f"The campaign has changed, so nothing was done. Next to {word}: {action.label}.")
        swapped = []
        for swap in reversed(self._swaps(action.id)):
            try:
                self._swap_back(swap)
                swapped.append(Swap(swap.file, swap.new, swap.old))
            except FileInTheWayError as error:
                if not keep_files:
                    raise FileInTheWayError(f"Cannot {word} “{action.label}”. {error}") from error
        others = self._other_versions(action.id, {})
        self._note(action.id, {key: save_json(self.save, *key, data) for key, data in others.items()}, swapped)
        self.query("UPDATE actions SET undone = ? WHERE id = ?", not redo, action.id)
        self.query("UPDATE latest SET run = ''")
        return action.label

    def _swap_back(self, swap: Swap) -> None:
        files = self.save.files
        if digest_of(files.read(swap.file)) not in (swap.new, swap.old):
            raise FileInTheWayError(f"{swap.file} has since changed outside gmkit, and that change would be lost.")
        try:
            data = files.shelf.get(swap.old, swap.file)
        except GmkitError as error:
            raise FileInTheWayError(str(error)) from error
        self.save.write_file(swap.file, data)


def _in_sum(swaps: list[Swap]) -> list[Swap]:
    """For each file that ends up changed, its first content and its last."""
    sums: dict[str, Swap] = {}
    for swap in swaps:
        sums[swap.file] = sums.get(swap.file, swap)._replace(new=swap.new)
    return [swap for swap in sums.values() if swap.old != swap.new]
