"""When a backup is made and dropped, and what going back to one brings."""

import errno
import json
import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from gmkit import GmkitError
from gmkit.campaign import backups
from gmkit.campaign.backup import Backup
from gmkit.campaign.disk import Shelf, digest_of

NOON = datetime(2030, 3, 20, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=NOON, seconds=0.0)
    monkeypatch.setattr(backups, "now", lambda: clock.now)
    monkeypatch.setattr(backups, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    return clock


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_a_backup_comes_before_the_first_action_after_15_minutes_with_a_change(campaign, clock):
    campaign.journey.set_food(1)
    campaign.journey.set_food(2)
    clock.now += timedelta(minutes=15, seconds=-1)
    campaign.journey.set_food(3)
    assert len(campaign.files.backups) == 1
    clock.now += timedelta(seconds=1)
    campaign.blank()
    assert [each.made for each in campaign.backups] == [clock.now, NOON]


def test_no_backup_is_due_while_nothing_changes(campaign, clock):
    campaign.journey.set_food(1)
    campaign.files.back_up()
    clock.now += timedelta(days=1)
    assert not campaign.backups.due()


def test_after_a_failure_the_next_try_waits_a_minute(campaign, clock):
    campaign.journey.set_food(1)
    (in_the_way := campaign.folder / "backups").touch()
    campaign.backups.make_if_due()
    in_the_way.unlink()
    clock.seconds = 59.5
    campaign.backups.make_if_due()
    assert campaign.warnings and not campaign.files.backups
    clock.seconds = 60
    campaign.backups.make_if_due()
    assert campaign.files.backups and not campaign.warnings


def test_the_newest_five_are_worth_keeping_and_the_last_of_each_day_for_30_days():
    today = [NOON - timedelta(minutes=minutes) for minutes in range(6)]
    edge = NOON - timedelta(days=30)  # 18 February
    last_daily, last_monthly, older = edge + timedelta(seconds=1), edge, edge - timedelta(days=1)
    kept = backups.worth_keeping([*today, last_daily, last_monthly, older], NOON)
    assert kept == {*today[:5], last_daily, last_monthly}


def test_thinning_spares_a_kept_backup_and_one_whose_files_are_lost(campaign, clock):
    (page := campaign.folder / "pages" / "Ford.md").write_text("Mist")
    lacking = campaign.backups.make("automatic")
    page.write_text("Heavy rain")
    (campaign.backups.shelf.folder / digest_of(b"Mist")).unlink()
    made = []
    for why in ["kept", *["automatic"] * 5]:
        clock.now += timedelta(minutes=1)
        made.append(campaign.backups.make(why))
    page.write_text("Sun")
    clock.now += timedelta(minutes=15)
    campaign.backups.make_if_due()
    assert {lacking, *made} - set(campaign.files.backups) == {made[1]}


def test_a_renamed_backup_and_a_damaged_one_are_listed_but_a_stray_file_is_not(campaign):
    backup = campaign.backups.make("automatic")
    backup.rename(backup.with_name("before the flood.sqlite"))
    for name in ("campaign-20301399-000000-000000.sqlite", "recipes.sqlite"):
        backup.with_name(name).write_bytes(b"no database" * 100)
    assert {each.path.stem: (each.readable, each.sound, each.why) for each in campaign.backups} == {
        "before the flood": (True, True, "kept"),
        "campaign-20301399-000000-000000": (False, False, "kept"),
    }
    with pytest.raises(GmkitError, match="no backup called"):
        campaign.backups.delete("before the flood.sqlites")


def test_the_backup_to_go_back_to_is_the_newest_that_is_sound_and_not_from_the_future(campaign, clock):
    with pytest.raises(GmkitError, match=r"no sound backup in .*backups"):
        backups.newest_sound(campaign.folder)
    made = []
    for hours in (-3, -2, -1, 1):
        clock.now = NOON + timedelta(hours=hours)
        made.append(campaign.files.back_up())
    made[2].write_bytes(b"no database" * 100)
    clock.now = NOON
    assert backups.newest_sound(campaign.folder).path == made[1]


def test_a_backup_needs_the_files_of_its_own_steps_of_undo(campaign):
    campaign.pages.write("Ford", "Mist")
    campaign.pages.write("Ford", "Rain")
    assert Backup.at(campaign.files.back_up()).digests == {digest_of(b"Mist"), digest_of(b"Rain")}


def test_what_nothing_needs_stays_on_the_shelf_for_a_day(tmp_path):
    shelf = Shelf(tmp_path / "shelf")
    young, old, needed = (shelf.put(data) for data in (b"young", b"old", b"needed"))
    for digest, seconds in [(young, 86_400 - 20), (old, 86_400 + 20), (needed, 200_000)]:
        age(shelf.folder / digest, seconds)
    shelf.sweep({needed})
    assert [shelf.has(each) for each in (young, old, needed)] == [True, False, True]


def test_a_file_that_cannot_be_read_stops_no_backup_and_is_named_on_restoring(campaign, monkeypatch):
    def locked(file):
        raise OSError(errno.EACCES, "Permission denied")

    (page := campaign.folder / "pages" / "Ford.md").write_text("Mist")
    with monkeypatch.context() as patch:
        patch.setattr(campaign.store.files, "read", locked)
        backup = campaign.files.back_up()
    assert (campaign.files.restore(backup), page.read_text()) == (["pages/Ford.md"], "Mist")


def spoil_unnoticed(path):
    """As a failing disk does, which leaves the file's size and time as they were."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(4096 * 5)
        file.write(b"\xff" * 4096)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_damage_that_nobody_has_noticed_is_found_before_a_backup(campaign):
    campaign.journey.set_food(1)
    spoil_unnoticed(campaign.store.path)
    with pytest.raises(GmkitError, match="the save is damaged"):
        campaign.files.back_up()


def test_damage_that_nobody_has_noticed_is_gone_after_restoring(campaign):
    campaign.journey.set_food(1)
    backup = campaign.files.back_up()
    spoil_unnoticed(campaign.store.path)
    campaign.files.restore(backup)
    assert (campaign.world.food, campaign.store.damage(afresh=True)) == (1, "")


def test_an_adventure_in_a_backup_of_format_1_is_restored_as_a_page(campaign):
    (old := campaign.folder / "backups" / "old.sqlite").parent.mkdir()
    with closing(sqlite3.connect(old)) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
        [data] = db.execute("SELECT data FROM records WHERE kind = 'adventure'").fetchone()
    campaign.files.restore(old)
    assert campaign.pages.names == [json.loads(data)["adventure"]["name"]]
