"""Saving records, one action at a time."""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, cast

from pydantic import ValidationError

from gmkit.campaign import database, modifiers
from gmkit.campaign.history import History, Versions, save_json, saved_json
from gmkit.campaign.records import KINDS, Line, Saved
from gmkit.campaign.results import Result
from gmkit.campaign.savefile import SaveFile
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.hominid.fight import Fight
from gmkit.hominid.labels import as_seen
from gmkit.person import Person

PEOPLE_REMEMBERED = 1000  # as parsed. With many thousands, Python's garbage collector would hold up a tap.
_serial = count()


def new_id() -> str:
    """An id that is never given twice, and sorts after earlier ones."""
    return f"{time.time_ns() // 10**6:011x}{next(_serial) % 16**6:06x}{secrets.token_hex(2)}"


class Store(SaveFile):
    """A save that is read and written as records."""

    def __init__(self, path: Path, *, may_be_new: bool = True) -> None:
        super().__init__(path, may_be_new=may_be_new)
        self.history = History(self)
        self._before: Versions | None = None  # of what the open action has touched
        self._parsed: dict[type, dict[str, tuple[str, Any]]] = defaultdict(dict)  # by id, with the JSON

    def parse[S: Saved](self, kind: type[S], id: str, data: str) -> S:
        known, record = self._parsed[kind].get(id, ("", None))
        if known != data:
            try:
                record = kind.model_validate_json(data)
            except ValidationError as error:
                raise database.unreadable(self.path, error) from error
            self._remember(id, data, record)
        return cast(S, record)

    def _remember(self, id: str, data: str, record: Saved | Person) -> None:
        if isinstance(record, Line):
            return
        with self._lock:
            parsed = self._parsed[type(record)]
            parsed[id] = data, record
            if isinstance(record, Person) and len(parsed) > PEOPLE_REMEMBERED:
                del parsed[next(iter(parsed))]

    def get[S: Saved](self, kind: type[S], id: str) -> S | None:
        data = saved_json(self, KINDS[kind], id)
        return None if data is None else self.parse(kind, id, data)

    def result(self, id: str) -> Result:
        """The last result of some kind, or an empty one."""
        return self.get(Result, id) or Result(id=id)

    def all[S: Saved](self, kind: type[S], where: str = "1", *values: object) -> list[S]:
        """Records, oldest first. `where` is SQL about `id` and the JSON in `data`, and never holds a user's text."""
        sql = f"SELECT id, data FROM records WHERE kind = ? AND ({where}) ORDER BY id"
        return [self.parse(kind, id, data) for id, data in self.query(sql, KINDS[kind], *values)]

    def many[S: Saved](self, kind: type[S], ids: Iterable[str]) -> list[S]:
        """Those of the records that exist, in the order asked for."""
        ids = list(ids)
        found = {each.id: each for each in self.all(kind, f"id IN ({', '.join('?' * len(ids))})", *ids)}
        return [found[id] for id in ids if id in found]

    def groups_of[S: Saved](self, kind: type[S], *people: str) -> list[S]:
        """The tribes or fights that any of some people are in."""
        theirs = "id IN (SELECT id FROM members WHERE person IN (SELECT value FROM json_each(?)) AND kind = ?)"
        return self.all(kind, theirs, json.dumps(people), KINDS[kind])

    def fights_of(self, *people: str) -> list[Fight]:
        return self.groups_of(Fight, *people)

    def prepared_fights(self) -> list[Fight]:
        """Those that have neither begun nor ended."""
        return [each for each in self.all(Fight, "json_extract(data, '$.round') IS NULL") if not each.over]

    def names[S: Saved](self, kind: type[S]) -> dict[str, str]:
        """Those of the tribes or fights, by id, oldest first."""
        return dict(self.query("SELECT id, name FROM names WHERE kind = ? ORDER BY id", KINDS[kind]))

    def read_everything(self) -> None:
        """Raise if any record cannot be read."""
        for kind in KINDS:
            self.all(kind)

    def put(self, *records: Saved | Person) -> None:
        for record in records:
            if isinstance(record, Fight):
                before = self.get(Fight, record.id)
                self._put(as_seen(record))
                self._put(*modifiers.affected(self, before, record))
            else:
                self._put(modifiers.corrected(self, record) if isinstance(record, Creature) else record)

    def _put(self, *records: Saved | Person) -> None:
        for record in records:
            data = record.model_dump_json(exclude_defaults=True)
            self.write(KINDS[type(record)], record.id, data)
            self._remember(record.id, data, record)

    def delete(self, *records: Saved | Person) -> None:
        for record in records:
            fight = self.get(Fight, record.id) if isinstance(record, Fight) else None
            self.write(KINDS[type(record)], record.id, None)
            self._parsed[type(record)].pop(record.id, None)
            self._put(*modifiers.affected(self, fight, None))

    def write(self, kind: str, id: str, data: str | None) -> None:
        """Set or delete a record's JSON, as part of the open action."""
        assert self._before is not None, "every change belongs to an action"
        self._before.setdefault((kind, id), save_json(self, kind, id, data))

    @property
    def touched(self) -> set[tuple[str, str]]:
        """The kind and id of each record that the open action has written so far."""
        return set(self._before or ())

    def replace_all(self, records: Iterable[Saved]) -> None:
        for kind, id in self.query("SELECT kind, id FROM records"):
            self.write(kind, id, None)
        self.put(*records)

    @contextmanager
    def action(self, label: str, run: str = "") -> Iterator[None]:
        """One step of undo. An action inside another joins it, and one that changes nothing leaves no step."""
        with self._lock:
            if self._before is not None:
                with self.transaction():
                    yield
                return
            with self.changing():
                before: Versions = {}
                self._before = before
                try:
                    yield
                finally:
                    self._before = None
                self.history.add(label, before, run)
                replaced = [swap.old for swap in self.files.swaps if run and swap.old]
            for digest in replaced:  # or each pause in typing would leave a whole copy of the page
                if not self.query("SELECT 1 FROM swaps WHERE other = ?", digest):
                    self.files.shelf.take_back(digest)

    def step(self, *, redo: bool, expect: int | None, keep_files: bool) -> str:
        with self._lock:
            if self._before is not None:
                raise GmkitError(f"Cannot {'redo' if redo else 'undo'} in the middle of an action.")
            with self.changing():
                return self.history.step(redo=redo, expect=expect, keep_files=keep_files)
