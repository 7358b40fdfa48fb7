"""Backups, exports and house rules, and what is said of each."""

import pytest
from browserless import change, page, tap

from gmkit import ui


@pytest.fixture
def tool(campaign):
    campaign.encounter("Ambush")
    return ui.tool("Campaign", campaign=campaign)


@pytest.fixture
def backup(tool):
    return tool.tap("back_up").removeprefix("Saved as backups/").removesuffix(".")


def test_restoring_a_campaign_over_itself_says_that_nothing_changed(campaign):
    campaign.encounter("Raid")
    told = ui.tool("Campaign", campaign=campaign).tap("restore", backup=campaign.files.back_up().name)
    assert told == "The campaign is as that backup has it already."


def test_restoring_says_that_it_can_be_undone(campaign, tool, backup):
    campaign.encounter("Raid")
    assert tool.tap("restore", backup=backup) == "The backup is restored. Undo brings back what was here."
    assert list(campaign.encounters) == ["Ambush"]


def test_restoring_names_the_files_that_it_could_not_bring_back(campaign, tool, monkeypatch):
    monkeypatch.setattr(type(campaign.files), "restore", lambda files, backup: ["pages/A.md", "pages/B.md"])
    assert ", but for pages/A.md, pages/B.md, of which" in tool.tap("restore", backup="any")


def test_a_backup_is_deleted_only_at_the_second_asking(campaign, tool, backup):
    assert "Undo cannot bring back" in tool.tap("delete_backup", backup=backup).text
    assert (campaign.folder / "backups" / backup).exists()
    tap(tool, "Delete it")
    assert not (campaign.folder / "backups" / backup).exists()


def test_an_export_can_be_imported(campaign, tool):
    export = tool.tap("export")
    campaign.encounter("Raid")
    assert tool.tap("import_file", data=export.data, filename="old.json").startswith("old.json is imported")
    assert list(campaign.encounters) == ["Ambush"]


def test_a_house_rule_is_a_tick(campaign, tool):
    change(tool, "Beasts add the damage bonus", True)
    assert campaign.world.house.beasts_add_bonus


def test_the_last_ten_actions_are_listed(campaign, tool):
    for number in range(11):
        with campaign.action(str(number)):
            campaign.blank(number % 2 == 0)
    tool.tap("set")
    assert [int(each.text) for each in page(tool).select("ol li")] == list(range(10, 0, -1))
