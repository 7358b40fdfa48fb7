"""A campaign as files: rotating backups, and export and import as JSON."""

import os
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from gmkit.campaign.database import FORMAT, explained
from gmkit.campaign.records import KINDS
from gmkit.campaign.store import Store, new_id
from gmkit.errors import GmkitError
from gmkit.names import find
from gmkit.record import explain
from gmkit.rolltables.formats import decode

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

BACKUPS_KEPT = 5
BACKUP_EVERY = 15 * 60  # seconds
LARGEST_IMPORT = 100_000_000
FOLDERS = ("tables", "notebooks")


def visible_files(folder: Path) -> list[Path]:
    """The files in and below a folder, without what editors and file managers leave there."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path in found if not any(part[0] in ".~" for part in path.relative_to(folder).parts)]


def backups(folder: Path) -> list[Path]:
    """The backups of the campaign in a folder, newest first."""
    return sorted((folder / "backups").glob("campaign-*.sqlite"), reverse=True)


def _now() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


class Export(BaseModel):
    """A whole campaign. `records` is by kind, and `files` holds the GM's tables and notebooks in base64."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)
    application: Literal["gmkit"]
    format: int
    records: dict[str, list[dict[str, Any]]]
    files: dict[str, bytes] = {}


class Files:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign, self.folder, self.store = campaign, campaign.folder, campaign.store

    @property
    def backups(self) -> list[Path]:
        return backups(self.folder)

    def back_up(self) -> Path:
        """Make a backup now, and drop the oldest if there are more than five."""
        path = self.folder / "backups" / f"campaign-{_now()}.sqlite"
        with explained(path):
            path.parent.mkdir(exist_ok=True)
            partial = path.with_name(f".{new_id()}")
            try:
                self.store.copy_to(partial)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            for old in self.backups[BACKUPS_KEPT:]:
                old.unlink(missing_ok=True)
        return path

    def back_up_if_due(self) -> None:
        """Called before each change. So only play, and never mere looking, pushes old backups out."""
        with explained(self.folder):
            newest = max((path.stat().st_mtime for path in self.backups[:1]), default=0)
        if abs(time.time() - newest) > BACKUP_EVERY and self.store.history(1):
            self.back_up()

    def restore(self, backup: str | Path) -> None:
        """Go back to a backup, given by its file name. This is an action, so it can be undone."""
        known = {path.name: path for path in self.backups}
        path = known[find(Path(backup).name, known, "backup")]
        with closing(Store(path, may_be_new=False)) as old:
            rows = old.query("SELECT kind, id, data FROM records")
        self._replace("Restore a backup", rows)

    def _replace(self, label: str, rows: list[tuple[str, str, str]]) -> None:
        with self.campaign.action(label):
            for kind, id in self.store.query("SELECT kind, id FROM records"):
                self.store.write(kind, id, None)
            for row in rows:
                self.store.write(*row)

    def write(self, path: Path, data: bytes | None) -> None:
        """Write or delete one of the GM's files. What was there moves to `backups/replaced`."""
        with explained(path):
            old = path.read_bytes() if path.is_file() else None
            if old == data:
                return
            if old is not None:
                shelf = self.folder / "backups" / "replaced"
                shelf.mkdir(parents=True, exist_ok=True)
                (shelf / f"{_now()}-{path.name[-200:]}").write_bytes(old)
            if data is None:
                path.unlink()
                return
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f".{new_id()}")
            try:
                with partial.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)

    def export_json(self) -> bytes:
        """The whole campaign, with the GM's tables and notebooks. Only the steps of undo are left out."""
        with self.store.transaction():
            records = {
                name: [each.model_dump(mode="json", exclude_defaults=True) for each in self.store.all(kind)]
                for kind, name in KINDS.items()
            }
            paths = [path for name in FOLDERS for path in visible_files(self.folder / name)]
            files = {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
        return (
            Export(application="gmkit", format=FORMAT, records=records, files=files).model_dump_json(indent=1).encode()
        )

    def import_json(self, data: bytes) -> None:
        """Replace the records with an export's, which undo reverses, and add its files, which it does not."""
        if len(data) > LARGEST_IMPORT:
            raise GmkitError(f"The file is larger than the limit of {LARGEST_IMPORT // 10**6} MB.")
        kinds = {name: kind for kind, name in KINDS.items()}
        try:
            export = Export.model_validate_json(decode(data))
            if export.format > FORMAT:
                raise GmkitError(f"This export is from a newer gmkit, in format {export.format}. Update gmkit.")
            records: list[Any] = [
                kinds[find(name, kinds, "kind of record")].model_validate(values)
                for name, each in export.records.items()
                for values in each
            ]
        except ValidationError as error:
            raise GmkitError(f"This is not a whole gmkit export. {explain(error)}") from error
        for name in export.files:
            parts = PurePosixPath(name).parts
            if len(parts) < 2 or parts[0] not in FOLDERS or ".." in parts or set(name) & set("\\:\0"):
                raise GmkitError(f"The export has a file outside its tables and notebooks: “{name[:80]}”.")
        rows = [(KINDS[type(each)], each.id, each.model_dump_json(exclude_defaults=True)) for each in records]
        with self.campaign.action("Import a campaign"):
            self._replace("", rows)
            self.campaign.people.check()
            with ExitStack() as undoing:
                for name, content in export.files.items():
                    old = path.read_bytes() if (path := self.folder / name).is_file() else None
                    self.write(path, content)
                    undoing.callback(self.write, path, old)
                undoing.pop_all()
