"""Bringing a save of an older format up to date, with every step of undo."""

from collections.abc import Callable
from contextlib import suppress

from gmkit.campaign import database, deltas
from gmkit.campaign.history import Versions, saved_json
from gmkit.campaign.savefile import SaveFile
from gmkit.errors import GmkitError


def migrate(save: SaveFile, back_up: Callable[[], object]) -> None:
    """`back_up` is called first, while no other program can write. If it raises, the save stays as it is."""
    if not save.outdated:
        return
    with save.transaction("BEGIN IMMEDIATE"):
        if not save.outdated:  # another program was quicker
            return
        back_up()
        _from_format_1(save)
    with suppress(GmkitError):  # this only gives space back
        save.query("VACUUM")
        save.query("PRAGMA wal_checkpoint(TRUNCATE)")


def _from_format_1(save: SaveFile) -> None:
    """Its steps hold whole records. Each becomes a delta from the version that undo, or redo, will find."""
    for statement in database.SINCE_FORMAT_2:
        save.query(statement)
    for undone, order in [(False, "DESC"), (True, "ASC")]:
        found: Versions = {}
        for (action,) in save.query(f"SELECT id FROM actions WHERE undone = ? ORDER BY id {order}", undone):
            for kind, id, other in save.query("SELECT kind, id, other FROM changes WHERE action = ?", action):
                here = found[kind, id] if (kind, id) in found else saved_json(save, kind, id)
                save.query("INSERT INTO deltas VALUES (?, ?, ?, ?)", action, kind, id, deltas.between(here, other))
                found[kind, id] = other
    save.query("DROP TABLE changes")
