"""What is chosen in a form stays chosen, and a tap lands on nobody else."""

import json

import pytest
from browserless import button_called, enter, page, tap, use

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


def test_a_swap_on_credit_is_refused_if_its_button_names_another_debt(campaign, party):
    barter = ui.tool("Barter", campaign=campaign, buyer="Ash", seller="Birch")
    barter.adjustments = {"seller": 1}
    button = button_called(barter, "Swap, and Ash owes 1")
    barter.adjustments = {"seller": 1, "buyer": 2}
    use(barter, button)
    assert "has just changed" in barter.desk.notice.text and campaign.debts.open == []


def test_a_die_that_was_typed_and_left_does_not_outlast_a_fresh_start(screen, party):
    keys = []
    for name in ("Ash", "Birch", "Ash", "Ash"):
        screen.tap("open_person", who=party[name].id)
        tap(screen, "Magic")
        keys.append(page(screen).find(attrs={"data-tool": "magic"})["data-key"])
    assert keys[0] != keys[2] == keys[3]


def test_adding_a_file_leaves_a_pasted_table_in_its_box(campaign, screen):
    new = screen.desk.tool("new-table")
    new.text = "1 smoke\n2 rot"
    new.tap("preview", filename="Omens.txt", data=b"1 crow\n2 owl")
    new.tap("add")
    assert new.text == "1 smoke\n2 rot" and "Omens" in campaign.rules.tables.names
