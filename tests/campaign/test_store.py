"""The store under a campaign: its ids, revisions and transactions, and its eye on the file."""

import json
import os
import shutil
import time
from contextlib import closing

import pytest

from gmkit import GmkitError
from gmkit.campaign.records import World, time_of
from gmkit.campaign.store import Store, new_id


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "campaign.sqlite")) as store:
        yield store


def feed(store, meals):
    with store.action("Feed"):
        store.put(World(food=meals))


def test_ids_start_with_the_time_and_sort_as_they_were_given(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_700_000_000_250_000_000)
    ids = [new_id() for _ in range(20)]
    assert ids == sorted(set(ids))
    assert {(len(id), time_of(id).timestamp()) for id in ids} == {(21, 1_700_000_000.25)}


def test_a_record_is_saved_without_its_defaults(store):
    feed(store, 3)
    [(saved,)] = store.query("SELECT data FROM records")
    assert json.loads(saved) == {"food": 3}


def test_a_record_is_the_same_object_until_it_changes(store):
    feed(store, 3)
    assert store.get(World, "world") is store.get(World, "world")


def test_only_a_change_gives_a_new_revision(store):
    revisions = []
    for meals in (3, 4):
        feed(store, meals)
        revisions.append(store.revision)
    with store.action("Nothing"):
        pass
    assert revisions[0] != revisions[1] == store.revision


def test_the_stamp_changes_when_a_change_is_rolled_back_and_not_when_a_read_fails(store):
    with pytest.raises(KeyError), store.action("Fail"):
        store.put(World(food=3))
        inside = store.stamp
        raise KeyError
    after = store.stamp
    with pytest.raises(KeyError), store.transaction():
        raise KeyError
    assert inside != after == store.stamp


def test_a_moment_lasts_for_one_transaction_with_any_inside_it(store):
    with store.transaction():
        first = store.moment
        with store.transaction():
            assert store.moment == first
    with store.transaction():
        assert store.moment not in (first, None)
    assert store.moment is None


@pytest.mark.parametrize("word", ["undo", "redo"])
def test_no_step_is_taken_inside_an_action(store, word):
    with store.action("Feed"), pytest.raises(GmkitError, match=f"Cannot {word} in the middle"):
        store.step(redo=word == "redo", expect=None, keep_files=False)


def test_reading_everything_finds_a_record_that_is_spoilt(store):
    with store.action("Spoil"):
        store.write("debt", "1", "{}")
    with pytest.raises(GmkitError, match="is damaged"):
        store.read_everything()


def test_a_save_that_is_moved_away_cannot_be_read_until_it_is_back(store):
    feed(store, 3)
    moved = store.path.rename(store.path.with_name("elsewhere"))
    with pytest.raises(GmkitError, match="no longer at"):
        store.get(World, "world")
    with pytest.raises(GmkitError, match="no longer at"), store.transaction():
        pass
    moved.rename(store.path)
    assert (store.get(World, "world").food, store.reopened) == (3, 0)


def test_an_empty_file_in_the_saves_place_is_not_made_a_new_campaign(store):
    feed(store, 3)
    store.path.unlink()
    store.path.touch()
    assert store.damage() == "it is empty"


def test_a_save_that_goes_while_it_is_closed_is_not_made_anew(store):
    with pytest.raises(GmkitError), store.let_go():
        store.path.unlink()
    assert not store.path.exists()


def test_neither_another_programs_change_nor_a_touch_is_taken_for_a_new_file(store):
    with closing(Store(store.path)) as other:
        feed(other, 3)
        assert store.damage() == ""
    os.utime(store.path, (1, 1))
    assert (store.damage(), store.reopened, store.get(World, "world").food) == ("", 0, 3)


def test_an_older_copy_that_is_written_over_the_save_is_followed(store, tmp_path):
    feed(store, 3)
    shutil.copy(store.path, tmp_path / "copy")
    feed(store, 4)
    store.query("PRAGMA wal_checkpoint(TRUNCATE)")
    store.damage()
    shutil.copyfile(tmp_path / "copy", store.path)
    assert (store.damage(), store.reopened, store.get(World, "world").food) == ("", 1, 3)


def test_pauses_in_typing_leave_no_copies_of_the_page_behind(store):
    for text in (b"A", b"A he", b"A heron"):
        with store.action("Write", run="page"):
            store.write_file("pages/Lake.md", text)
    assert b"A he" not in [path.read_bytes() for path in store.files.shelf.folder.iterdir() if path.is_file()]
