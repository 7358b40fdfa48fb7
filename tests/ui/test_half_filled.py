"""What is chosen in a form stays chosen, and a tap lands on nobody else."""

import json

import pytest
from browserless import enter, page, tap

from gmkit import GmkitError, hominid, ui
from gmkit.ui.bookmark import Bookmark


def reloaded(screen):
    again = ui.gm_screen(screen.campaign)
    again.tap("resume", state=json.loads(Bookmark.of(screen.desk).model_dump_json()))
    again.desk.jobs.stop()
    return again


def buttons(screen):
    return [each.text.strip() for each in page(screen).select("button")]


def test_a_victim_who_is_mistyped_is_nobody(campaign, party):
    magic = ui.tool("Magic", campaign=campaign, victim="Birch")
    assert "Poison" in buttons(magic)
    magic.typing = {"victim": "Brich"}
    assert "Poison" not in buttons(magic)


def test_an_activity_stays_as_it_was_set_until_it_opens_from_someone_else(screen, party):
    camp = screen.desk.tool("camp")
    screen.tap("open_person", who=party["Ash"].id)
    tap(screen, "Camp")
    camp.choose({"worker": party["Birch"].id, "modifier": -20})
    tap(screen, "Sheet")
    tap(screen, "Camp")
    assert (camp.value.name, camp.modifier) == ("Birch", -20)
    screen.tap("open_person", who=party["Cedar"].id)
    tap(screen, "Camp")
    assert (camp.value.name, camp.modifier) == ("Cedar", 0)


@pytest.mark.parametrize(
    ("tool", "people", "goods"),
    [
        ("barter", {"buyer": "Ash", "seller": "Birch"}, {"piled": ["a lot"], "adjustments": {"buyer": 2}}),
        ("magic", {"pupil": "Birch"}, {"gifts": ["a lot"]}),
    ],
)
def test_goods_that_are_picked_outlast_a_reload(screen, party, tool, people, goods):
    screen.desk.tool(tool).choose(people)
    screen.desk.tool(tool).choose(goods)
    again = reloaded(screen).desk.tool(tool)
    assert {name: getattr(again, name) for name in people | goods} == people | goods


def test_the_party_does_not_join_its_own_foes(campaign, screen, party):
    fight = campaign.encounter("Ford")
    screen.tap("open_tab", tab="encounter")
    enter(screen, "who", "the party")
    assert [each.side for each in fight.state.combatants] == ["party"] * 3


def test_a_rehearsals_copy_is_not_offered_to_the_party(campaign, screen, fight):
    screen.tap("open_person", who=fight["Fisher 1"].id)
    assert "Join the party" in buttons(screen)
    screen.tap("open_person", who=fight.rehearse()["Fisher 1"].id)
    assert {"Join the party", "Fight as a foe"}.isdisjoint(buttons(screen))


def test_a_refusal_counts_the_faults_that_it_does_not_name():
    wrong = dict.fromkeys(["hp", "max_hp", "age", "locked", "mother"], ())
    with pytest.raises(GmkitError, match=r"And 2 more\.$"):
        hominid.beast("fisher", 1).but(**wrong)
