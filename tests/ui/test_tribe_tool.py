"""The Tribe tool's buttons, by what they save."""

import pytest
from by_hand import opened

from gmkit import GmkitError, hominid
from gmkit.hominid.attitudes import PARTY


@pytest.fixture(scope="module")
def tribe():
    return hominid.tribe(seed=1)


@pytest.fixture
def tool(campaign, tribe):
    campaign.tribes.add(tribe, kept=False)
    return opened(campaign, "tribe")


def test_there_is_nothing_to_keep_before_a_tribe_is_rolled_as_chosen(campaign):
    tool = opened(campaign, "tribe")
    with pytest.raises(GmkitError, match="Roll one first"):
        tool.tap("keep")
    tool.tap("roll", species="Giant", region="Lake", seed=1)
    assert (tool.value.species, tool.value.region, tool.saved.kept) == ("Giant", "Lake", False)
    tool.tap("keep")
    assert tool.saved.kept


def test_a_tribe_is_edited_and_deleted(tool):
    tool.tap("edit", id=tool.saved.id, words={"name": "Herons"})
    assert tool.value.name == "Herons"
    tool.tap("delete", id=tool.saved.id)
    assert tool.value is None


def test_those_who_are_ticked_or_all_the_adults_go_to_the_fight(tool):
    first, *_ = adults = [each.id for each in tool.value.adults]
    with pytest.raises(GmkitError, match="Tick the members"):
        tool.tap("send_picked", side="foes", picked=[])
    tool.tap("send_picked", side="foes", picked=[first])
    assert list(tool.desk.fight.people) == [first]
    tool.desk.fight.delete()
    tool.tap("send_adults", id=tool.saved.id, side="foes")
    assert set(tool.desk.fight.people) == set(adults)


def test_the_tree_is_drawn_only_on_its_tab_and_at_first_without_the_dead(tool):
    assert tool.view()["tree"] is None
    tool.showing = "tree"
    assert not tool.view()["tree"].whole


@pytest.mark.parametrize(("typed", "years"), [({}, 20), ({"years": ""}, 20), ({"years": 1}, 1), ({"years": 200}, 200)])
def test_a_past_is_twenty_years_unless_it_is_typed(campaign, tool, monkeypatch, typed, years):
    asked = []
    monkeypatch.setattr(hominid, "give_past", lambda tribe, length, *seed, **options: asked.append(length) or tribe)
    tool.tap("give_past", id=tool.saved.id, **typed)
    assert (asked, tool.showing) == ([years], "chronicle")
    with pytest.raises(GmkitError, match="Years must be from 1 to 200"):
        tool.tap("give_past", id=tool.saved.id, years=0)


def test_an_attitude_is_typed_and_a_tie_is_rolled_again_and_removed(tool):
    relations, id = tool.desk.tool("relations"), tool.saved.id
    relations.tap("set_attitude", id=id, toward=PARTY, words="wary")
    assert relations.view()["attitudes"] == {PARTY: "wary"}
    ties = tool.value.ties
    relations.tap("roll_tie", id=id)
    relations.tap("roll_tie", id=id, tie=tool.value.ties[-1].model_dump())
    relations.tap("remove_tie", id=id, tie=tool.value.ties[-1].model_dump())
    assert tool.value.ties == ties
