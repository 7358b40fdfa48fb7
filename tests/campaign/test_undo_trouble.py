"""Where a step of undo ends, and what happens when one cannot be taken."""

import time
from types import SimpleNamespace

import pytest

from gmkit import GmkitError
from gmkit.campaign import history
from gmkit.campaign.disk import visible_files


def test_undo_and_redo_say_which_of_them_has_nothing_to_do(campaign):
    for word, step in [("undo", campaign.undo), ("redo", campaign.redo)]:
        with pytest.raises(GmkitError, match=f"nothing to {word}"):
            step()


def test_redo_refuses_to_lose_a_change_made_outside_unless_the_file_is_kept(campaign):
    campaign.pages.write("Ford", "Mist")
    campaign.undo()
    (campaign.folder / "pages" / "Ford.md").write_text("Mine")
    with pytest.raises(GmkitError, match="Cannot redo “Write Ford”"):
        campaign.redo()
    campaign.redo(keep_files=True)
    assert campaign.pages["Ford"].text == "Mine"


def test_a_step_whose_copy_of_a_file_is_lost_can_be_stepped_past(campaign):
    campaign.pages.write("Ford", "Mist")
    campaign.pages.write("Ford", "Rain")
    for copy in visible_files(campaign.backups.shelf.folder):
        copy.unlink()
    with pytest.raises(GmkitError, match=r"Cannot undo .* missing or damaged"):
        campaign.undo()
    assert (campaign.undo(keep_files=True), campaign.pages["Ford"].text) == ("Write Ford", "Rain")


def test_a_garbled_step_of_undo_is_called_damage(campaign):
    campaign.journey.set_food(1)
    campaign.journey.set_food(2)
    campaign.store.query("UPDATE deltas SET delta = x'01'")
    with pytest.raises(GmkitError, match="a step of undo cannot be read"):
        campaign.undo()
    assert campaign.world.food == 2


def test_a_step_that_can_no_longer_be_redone_takes_no_room(campaign):
    campaign.pages.write("Ford", "Mist")
    campaign.undo()
    campaign.journey.set_food(1)
    assert campaign.store.query("SELECT * FROM swaps") == []


@pytest.mark.parametrize(("pause", "steps"), [(299, 1), (300, 2)])
def test_a_pause_of_five_minutes_in_typing_begins_a_new_step(campaign, monkeypatch, pause, steps):
    began = int(time.time())
    for text, now in [("Mi", began), ("Mist", began + pause)]:
        monkeypatch.setattr(history, "time", SimpleNamespace(time=lambda now=now: now))
        with campaign.action("Type", run="a note"):
            campaign.change_world("", read_aloud=text)
    assert len(campaign.store.history(9)) == steps
