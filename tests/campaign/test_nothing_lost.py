import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from gmkit import Campaign, GmkitError, dandanon, hominid
from gmkit.campaign import problems_in

WRITER = """
import sys, gmkit
campaign = gmkit.Campaign(sys.argv[1])
fight = campaign.encounter("Pit")
for _ in range(int(sys.argv[2])):
    with campaign.action("Both"):
        fight.damage("A", 1)
        fight.damage("B", 1)
    print("saved", flush=True)
"""


@pytest.fixture
def pit(campaign):
    pit = campaign.encounter("Pit")
    pit.add_quick("A", 9000)
    pit.add_quick("B", 9000)
    return pit


def writer(campaign, actions):
    return subprocess.Popen([sys.executable, "-c", WRITER, campaign.folder, str(actions)], stdout=subprocess.PIPE)


@pytest.mark.sweep
def test_writers_at_once_lose_nothing(campaign, pit):
    writers = [writer(campaign, 40) for _ in range(3)]
    assert [each.communicate()[0].count(b"saved") for each in writers] == [40] * 3
    assert (pit["A"].hp, pit["B"].hp, len(pit.log())) == (9000 - 120, 9000 - 120, 240)


@pytest.mark.sweep
def test_a_killed_writer_keeps_what_it_acknowledged_and_nothing_by_halves(campaign, pit):
    moments = random.Random(1)
    for _ in range(5):
        before, process = pit["A"].hp, writer(campaign, 1000)
        process.stdout.readline()
        time.sleep(moments.random() * 0.05)
        process.kill()
        acknowledged = 1 + process.stdout.read().count(b"saved")
        process.communicate()
        reopened = Campaign(campaign.folder).encounter("Pit")
        assert reopened["A"].hp == reopened["B"].hp
        assert before - reopened["A"].hp in (acknowledged, acknowledged + 1)


def test_a_full_disk_is_named_and_the_campaign_stays_whole(campaign, fight):
    before = campaign.files.export_json()
    campaign.store.query("PRAGMA max_page_count = 1")  # SQLite keeps it at the present size
    with pytest.raises(GmkitError, match="disk is full"):
        fight.add("100 apes")
    assert campaign.files.export_json() == before
    campaign.store.query("PRAGMA max_page_count = 100000")
    assert len(fight.add("100 apes")) == 100


def test_a_read_only_campaign_is_named(campaign, fight):
    campaign.store.query("PRAGMA query_only = ON")  # which SQLite reports as it does a read-only file, even to root
    with pytest.raises(GmkitError, match="read-only"):
        fight.damage("Fisher 1", 1)
    assert fight["Fisher 1"].hp == 11


def set_pragma(path, pragma):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {pragma}")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged.*restore a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 4096 + path.read_bytes()[8192:]),
            "damaged",
        ),
        (lambda path: set_pragma(path, "user_version = 99"), "newer gmkit"),
        (lambda path: set_pragma(path, "application_id = 7"), "not a gmkit campaign"),
    ],
)
def test_a_bad_file_is_named_and_left_as_it_was_and_a_backup_replaces_it(campaign, fight, spoil, message):
    backup, path = campaign.files.back_up(), campaign.folder / "campaign.sqlite"
    campaign.close()
    spoil(path)
    spoilt = path.read_bytes()
    with pytest.raises(GmkitError, match=message):
        Campaign(campaign.folder)
    assert path.read_bytes() == spoilt and len(problems_in(campaign.folder)) == 1
    path.write_bytes(backup.read_bytes())
    assert len(Campaign(campaign.folder).encounter("Ambush").order) == 4


def test_export_and_import_lose_nothing(campaign, fight, tmp_path):
    campaign.adventures.add(hominid.the_disease())
    campaign.people.save_dandanon(dandanon.npc("half elf"))
    campaign.house_rules(high_rolls_fail=True)
    campaign.library.add("Omens é.csv", "d1,Omen\n1,Café".encode("cp1252"))
    fight.play_turn()
    other = Campaign(tmp_path / "other")
    other.encounter("To be replaced")
    other.files.import_json(campaign.files.export_json())
    everything = "SELECT * FROM records ORDER BY kind, id"
    assert other.store.query(everything) == campaign.store.query(everything)
    assert other.rules.roll("Omens é").text == "Café"
    other.undo()
    assert list(other.encounters) == ["To be replaced"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda export: export.update(format=99, records=[]), "newer"),
        (lambda export: export["records"]["person"][0].update(mood="glum"), "newer gmkit.*mood"),
        (lambda export: export["records"].update(dream=[{}]), "newer gmkit.*dream"),
        (lambda export: export.pop("records"), "not a whole"),
        (lambda export: export["records"]["person"].pop(), "people are missing"),
        (lambda export: export["records"]["person"][0].update(hp="lots"), "HP must be a whole number"),
        (lambda export: export.update(files={"tables/../../x": ""}), "outside"),
    ],
)
def test_a_bad_import_changes_nothing(campaign, fight, spoil, message):
    before = campaign.files.export_json()
    spoil(export := json.loads(before))
    with pytest.raises(GmkitError, match=message):
        campaign.files.import_json(json.dumps(export).encode())
    assert campaign.files.export_json() == before


def test_an_import_that_fails_half_way_puts_the_files_back(campaign):
    campaign.library.add("a.txt", "mine\nall mine")
    export = json.loads(campaign.files.export_json()) | {
        "files": {"tables/a.txt": "eA==", "tables/a.txt/b.txt": "eA=="}
    }
    with pytest.raises(GmkitError, match="Nothing was changed"):
        campaign.files.import_json(json.dumps(export).encode())
    assert campaign.library.text("a.txt") == "mine\nall mine"


def test_a_dandanon_character_who_leaves_the_party_is_kept(campaign):
    [character] = campaign.party.add(dandanon.npc())
    campaign.party.remove(character)
    assert campaign.people.kept == [character]


def test_a_record_with_a_field_from_a_newer_gmkit_is_not_called_damaged(campaign, fight):
    campaign.store.query("UPDATE records SET data = json_set(data, '$.mood', 'glum') WHERE kind = 'person'")
    with pytest.raises(GmkitError, match=r"newer gmkit.*mood"):
        fight["Fisher 1"]


def test_a_folder_that_is_replaced_by_a_copy_is_followed(campaign, fight, tmp_path):
    shutil.copytree(campaign.folder, tmp_path / "copy")
    fight.damage("Fisher 1", 5)
    shutil.rmtree(campaign.folder)
    (tmp_path / "copy").rename(campaign.folder)
    fight.damage("Fisher 1", 1)
    assert Campaign(campaign.folder).encounter("Ambush")["Fisher 1"].hp == 11 - 1
    assert "was replaced" in campaign.warnings[0]


def test_a_folder_that_is_renamed_refuses_taps_until_it_is_back(campaign, fight, tmp_path, monkeypatch):
    monkeypatch.setenv("GMKIT_SERVING", str(campaign.folder))
    campaign.folder.rename(tmp_path / "renamed")
    for attempt in (lambda: fight.damage("Fisher 1", 5), lambda: Campaign(campaign.folder), campaign.files.back_up):
        with pytest.raises(GmkitError, match="no longer at"):
            attempt()
    assert not campaign.folder.exists()
    (tmp_path / "renamed").rename(campaign.folder)
    fight.damage("Fisher 1", 1)
    assert Campaign(campaign.folder).encounter("Ambush")["Fisher 1"].hp == 11 - 1


def test_a_save_is_flushed_through_the_drives_cache(campaign):
    assert campaign.store.query("SELECT * FROM pragma_fullfsync, pragma_synchronous") == [(1, 2)]
