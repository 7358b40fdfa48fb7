"""A campaign's folder: where it is, which of its files count, and what is said when one cannot be used."""

import errno
import os
import sqlite3
import threading
from contextlib import closing

import pytest

from gmkit import Campaign, GmkitError
from gmkit.campaign import database, default_folder, problems_in
from gmkit.campaign.disk import OwnFiles, visible_files
from gmkit.campaign.folder import Folder


def test_the_campaign_is_where_the_variable_says_or_else_in_the_home_folder(tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.setenv("GMKIT_CAMPAIGN", "")
    assert default_folder() == tmp_path / "gmkit-campaign"
    monkeypatch.setenv("GMKIT_CAMPAIGN", "~/games/ice age")
    with closing(Campaign()) as campaign:
        assert campaign.folder == (tmp_path / "games" / "ice age").resolve()


def test_what_editors_leave_about_is_not_seen(campaign):
    pages = campaign.folder / "pages"
    for name in ("A.md", "B~/c.md", ".hidden.md", "~lock.md", ".obsidian/d.md", "~old/e.md"):
        (pages / name).parent.mkdir(exist_ok=True)
        (pages / name).touch()
    assert visible_files(pages) == [pages / "A.md", pages / "B~" / "c.md"]
    assert list(Folder(campaign.store, "pages").signatures) == ["A.md", "B~/c.md"]


@pytest.mark.skipif(os.name != "posix", reason="It needs symbolic links.")
def test_a_linked_folder_is_not_followed_and_a_broken_link_hides_no_other_file(campaign):
    pages = campaign.folder / "pages"
    for name in "abcdef":
        (pages / f"{name}.md").touch()
        (pages / f"{name} loop").symlink_to(pages / f"{name} loop")
    (pages / "again").symlink_to(pages)
    assert list(Folder(campaign.store, "pages").signatures) == [f"{name}.md" for name in "abcdef"]


def test_a_missing_folder_is_empty_and_a_missing_file_is_named(campaign):
    folder = Folder(campaign.store, "maps")
    assert folder.signatures == {}
    with pytest.raises(GmkitError, match=r"Cannot read Ford\.md"):
        folder.read("Ford.md", 100)


def test_opening_a_campaign_puts_back_every_file_of_an_action_that_never_finished(campaign):
    campaign.pages.write("Ford", "Mist")
    killed = OwnFiles(campaign.folder)
    killed.write("pages/Ford.md", b"Rain", "unsaved")
    killed.write("pages/Cave.md", b"Dark", "unsaved")
    with closing(Campaign(campaign.folder)) as again:
        assert {page.name: page.text for page in again.pages} == {"Ford": "Mist"}
    assert killed.unfinished() == []


def test_a_check_reads_a_save_that_has_no_backups_or_pages_and_puts_its_damage_first(tmp_path, monkeypatch):
    monkeypatch.setattr("gmkit.campaign.check.problems", lambda rules: ["One table.", "Another."])
    assert problems_in(tmp_path) == ["One table.", "Another."] and not list(tmp_path.iterdir())
    (tmp_path / "campaign.sqlite").write_bytes(b"no database" * 100)
    damage, *others = problems_in(tmp_path)
    assert "is damaged" in damage and others == ["One table.", "Another."]


@pytest.mark.parametrize("statement", ["CREATE TABLE recipes (name)", "PRAGMA user_version = 1"])
def test_another_program_s_database_is_left_alone(tmp_path, statement):
    with closing(sqlite3.connect(tmp_path / "campaign.sqlite")) as db:
        db.execute(statement)
    with pytest.raises(GmkitError, match="not a gmkit campaign"):
        Campaign(tmp_path)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(errno.EIO, "It broke", "Ford.md"), "Cannot use Ford.md: It broke."),
        (OSError(errno.EIO, "It broke"), "Cannot use the save: It broke."),
        (sqlite3.DatabaseError("x" * 300), f"Cannot use the save: {'x' * 200}."),
    ],
)
def test_a_failure_names_its_file_and_its_cause(error, message):
    with pytest.raises(GmkitError) as raised, database.explained("the save"):
        raise error
    assert str(raised.value) == f"{message} Nothing was changed."


def test_a_campaign_can_be_used_from_another_thread(campaign):
    thread = threading.Thread(target=campaign.journey.set_food, args=[7])
    thread.start()
    thread.join()
    assert campaign.world.food == 7
