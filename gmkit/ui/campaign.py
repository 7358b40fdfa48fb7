"""The Campaign panel: house rules, the players' screen, backups, export and import."""

import os
from datetime import datetime
from typing import Any

import segno

from gmkit.campaign.files import LARGEST_IMPORT
from gmkit.ui.panel import Download, Panel, button


class CampaignPanel(Panel):
    title = "Campaign"

    def view(self) -> dict[str, Any]:
        campaign, address = self.campaign, os.environ.get("GMKIT_PLAYERS", "")
        backups = {path.name: datetime.fromtimestamp(path.stat().st_mtime) for path in campaign.files.backups}
        return {
            "world": campaign.world,
            "folder": campaign.folder,
            "address": address,
            "qr": address
            and self.remembered("qr", address, lambda: segno.make(address).svg_data_uri(scale=4, light="#fff")),
            "backups": backups,
            "history": campaign.store.history(10),
            "problems": campaign.library.problems(),
            "limit": LARGEST_IMPORT,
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
        return "The backup is restored. Undo brings back what was here."

    @button
    def export(self) -> Download:
        return Download(f"{self.campaign.folder.name}.json", self.campaign.files.export_json())

    @button
    def import_file(self, data: bytes) -> str:
        self.campaign.files.import_json(data)
        return "The campaign is imported. Undo brings back what was here, but for files: those are in backups/replaced."
