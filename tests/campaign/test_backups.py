"""A good backup always survives."""

import errno
import shutil
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from gmkit import Campaign, GmkitError
from gmkit.campaign import backups, database


class Clock:
    now = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(backups, "now", lambda: clock.now)
    return clock


@pytest.fixture
def play(campaign, clock):
    """Some actions, each a while after the last, so that each is preceded by a backup."""
    campaign.journey.set_food(1)

    def play(times, **pause):
        for _ in range(times):
            clock.now += timedelta(**pause or {"minutes": 16})
            campaign.journey.set_food(campaign.world.food + 1)

    return play


def spoil_a_page(path, page=5):
    """By default the page of an index, which most reads never touch."""
    with path.open("r+b") as file:
        file.seek(4096 * page)
        file.write(b"\xff" * 4096)


def test_a_backup_holds_the_tables_and_pages(campaign):
    campaign.library.add("beasts.csv", "name,hp\nApe,3")
    campaign.library.add("Omens.txt", "crow\nowl")
    (campaign.folder / "pages").mkdir(exist_ok=True)
    (page := campaign.folder / "pages" / "Ford.md").write_text("Mist")
    backup = campaign.files.back_up()
    (campaign.folder / "tables" / "beasts.csv").unlink()
    campaign.library.edit("Omens.txt", "bat\nmoth")
    campaign.library.add("Later.txt", "one\ntwo")
    page.write_text("Rain")
    campaign.files.restore(backup)
    assert list(campaign.library.files) == ["Omens.txt", "beasts.csv"]
    assert (campaign.library.text("Omens.txt"), page.read_text()) == ("crow\nowl", "Mist")
    campaign.undo()
    assert (list(campaign.library.files), page.read_text()) == (["Later.txt", "Omens.txt"], "Rain")


def test_an_unchanged_picture_is_stored_once(campaign, play):
    (campaign.folder / "pages").mkdir(exist_ok=True)
    (campaign.folder / "pages" / "cave.png").write_bytes(bytes(3_000_000))
    play(4)
    stored = sum(path.stat().st_size for path in (campaign.folder / "backups").rglob("*"))
    assert len(campaign.files.backups) == 4 and 3_000_000 < stored < 3_500_000


def test_automatic_backups_thin_to_the_last_few_then_daily_then_monthly(campaign, play):
    play(20, days=5)  # from 6 January to 11 April
    play(8)
    days = [f"{each.made:%d %b}" for each in campaign.backups]
    within_a_month = ["06 Apr", "01 Apr", "27 Mar", "22 Mar", "17 Mar"]
    assert days == ["11 Apr"] * 5 + within_a_month + ["12 Mar", "25 Feb", "31 Jan"]


def test_those_that_the_gm_asked_for_or_renamed_stay_until_deleted(campaign, play, clock):
    play(1)
    renamed = campaign.files.backups[0].rename(campaign.folder / "backups" / "campaign-before-finale.sqlite")
    (stranger := campaign.folder / "backups" / "campaign-notes.sqlite").write_text("mine")
    asked = []
    for _ in range(7):
        clock.now += timedelta(seconds=1)
        asked.append(campaign.files.back_up())
    play(9)
    assert all(path.exists() for path in [renamed, stranger, *asked])
    assert sum(each.why == "automatic" for each in campaign.backups) == 5
    campaign.backups.delete(asked[0])
    assert not asked[0].exists()


@pytest.mark.parametrize("name", ["campaign-20990101-000000-000000.sqlite", "campaign-before-finale.sqlite"])
def test_an_odd_backup_neither_stops_backups_nor_brings_one_with_each_action(campaign, play, name):
    play(1)
    campaign.files.backups[0].rename(campaign.folder / "backups" / name)
    play(1)
    play(5, seconds=1)
    assert len(campaign.files.backups) == 2


def test_restoring_changes_no_backup_and_drops_none(campaign, play, clock):
    play(5)
    campaign.journey.rest(3)
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in campaign.files.backups}
    clock.now += timedelta(hours=1)
    campaign.files.restore(campaign.files.backups[-1])
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in campaign.files.backups} == before
    assert campaign.world.food == 1
    oldest = list(campaign.backups)[-1]
    assert (f"{oldest.made:%H:%M}", oldest.date) == ("12:16", "Day 1 of spring, year 1")


@pytest.mark.parametrize("page", [0, 1, 5])
def test_damage_to_an_open_save_is_told_at_once_and_never_reaches_the_backups(campaign, play, page):
    play(2)
    good = campaign.files.backups
    spoil_a_page(campaign.folder / database.FILE, page)
    assert "damaged" in campaign.warnings[0]
    with pytest.raises(GmkitError, match="damaged"):
        campaign.files.back_up()
    assert campaign.files.backups == good
    campaign.files.restore(good[0])
    assert campaign.warnings == [] and Campaign(campaign.folder).world.food == 2
    assert len(list((campaign.folder / "backups").glob("damaged-*/campaign.sqlite"))) == 1


def test_damaged_backups_do_not_push_out_a_good_one(campaign, play):
    play(1)
    [good] = campaign.files.backups
    for _ in range(6):
        play(1)
        spoil_a_page(campaign.files.backups[0])
    play(1)
    assert good.exists()
    with pytest.raises(GmkitError, match="backup is damaged"):
        campaign.files.restore(campaign.files.backups[1])


def test_with_no_room_for_a_backup_the_action_is_saved_with_a_warning(campaign, play, monkeypatch):
    def full(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(database, "copy", full)
    play(2)
    assert campaign.world.food == 3 and "No space left" in campaign.warnings[0]
    assert list((campaign.folder / "backups").iterdir()) == []


def test_a_locked_old_backup_refuses_no_tap(campaign, play, monkeypatch):
    play(5)
    really_unlink = Path.unlink

    def locked(path, **options):
        if path.suffix == ".sqlite":
            raise PermissionError(errno.EACCES, "It is in use")
        really_unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", locked)
    play(2)
    assert (campaign.world.food, campaign.warnings) == (8, [])


def test_a_backup_inside_an_action_holds_what_was_saved_before_it(campaign):
    campaign.journey.set_food(1)
    with campaign.action("Feast"):
        campaign.journey.set_food(2)
        backup = campaign.files.back_up()
    campaign.files.restore(backup)
    assert campaign.world.food == 1


def test_a_backup_that_is_copied_into_place_opens_and_brings_its_tables_back(campaign, clock):
    campaign.library.add("Omens.txt", "crow\nowl")
    backup = campaign.files.back_up()
    campaign.library.delete("Omens.txt")
    campaign.close()
    shutil.copy(backup, campaign.folder / database.FILE)
    again = Campaign(campaign.folder)
    again.files.restore(backup)
    clock.now += timedelta(seconds=1)
    assert again.library.text("Omens.txt") == "crow\nowl" and again.files.back_up().exists()


def test_the_shelf_drops_only_what_nothing_needs(campaign, play, monkeypatch):
    monkeypatch.setattr("gmkit.campaign.disk.DAY", -1)
    campaign.library.add("Undo needs.txt", "first")
    campaign.library.edit("Undo needs.txt", "second")
    (outside := campaign.folder / "tables" / "Outside.txt").write_text("forgotten")
    play(1)
    outside.write_text("remembered")
    (campaign.backups.shelf.folder / "mine.txt").write_text("mine")
    play(7)
    shelved = {path.read_text() for path in campaign.backups.shelf.folder.iterdir() if path.is_file()}
    assert shelved == {"first", "second", "remembered", "mine"}


def test_a_record_that_cannot_be_read_never_reaches_the_backups(campaign, play):
    campaign.encounter("Ford")
    play(1)
    good = campaign.files.backups
    campaign.store.query("UPDATE records SET data = replace(data, 'name', 'nbme') WHERE kind = 'fight'")
    play(1)
    assert campaign.files.backups == good and "cannot be read" in campaign.warnings[0]


def test_a_damaged_copy_of_a_table_is_named_on_restoring_and_mended_by_the_next_backup(campaign, clock):
    campaign.library.add("Omens.txt", "crow")
    backup = campaign.files.back_up()
    [copy] = [path for path in campaign.backups.shelf.folder.iterdir() if path.is_file()]
    copy.write_text("junk!")
    (table := campaign.folder / "tables" / "Omens.txt").write_text("owl")
    assert (campaign.files.restore(backup), table.read_text()) == (["tables/Omens.txt"], "owl")
    table.write_text("crow")
    clock.now += timedelta(seconds=1)
    campaign.files.back_up()
    assert copy.read_text() == "crow"


def test_a_table_edited_outside_makes_a_backup_due(campaign, clock):
    campaign.files.back_up()
    clock.now += timedelta(hours=1)
    assert not campaign.backups.due()
    (campaign.folder / "tables" / "Omens.txt").write_text("crow")
    assert campaign.backups.due()


def test_an_older_save_that_is_copied_over_the_open_one_is_followed(campaign, fight):
    backup = campaign.files.back_up()
    fight.add("40 apes")
    shutil.copyfile(backup, campaign.folder / database.FILE)
    assert len(fight.order) == 4
    fight.damage("Fisher 1", 1)
    assert "was replaced" in campaign.warnings[0]
    again = Campaign(campaign.folder).encounter("Ambush")
    assert (len(again.order), again["Fisher 1"].hp) == (4, 10)


def test_while_a_screen_looks_after_the_backups_no_action_waits_for_one(campaign, play, clock, monkeypatch):
    seconds, waiting = [1000.0], []
    monkeypatch.setattr(backups, "time", SimpleNamespace(monotonic=lambda: seconds[0]))
    monkeypatch.setattr(threading.Thread, "start", lambda thread: waiting.append(thread))

    def after(pause):
        seconds[0] += pause
        clock.now += timedelta(days=7)
        campaign.journey.set_food(campaign.world.food + 1)
        return len(list(campaign.backups))

    campaign.backups.make_in_the_background()
    assert after(10) == 0
    campaign.backups.make_in_the_background()
    [thread] = waiting
    thread.run()
    assert after(10) == 1
    assert after(0.5) == 2  # the screen has been closed
