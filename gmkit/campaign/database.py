"""Opening a campaign's SQLite file, and saying plainly what is wrong when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmkit.errors import GmkitError

FILE = "campaign.sqlite"
FORMAT = 1
APPLICATION = int.from_bytes(b"gmkt")
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS records (kind TEXT, id TEXT, data TEXT NOT NULL, PRIMARY KEY (kind, id));
    CREATE TABLE IF NOT EXISTS actions (id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT, undone INTEGER DEFAULT 0);
    CREATE INDEX IF NOT EXISTS actions_undone ON actions (undone, id);
    CREATE TABLE IF NOT EXISTS changes (action INTEGER, kind TEXT, id TEXT, other TEXT, PRIMARY KEY (action, kind, id));
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def damaged(path: Path, reason: str) -> GmkitError:
    return GmkitError(
        f"{path} is damaged ({reason}), and has been left as it is. To restore a backup, close gmkit, move every "
        f"file whose name starts with {FILE} out of the folder, and copy the newest file in backups there as {FILE}. "
        "To start afresh, use a new folder."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the file into an error that names the cause."""
    try:
        yield
    except OSError as error:
        raise GmkitError(f"Cannot use {error.filename or path}: {error.strerror}. Nothing was changed.") from error
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path, str(error)) from error
            case sqlite3.SQLITE_FULL:
                cause = "the disk is full. Free some space, and try again"
            case sqlite3.SQLITE_IOERR:
                cause = "the disk is full or has gone away. Check it, and try again"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause = "the file or its folder is read-only. Allow writing, or copy the folder elsewhere"
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                cause = "another program has kept it locked. Close that, and try again"
            case _:
                cause = str(error)
        raise GmkitError(f"Cannot use {path}: {cause}. Nothing was changed.") from error


def connect(path: Path, *, may_be_new: bool) -> sqlite3.Connection:
    """A connection to a sound file of this format. Nothing is written to any other."""
    with explained(path):
        db = sqlite3.connect(path, timeout=20, isolation_level=None, check_same_thread=False)
        try:
            _prepare(db, path, may_be_new)
        except BaseException:
            db.close()
            raise
    return db


def _prepare(db: sqlite3.Connection, path: Path, may_be_new: bool) -> None:
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (tables or version) and application != APPLICATION:
        raise GmkitError(f"{path} is not a gmkit campaign, and has been left as it is.")
    if version > FORMAT:
        raise GmkitError(
            f"{path} was saved by a newer gmkit, in format {version}, and this one reads format {FORMAT}. "
            "Update gmkit. The file has been left as it is."
        )
    if not tables and not may_be_new:
        raise damaged(path, "it is empty")
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(path, verdict.split("\n")[-1])
    db.execute("PRAGMA synchronous = FULL")
    if not tables:
        db.executescript(SCHEMA)
    while db.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        try:
            if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
                break  # a drive that cannot do WAL keeps SQLite's usual journal
        except sqlite3.OperationalError as error:  # this one change does not wait for another program's lock
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
