"""Bringing a save of an older format up to date, with every step of undo."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from gmkit.campaign import ages, database, deltas
from gmkit.campaign.disk import digest_of, write_whole
from gmkit.campaign.history import Versions, save_json, saved_json
from gmkit.campaign.records import KINDS, SavedTribe, World
from gmkit.campaign.retired import RETIRED, rehearsals_among, successors
from gmkit.campaign.savefile import SaveFile
from gmkit.dandanon import Character
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.names import unused


def migrate(save: SaveFile, back_up: Callable[[], object]) -> None:
    """`back_up` is called first, while no other program can write. If it raises, the save stays as it is."""
    if not save.outdated:
        return
    with save.transaction("BEGIN IMMEDIATE"):
        if not save.outdated:  # another program was quicker
            return
        back_up()
        if save.query("PRAGMA user_version")[0][0] == 1:
            _from_format_1(save)
        _from_format_2(save)
    with suppress(GmkitError):  # this only gives space back
        save.query("VACUUM")
        save.query("PRAGMA wal_checkpoint(TRUNCATE)")


def _both_ways(save: SaveFile) -> Iterator[list[int]]:
    """The actions in the order in which undo would meet them, and then those that redo would."""
    for undone, order in [(False, "DESC"), (True, "ASC")]:
        yield [id for (id,) in save.query(f"SELECT id FROM actions WHERE undone = ? ORDER BY id {order}", undone)]


def _from_format_1(save: SaveFile) -> None:
    """Its steps hold whole records. Each becomes a delta from the version that undo, or redo, will find."""
    for statement in database.SINCE_FORMAT_2:
        save.query(statement)
    for actions in _both_ways(save):
        found: Versions = {}
        for action in actions:
            for kind, id, other in save.query("SELECT kind, id, other FROM changes WHERE action = ?", action):
                here = found[kind, id] if (kind, id) in found else saved_json(save, kind, id)
                save.query("INSERT INTO deltas VALUES (?, ?, ?, ?)", action, kind, id, deltas.between(here, other))
                found[kind, id] = other
    save.query("DROP TABLE changes")


def _from_format_2(save: SaveFile) -> None:
    """Each record of a retired kind gives way to its successors, now and in every step."""
    for statement in database.SINCE_FORMAT_3:
        save.query(statement)
    rehearsals = rehearsals_among(_current(save, "fight").values())
    rehearsals |= rehearsals_among(other for _, here, other in _steps(save, "fight") if here is None)
    for kind in RETIRED:
        as_saved = partial(_as_saved, kind, rehearsals)
        present = [as_saved(data) for data in _current(save, kind).values()]
        for action, here, other in _steps(save, kind):
            _note_step(save, action, as_saved(here), as_saved(other))
        for records, files in present:
            for key, data in records.items():
                save_json(save, *key, data)
            for file, content in files.items():
                _make_way(save.files.folder / file, content)
                write_whole(save.files.folder / file, content)
        for table in ("records", "deltas"):
            save.query(f"DELETE FROM {table} WHERE kind = ?", kind)
    _add_ages(save)


def _add_ages(save: SaveFile) -> None:
    """Every version of a person gains the same, so that no undo takes their age or their kin away."""
    kinds = {KINDS[kind]: kind for kind in (World, SavedTribe, Creature, Character)}
    versions = [(name, data) for name in kinds for data in _current(save, name).values()]
    versions += [(name, other) for name in kinds for _, here, other in _steps(save, name) if here is None]
    try:
        gained = ages.gains(kinds[name].model_validate_json(data) for name, data in versions if data)
    except ValidationError as error:
        raise database.unreadable(save.path, error) from error

    def grown(name: str, data: str | None) -> str | None:
        if data is None:
            return None
        values = json.loads(data)
        new = gained.get((kinds[name], values["id"]), {})
        return json.dumps(values | new, ensure_ascii=False, separators=(",", ":"))

    for name in kinds.keys() - {KINDS[World]}:
        for action, here, other in list(_steps(save, name)):
            if either := here or other:
                delta = deltas.between(grown(name, here), grown(name, other))
                save.query("REPLACE INTO deltas VALUES (?, ?, ?, ?)", action, name, json.loads(either)["id"], delta)
        for id, data in _current(save, name).items():
            save_json(save, name, id, grown(name, data))


def _make_way(path: Path, content: bytes) -> None:
    """A file of the GM's that has the name gets another."""
    if path.exists() and path.read_bytes() != content:
        path.rename(path.with_stem(unused(path.stem, [each.stem for each in path.parent.iterdir()])))


def _current(save: SaveFile, kind: str) -> dict[str, str | None]:
    return dict(save.query("SELECT id, data FROM records WHERE kind = ?", kind))


def _steps(save: SaveFile, kind: str) -> Iterator[tuple[int, str | None, str | None]]:
    """For each change to a record of a kind: its action, what undo or redo would find, and what it would leave."""
    for actions in _both_ways(save):
        found = _current(save, kind)
        for action in actions:
            for id, delta in save.query("SELECT id, delta FROM deltas WHERE action = ? AND kind = ?", action, kind):
                other = deltas.apply(found.get(id), delta)
                yield action, found.get(id), other
                found[id] = other


_Saved = tuple[Versions, dict[str, bytes]]


def _as_saved(kind: str, rehearsals: set[str], data: str | None) -> _Saved:
    records, files = successors(kind, data, rehearsals)
    as_json: Versions = {(KINDS[type(each)], each.id): each.model_dump_json(exclude_defaults=True) for each in records}
    return as_json, files


def _note_step(save: SaveFile, action: int, here: _Saved, other: _Saved) -> None:
    (records, files), (other_records, other_files) = here, other
    for key in records | other_records:
        delta = deltas.between(records.get(key), other_records.get(key))
        save.query("REPLACE INTO deltas VALUES (?, ?, ?, ?)", action, *key, delta)
    for file in files | other_files:
        digests = digest_of(files.get(file)), save.files.shelf.put(other_files.get(file))
        save.query("REPLACE INTO swaps VALUES (?, ?, ?, ?)", action, os.fsencode(file), *digests)
