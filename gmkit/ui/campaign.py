"""The Campaign tool: house rules, backups, export and import."""

from typing import Any

from gmkit.campaign import Campaign, exports
from gmkit.ui.buttons import Notice, Offer, button, link
from gmkit.ui.connection import Download
from gmkit.ui.tool import Tool

HOUSE_RULES = {
    "high_rolls_fail": "96–00 always fails",
    "parry_overflows": "A parrying weapon absorbs only its remaining HP",
    "beasts_add_bonus": "Beasts add the damage bonus",
}


class CampaignTool(Tool):
    """Its value is the `Campaign`."""

    title = "Campaign"

    def shown(self) -> Campaign:
        return self.campaign

    def fingerprint(self, shown: Campaign) -> object:
        return shown.store.revision

    def view(self) -> dict[str, Any]:
        campaign = self.campaign
        return {
            "world": campaign.world,
            "folder": campaign.folder,
            "house_rules": HOUSE_RULES,
            "backups": list(campaign.backups),
            "history": campaign.store.history(10),
            "problems": campaign.problems(),
            "limit": exports.LARGEST,
        }

    @button
    def house_rules(self, house: dict[str, bool]) -> None:
        self.campaign.house_rules(**house)

    @link
    def back_up(self) -> str:
        return f"Saved as backups/{self.campaign.files.back_up().name}."

    @link
    def restore(self, backup: str) -> str:
        damaged = self.campaign.store.damage()
        before = [] if damaged else self.campaign.store.history(1)
        lost = self.campaign.files.restore(backup)
        but = f", but for {', '.join(lost)}, of which its copy is lost" if lost else ""
        if damaged:
            return f"The backup is restored{but}. The damaged save is put by in backups."
        if before == self.campaign.store.history(1):
            return f"The campaign is as that backup has it already{but}."
        return f"The backup is restored{but}. Undo brings back what was here."

    @link
    def delete_backup(self, backup: str, sure: bool = False) -> Notice:
        when = self.campaign.backups[backup].when
        if not sure:
            offer = Offer("Delete it", "delete_backup", {"backup": backup, "sure": True})
            return Notice(f"Undo cannot bring back the backup of {when}.", offer)
        self.campaign.backups.delete(backup)
        return Notice(f"The backup of {when} is deleted.")

    @link
    def export(self) -> Download:
        return Download(f"{self.campaign.folder.name}.json", self.campaign.files.export_json())

    @link
    def import_file(self, data: bytes, filename: str = "The export") -> str:
        self.campaign.files.import_json(data)
        return f"{filename} is imported. Undo brings back what was here."
