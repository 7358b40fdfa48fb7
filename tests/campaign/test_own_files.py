"""The GM's files are part of the campaign: for undo, for exports, and when a program is killed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign import exports

BOAR = "BOAR STR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 Tusk 40% 2D6 HP 14"


def on_disk(campaign):
    return {file: campaign.store.files.read(file) for file in campaign.store.files.names(*exports.FOLDERS)}


def an_export_with_a_table():
    other = Campaign.scratch()
    other.library.add("Omens.txt", "sun\nmoon")
    other.library.add("Winds.txt", "north\nsouth")
    return other.files.export_json()


@pytest.mark.parametrize(
    ("label", "change"),
    [
        ("Add Signs.txt", lambda campaign: campaign.library.add("Signs", "smoke\nash")),
        ("Edit Omens.txt", lambda campaign: campaign.library.edit("Omens.txt", "crow\nbat")),
        ("Delete Omens.txt", lambda campaign: campaign.library.delete("Omens.txt")),
        ("Add beasts.csv", lambda campaign: campaign.library.copy("beasts")),
        ("Save the stat block of Boar", lambda campaign: campaign.library.save_block(hominid.read_block(BOAR).block)),
        ("Import a campaign", lambda campaign: campaign.files.import_json(an_export_with_a_table())),
    ],
)
def test_each_change_of_a_file_is_one_step_of_undo(campaign, label, change):
    campaign.library.add("Omens.txt", "crow\nowl")
    before = on_disk(campaign)
    change(campaign)
    after = on_disk(campaign)
    assert after != before
    assert (Campaign(campaign.folder).undo(), on_disk(campaign)) == (label, before)
    assert (campaign.redo(), on_disk(campaign)) == (label, after)


def test_undo_refuses_to_lose_a_change_made_outside_and_can_step_past_it(campaign):
    with campaign.action("Prepare"):
        campaign.library.add("Omens.txt", "crow\nowl")
        campaign.library.add("Winds.txt", "north\nsouth")
        campaign.journey.set_food(9)
    (campaign.folder / "tables" / "Omens.txt").write_bytes(b"mine")
    before = on_disk(campaign)
    with pytest.raises(GmkitError, match=r"Omens\.txt has since changed outside gmkit"):
        campaign.undo()
    assert (on_disk(campaign), campaign.world.food) == (before, 9)
    campaign.undo(keep_files=True)
    assert (on_disk(campaign), campaign.world.food) == ({"tables/Omens.txt": b"mine"}, 0)
    campaign.redo()
    assert (on_disk(campaign), campaign.world.food) == (before, 9)


def test_a_failed_part_of_an_action_takes_back_only_its_own_files(campaign):
    with campaign.action("Both"):
        campaign.library.add("Omens.txt", "crow\nowl")
        with pytest.raises(ZeroDivisionError), campaign.action("Inner"):
            campaign.library.edit("Omens.txt", "bat\nmoth")
            raise ZeroDivisionError
    assert on_disk(campaign) == {"tables/Omens.txt": b"crow\nowl"}
    campaign.undo()
    assert on_disk(campaign) == {}


def test_the_files_of_an_action_that_was_killed_are_put_back(campaign):
    campaign.library.add("Omens.txt", "crow\nowl")
    killed = """
import os, sys, gmkit
campaign = gmkit.Campaign(sys.argv[1])
with campaign.action("Never finished"):
    campaign.library.delete("Omens.txt")
    campaign.library.add("Winds.txt", "north")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", killed, campaign.folder]).returncode == 9
    assert on_disk(Campaign(campaign.folder)) == {"tables/Omens.txt": b"crow\nowl"}


@pytest.mark.parametrize("windows", [False, True])
def test_a_table_with_any_name_is_imported_on_any_system(campaign, monkeypatch, windows):
    names = ["Night 3: omens.txt", "what?.txt", "a\\b.txt", "nul.txt", "dots./x.txt", "é" * 200 + ".txt"]
    export = json.loads(campaign.files.export_json()) | {"files": {f"tables/{name}": "Y3Jvdw==" for name in names}}
    monkeypatch.setattr(exports, "WINDOWS", windows or sys.platform == "win32")
    campaign.files.import_json(json.dumps(export).encode())
    assert list(on_disk(campaign).values()) == [b"crow"] * len(names)
    assert campaign.rules.roll("Night 3: omens").text == "crow"
    if windows:
        assert not set("".join(on_disk(campaign))) & set(":?\\") and "tables/nul.txt" not in on_disk(campaign)


def test_an_export_is_refused_only_if_an_import_would_be(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST", 1_000_000)
    (campaign.folder / "notebooks").mkdir()
    (pdf := campaign.folder / "notebooks" / "rules.pdf").write_bytes(bytes(740_000))
    Campaign(tmp_path / "other").files.import_json(campaign.files.export_json())
    assert (tmp_path / "other" / "notebooks" / "rules.pdf").read_bytes() == bytes(740_000)
    pdf.write_bytes(bytes(749_990))
    with pytest.raises(GmkitError, match=r"largest file is notebooks/rules\.pdf"):
        campaign.files.export_json()


@pytest.mark.parametrize(("name", "text"), [("Omens.txt", "crow"), ("beasts.csv", "name,hp\nApe,3")])
def test_a_file_that_was_locked_for_a_moment_is_read_again(campaign, monkeypatch, name, text):
    (campaign.folder / "tables" / name).write_text(text, encoding="utf-8")
    really_open = Path.open

    def locked(path, *arguments, **options):
        if path.parent == campaign.folder / "tables":
            raise PermissionError(13, "Permission denied")
        return really_open(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "Permission denied" in campaign.library.problems()[0]
    assert campaign.library.problems() == []
