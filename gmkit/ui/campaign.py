"""The Campaign panel: house rules, the players' screen, backups, export and import."""

import os
from functools import cache
from typing import Any

import segno

from gmkit.campaign import exports
from gmkit.ui.panel import Download, Panel, button


@cache
def qr_code(address: str) -> str:
    return str(segno.make(address).svg_data_uri(scale=4, light="#fff"))


class CampaignPanel(Panel):
    title = "Campaign"

    def view(self) -> dict[str, Any]:
        campaign, addresses = self.campaign, os.environ.get("GMKIT_PLAYERS", "").split()
        return {
            "world": campaign.world,
            "folder": campaign.folder,
            "addresses": {address: qr_code(address) for address in addresses},
            "backups": list(campaign.backups),
            "history": campaign.store.history(10),
            "problems": campaign.library.problems(),
            "limit": exports.LARGEST,
        }

    @button
    def house_rules(self, house: dict[str, bool]) -> None:
        self.campaign.house_rules(**house)

    @button
    def back_up(self) -> str:
        return f"Saved as backups/{self.campaign.files.back_up().name}."

    @button
    def restore(self, backup: str) -> str:
        self.campaign.files.restore(backup)
        return "The backup is restored, with its tables. Undo brings back what was here."

    @button
    def delete_backup(self, backup: str) -> str:
        self.campaign.backups.delete(backup)
        return "The backup is deleted."

    @button
    def export(self) -> Download:
        return Download(f"{self.campaign.folder.name}.json", self.campaign.files.export_json())

    @button
    def import_file(self, data: bytes) -> str:
        self.campaign.files.import_json(data)
        return "The campaign is imported. Undo brings back what was here, files included."
