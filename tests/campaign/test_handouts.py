"""What is sent to the players, and taken back."""

import pytest
from PIL import Image


@pytest.fixture
def handouts(campaign):
    for name in ("cave", "lake"):
        Image.new("RGB", (2, 2)).save(campaign.folder / "pages" / f"{name}.png")
    return campaign.handouts


def given(handouts):
    return [each.picture or each.text for each in handouts.given]


def test_handouts_are_newest_first_and_one_picture_does_not_take_back_another(campaign, handouts):
    handouts.show_recap("So far", "an evening")
    campaign.show("cave.png")
    campaign.show("lake.png")
    assert given(handouts) == ["lake.png", "cave.png", "So far"]
    assert campaign.undo() == "Show a picture to the players"


def test_clearing_the_picture_takes_back_only_the_one_on_show(campaign, handouts):
    handouts.show_recap("So far", "an evening")
    campaign.show("")
    campaign.show("cave.png")
    campaign.show("lake.png")
    campaign.show("")
    assert given(handouts) == ["cave.png", "So far"]
    assert campaign.undo() == "Take the picture back"


def test_new_text_leaves_what_was_read_before_and_clearing_takes_back_only_the_last(campaign, handouts):
    campaign.show("cave.png")
    campaign.read_aloud("")
    campaign.read_aloud("Mist.")
    campaign.read_aloud("A slip.")
    campaign.read_aloud("")
    lines = campaign.journal.folded(next(campaign.journal.evenings()), 10)
    assert [line.public for line in lines if line.public] == ["Mist."]
    assert given(handouts) == ["cave.png"]
    assert [campaign.undo(), campaign.undo()] == ["Clear the players' text", "Show text to the players"]


def test_a_handout_that_is_taken_back_leaves_the_screen_and_the_rest_stays_on_it(campaign, handouts):
    handouts.show_recap("So far", "an evening")
    campaign.show("cave.png")
    picture, recap = handouts.given
    handouts.take_back(recap)
    assert (campaign.world.read_aloud, campaign.world.picture) == ("", "cave.png")
    campaign.undo()
    handouts.take_back(picture.id)
    assert (campaign.world.read_aloud, campaign.world.picture) == ("So far", "")


def test_blanking_the_screen_and_showing_it_are_named_in_undo(campaign):
    campaign.blank()
    assert campaign.world.blank
    campaign.blank(False)
    assert [campaign.undo(), campaign.undo()] == ["Show the players' screen", "Blank the players' screen"]
