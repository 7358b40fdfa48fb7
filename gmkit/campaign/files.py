"""A campaign as files: its backups, and export and import."""

from pathlib import Path
from typing import TYPE_CHECKING

from gmkit.campaign import exports

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Files:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.store = campaign, campaign.store

    @property
    def backups(self) -> list[Path]:
        """Newest first. `campaign.backups` tells more of each."""
        return [each.path for each in self.campaign.backups]

    def back_up(self) -> Path:
        """Make a backup that stays until it is deleted."""
        return self.campaign.backups.make("kept")

    def restore(self, backup: str | Path) -> list[str]:
        """Go back to a backup, given by its file name, with its tables and pages. This can be undone.

        It returns any files that could not be brought back.
        """
        return self.campaign.backups.restore(backup)

    def export_json(self) -> bytes:
        """The whole campaign, with the GM's tables, pages and notebooks. Only the steps of undo are left out."""
        return exports.export(self.store)

    def import_json(self, data: bytes) -> None:
        """Replace the records with an export's, and add its files. This can be undone."""
        export = exports.Export.read(data)
        records, successors = export.saved()
        export.files |= successors
        with self.campaign.action("Import a campaign"):
            self.store.replace_all(records)
            self.campaign.people.check()
            export.write_files(self.store)
