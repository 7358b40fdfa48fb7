"""A campaign's backups: making them, thinning them out, and going back to one."""

import logging
import math
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gmkit.campaign import database
from gmkit.campaign.backup import Backup, Why, file_name, label
from gmkit.campaign.disk import digest_of, signature, write_whole
from gmkit.campaign.migration import migrate
from gmkit.campaign.store import Store
from gmkit.errors import GmkitError
from gmkit.names import find

EVERY = timedelta(minutes=15)
NEWEST_KEPT = 5
DAILY_FOR = timedelta(days=30)
RETRY = 60  # seconds after a backup has failed
LOOK_EVERY = 10  # seconds between an open screen's looks at whether one is due
FOLDERS = ("tables", "pages")


def now() -> datetime:
    return datetime.now(UTC)


def paths_in(folder: Path) -> list[Path]:
    return list((folder / "backups").glob("[!.]*.sqlite"))


def worth_keeping(times: list[datetime], today: datetime) -> set[datetime]:
    """The newest few, the last of each day for a month, and the last of each month for ever."""
    periods = {f"{each:%Y-%m-%d}" if today - each < DAILY_FOR else f"{each:%Y-%m}": each for each in sorted(times)}
    return {*sorted(times)[-NEWEST_KEPT:], *periods.values()}


class Backups:
    """Iterating gives each `Backup`, newest first."""

    def __init__(self, store: Store) -> None:
        self.store, self.folder, self.shelf = store, store.path.parent, store.files.shelf
        self.failure = ""  # why the last automatic one could not be made
        self._retry = 0.0
        self._looked = -math.inf  # when a screen last did
        self._making = threading.Lock()
        self._known: dict[tuple[Path, tuple[int, int, int]], Backup] = {}
        self._digests: dict[str, tuple[object, str | None]] = {}  # of each file, with its signature then

    def __iter__(self) -> Iterator[Backup]:
        found = {}
        for path in paths_in(self.folder):
            with suppress(OSError):  # another program has just dropped it
                key = path, signature(path)
                known = self._known.get(key)
                found[key] = known if known and known.readable else Backup.at(path)
        self._known = found
        ours = [each for each in found.values() if each.readable or each.path.name.startswith("campaign-")]
        return iter(sorted(ours, key=lambda each: each.made, reverse=True))

    def __getitem__(self, name: str | Path) -> Backup:
        known = {each.path.name: each for each in self}
        return known[find(Path(name).name, known, "backup", exactly=True)]

    def _shelve(self, file: str) -> str | None:
        """The digest of a file, which is put on the shelf if it is new. None if it cannot be read just now."""
        seen, digest = self._digests.get(file, (None, None))
        try:
            current = signature(self.folder / file)
            if seen == current and digest and self.shelf.has(digest):
                return digest
            data = self.store.files.read(file)
        except OSError:
            return None
        self._digests[file] = current, (digest := self.shelf.put(data))
        return digest

    def _shelve_all(self) -> dict[str, str | None]:
        return {file: self._shelve(file) for file in self.store.files.names(*FOLDERS)}

    def make(self, why: Why) -> Path:
        """A checked copy of all that has been saved. An action that is still open is not in it."""
        if damage := self.store.damage(afresh=True):
            raise GmkitError(f"No backup was made, as the save is damaged ({damage}). Restore the newest backup.")
        made = now()
        path = self.folder / "backups" / file_name(made, why)
        partial = path.with_name(f".{secrets.token_hex(8)}")
        with database.explained(path):
            path.parent.mkdir(exist_ok=True)
            try:
                files = self._shelve_all()
                database.copy(self.store.path, partial)
                with closing(database.open_file(partial, "mode=rw")) as db:
                    db.execute("PRAGMA fullfsync = ON")
                    db.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
                    label(db, made, why, files)
                if not Backup.at(partial).sound:
                    raise GmkitError("No backup was made, as a record of the save cannot be read. See gmkit check.")
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        self.failure = ""
        return path

    def due(self, after: timedelta = EVERY) -> bool:
        """Whether the newest is that old, and the campaign has changed since. One from the future does not count."""
        present = now()
        newest = next((each for each in self if each.readable and each.made <= present), None)
        if newest is None:
            return bool(self.store.history(1))
        if present - newest.made < after:
            return False
        return newest.revision != self.store.revision or newest.files != self._shelve_all()

    def make_if_due(self, after: timedelta = EVERY) -> None:
        """A failure never stops play. It is logged, and kept in `failure` for the screen to show."""
        if time.monotonic() < self._retry or not self._making.acquire(blocking=False):
            return
        try:
            with database.explained(self.folder):
                if self.due(after):
                    self.make("automatic")
                    self._thin()
        except GmkitError as error:
            self._retry = time.monotonic() + RETRY
            self.failure = str(error).removesuffix(" Nothing was changed.")
            logging.getLogger("gmkit").warning("A backup failed. %s", self.failure)
        finally:
            self._making.release()

    def make_in_the_background(self) -> None:
        """For a screen to call as often as it likes. While one does, no action waits for a backup."""
        if time.monotonic() > self._looked + LOOK_EVERY:
            self._looked = time.monotonic()
            threading.Thread(target=self.make_if_due).start()

    def make_before_an_action(self) -> None:
        if time.monotonic() > self._looked + 2 * LOOK_EVERY:
            self.make_if_due()

    def _is_whole(self, backup: Backup) -> bool:
        return backup.sound and all(map(self.shelf.has, filter(None, (backup.files or {}).values())))

    def _thin(self) -> None:
        """Only whole backups count toward those that are kept, so a damaged one never pushes out a good one."""
        present = now()
        automatic = [each for each in self if each.why == "automatic" and each.made <= present]
        if len(automatic) <= NEWEST_KEPT:
            return
        whole = [each for each in automatic if self._is_whole(each)]
        kept = worth_keeping([each.made for each in whole], present)
        for backup in whole:
            if backup.made not in kept:
                with suppress(OSError):  # another program has it open, and the next thinning will take it
                    backup.path.unlink()
        self._sweep()

    def _sweep(self) -> None:
        with suppress(GmkitError):  # nobody can tell what an unreadable backup needs, so everything stays
            wanted = {other for (other,) in self.store.query("SELECT other FROM swaps")}
            self.shelf.sweep(wanted.union(*(each.digests for each in self)))

    def delete(self, name: str | Path) -> None:
        with database.explained(self.folder):
            self[name].path.unlink()
        self._sweep()

    def upgrade(self) -> None:
        """Bring a save of an older format up to date, after a backup that is never dropped."""
        migrate(self.store, lambda: self.make("before-upgrade"))

    def put_in_place(self, backup: Backup) -> None:
        with self.store.let_go():
            put_in_place(backup, self.folder)
        self.upgrade()

    def restore(self, name: str | Path) -> list[str]:
        """Go back to a backup. Any of its files whose copy is lost are left as they are, and returned."""
        backup = self[name]
        records, successors = backup.records()
        if self.store.damage(afresh=True):
            self.put_in_place(backup)
        with self.store.action(f"Restore the backup of {backup.when}"):
            self.store.replace_all(records)
            lost = [] if backup.files is None else self._restore_files(backup.files)
            for file, data in successors.items():
                self.store.write_file(file, data)
            return lost

    def _restore_files(self, files: dict[str, str | None]) -> list[str]:
        for file in self.store.files.names(*FOLDERS):
            if file not in files:
                self.store.write_file(file, None)
        lost = []
        for file, digest in files.items():
            if digest and self.shelf.has(digest):
                self.store.write_file(self.store.files.within(file, FOLDERS), self.shelf.get(digest, file))
            elif digest_of(self.store.files.read(file)) != digest:
                lost.append(file)
        return lost


def put_in_place(backup: Backup, folder: Path) -> None:
    """Make a backup the save. Writing its records would leave damage there, so the old file is put by."""
    aside = folder / "backups" / f"damaged-{now():%Y%m%d-%H%M%S-%f}"
    with database.explained(folder):
        data = backup.path.read_bytes()
        aside.mkdir()
        for path in sorted(folder.glob(f"{database.FILE}*")):
            if path.name.removeprefix(database.FILE) in ("", "-wal", "-shm", "-journal"):
                path.rename(aside / path.name)
        write_whole(folder / database.FILE, data)


def newest_sound(folder: Path) -> Backup:
    found = sorted(map(Backup.at, paths_in(folder)), key=lambda each: (each.made <= now(), each.made), reverse=True)
    for backup in found:
        if backup.sound:
            return backup
    raise GmkitError(
        f"There is no sound backup in {folder / 'backups'}. Start gmkit with --campaign and a new folder, and import "
        "an export there."
    )
