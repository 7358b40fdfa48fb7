"""Opening a campaign's SQLite file, and saying plainly what is wrong when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from gmkit.campaign import indexes
from gmkit.errors import GmkitError
from gmkit.record import explain

FILE = "campaign.sqlite"
FORMAT = 3
APPLICATION = int.from_bytes(b"gmkt")
LOCK_WAIT = 20  # seconds

FIRST_TABLES = [
    "CREATE TABLE records (kind TEXT, id TEXT, data TEXT NOT NULL, PRIMARY KEY (kind, id))",
    "CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT, undone INTEGER DEFAULT 0)",
    "CREATE INDEX actions_undone ON actions (undone, id)",
    f"PRAGMA application_id = {APPLICATION}",
]
SINCE_FORMAT_2 = [
    "CREATE TABLE deltas (action INTEGER, kind TEXT, id TEXT, delta BLOB, PRIMARY KEY (action, kind, id))"
    " WITHOUT ROWID",
    "CREATE TABLE swaps (action INTEGER, file BLOB, here TEXT, other TEXT, PRIMARY KEY (action, file))",
    "CREATE TABLE latest (revision TEXT, run TEXT, time REAL)",
    "INSERT INTO latest VALUES ('', '', 0)",
]
_SUBJECTS = """
    SELECT value AS name FROM json_each({0}.data, '$.about')
    UNION SELECT 'in ' || coalesce(json_extract({0}.data, '$.fight'), '')
"""
_FILE = f"""
    INSERT INTO subjects (name)
    SELECT name FROM ({_SUBJECTS.format("new")}) WHERE name NOT IN (SELECT name FROM subjects);
    INSERT INTO filed SELECT number, new.id FROM subjects WHERE name IN ({_SUBJECTS.format("new")});
"""
_UNFILE = f"""
    DELETE FROM filed
    WHERE line = old.id AND subject IN (SELECT number FROM subjects WHERE name IN ({_SUBJECTS.format("old")}));
"""
SINCE_FORMAT_3 = [
    "CREATE TABLE subjects (number INTEGER PRIMARY KEY, name TEXT UNIQUE)",
    "CREATE TABLE filed (subject INTEGER, line TEXT, PRIMARY KEY (subject, line)) WITHOUT ROWID",
    f"CREATE TRIGGER file_line AFTER INSERT ON records WHEN new.kind = 'journal' BEGIN {_FILE} END",
    f"CREATE TRIGGER refile_line AFTER UPDATE ON records WHEN new.kind = 'journal' BEGIN {_UNFILE} {_FILE} END",
    f"CREATE TRIGGER unfile_line AFTER DELETE ON records WHEN old.kind = 'journal' BEGIN {_UNFILE} END",
    *indexes.STATEMENTS,
    f"PRAGMA user_version = {FORMAT}",
]


class DamagedError(GmkitError):
    """A save that is not as gmkit wrote it."""

    def __init__(self, path: Path | str, reason: str) -> None:
        super().__init__(
            f"{path} is damaged ({reason}), and has been left as it is. gmkit serve offers to go back to a backup. "
            f"To restore a backup by hand, close gmkit, move every file whose name starts with {FILE} out of the "
            f"folder, and copy the newest .sqlite file in backups there as {FILE}. To start afresh, use a new folder."
        )
        self.reason = reason


def from_newer_gmkit(what: object, sign: str) -> GmkitError:
    return GmkitError(f"{what} was saved by a newer gmkit: {sign}. Update gmkit. Nothing was changed.")


def unreadable(path: Path | str, error: ValidationError) -> GmkitError:
    """Why a saved record cannot be read."""
    unknown = [str(problem["loc"][-1]) for problem in error.errors() if problem["type"] == "extra_forbidden"]
    if unknown:
        return from_newer_gmkit(path, f"this one does not know its field “{unknown[0][:40]}”")
    return DamagedError(path, explain(error))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the file into an error that names the cause."""
    try:
        yield
    except OSError as error:
        if error.errno is None:  # it does not come from the system
            raise
        raise GmkitError(f"Cannot use {error.filename or path}: {error.strerror}. Nothing was changed.") from error
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise DamagedError(path, str(error)) from error
            case sqlite3.SQLITE_FULL:
                cause = "the disk is full. Free some space, and try again"
            case sqlite3.SQLITE_IOERR:
                cause = "the disk is full or has gone away. Check it, and try again"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause = "the file or its folder is read-only. Allow writing, or copy the folder elsewhere"
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                cause = "another program has kept it locked. Close that, and try again"
            case _:
                cause = str(error)[:200]
        raise GmkitError(f"Cannot use {path}: {cause}. Nothing was changed.") from error


def open_file(path: Path, options: str) -> sqlite3.Connection:
    """`options` are those of SQLite's URIs, such as `mode=rw`."""
    address = f"{path.as_uri()}?{options}"
    if path.drive.startswith("\\\\"):  # SQLite takes a Windows share only as part of the path
        address = address.replace("file://", "file:////", 1)
    return sqlite3.connect(address, uri=True, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format of a file that this gmkit can read, or 0 for an empty one."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (tables or version) and application != APPLICATION:
        raise GmkitError(f"{path} is not a gmkit campaign, and has been left as it is.")
    if version > FORMAT:
        raise from_newer_gmkit(path, f"it is in format {version}, and this one reads format {FORMAT}")
    return int(version)


def examine(db: sqlite3.Connection, path: Path) -> None:
    """Raise if any page or record is damaged."""
    if not format_of(db, path):
        raise DamagedError(path, "it is empty")
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise DamagedError(path, verdict.split("\n")[-1])
    if db.execute("SELECT 1 FROM records WHERE NOT json_valid(data) LIMIT 1").fetchone():
        raise DamagedError(path, "a record is garbled")


def has_table(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone())


def revision_of(db: sqlite3.Connection) -> str:
    """A save of format 1 has none."""
    return str(db.execute("SELECT revision FROM latest").fetchone()[0]) if has_table(db, "latest") else ""


def copy(source: Path, target: Path) -> None:
    """Copy what has been committed, page by page, through SQLite. That is safe while others have either file open."""
    with closing(open_file(source, "mode=rw")) as old, closing(open_file(target, "mode=rwc")) as new:
        old.backup(new, progress=_give_up_if_locked)


def _give_up_if_locked(status: int, pages_left: int, pages: int) -> None:
    """Python would otherwise try again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise GmkitError("Another program has kept the campaign locked. Close that, and try again.")


def connect(path: Path, *, may_be_new: bool) -> sqlite3.Connection:
    """A connection to a sound file of this format or an older one. Nothing is written to any other."""
    with explained(path):
        db = open_file(path, "mode=rwc" if may_be_new else "mode=rw")
        try:
            _prepare(db, path, may_be_new)
        except BaseException:
            db.close()
            raise
    return db


def _prepare(db: sqlite3.Connection, path: Path, may_be_new: bool) -> None:
    empty = not format_of(db, path)
    if empty and not may_be_new:
        raise DamagedError(path, "it is empty")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    if empty:
        db.execute("BEGIN IMMEDIATE")
        if not format_of(db, path):  # or else another program has just made it
            for statement in [*FIRST_TABLES, *SINCE_FORMAT_2, *SINCE_FORMAT_3]:
                db.execute(statement)
        db.execute("COMMIT")
    examine(db, path)
    while db.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        try:
            if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
                break  # a drive that cannot do WAL keeps SQLite's usual journal
        except sqlite3.OperationalError as error:  # this one change does not wait for another program's lock
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
    db.execute("SELECT count(*) FROM sqlite_master")  # the first read opens the files that WAL keeps beside it
