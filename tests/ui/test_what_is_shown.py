"""A draft changes only where the GM changes it, and an action uses the fields on show: all of them and no others."""

import pytest
from browserless import as_drawn, change, enter, field_called, page, tap, words
from stage import wait_for

from gmkit import dandanon, hominid

SEVEN = {"STR": 11, "CON": 12, "SIZ": 13, "INT": 14, "POW": 15, "DEX": 16, "CHA": 9}
BEAR = """CAVE BEAR
STR 4D6+12 CON 3D6+6 SIZ 4D6+12 INT 1D6 POW 3D6 DEX 3D6
Typical HP: 22 Armour: 3 point fur
Claw attack 50% 3D6 damage
"""


def test_the_party_gets_the_sheet_that_was_read_before_it_was_named(campaign, screen):
    screen.tap("open_tab", tab="characters")
    tap(screen, "Make one in a tap")
    read = screen.desk.tool("characters").value
    change(screen, "Name", "Ug")
    tap(screen, "Add to the party")
    [saved] = campaign.party.members
    assert (saved.name, saved.skills, saved.characteristics) == ("Ug", read.skills, read.characteristics)
    assert [item.label for item in saved.gear] == [item.label for item in read.gear]


def test_typing_one_2d4_moves_only_its_skill(screen):
    screen.tap("open_tab", tab="characters")
    tap(screen, "Make one in a tap")
    tool = screen.desk.tool("characters")
    skill, before = next(iter(tool.experience)), tool.value.skills
    change(screen, f"{skill} 2D4", "2")
    lowest = tool.value.skills[skill]
    change(screen, f"{skill} 2D4", "8")
    assert tool.value.skills == before | {skill: lowest + 30}


@pytest.mark.parametrize("typed", [SEVEN, {"STR": 18}])
def test_one_tap_fills_only_what_is_empty(campaign, screen, typed):
    screen.tap("open_tab", tab="characters")
    tap(screen, "Make one in a tap", {name: str(score) for name, score in typed.items()})
    tap(screen, "Add to the party")
    assert campaign.party.members[0].characteristics.items() >= typed.items()


def test_naming_a_dandanon_character_keeps_their_class_and_money(campaign, screen):
    screen.tap("open_tab", tab="dandanon-characters")
    tap(screen, "Allocate for me")
    read = screen.desk.tool("dandanon-characters").value
    tap(screen, "Save the character", {"Name": "Odo"})
    assert (campaign.people["Odo"].social_class, campaign.people["Odo"].stats) == (read.social_class, read.stats)


def half_elves(screen, tab):
    screen.tap("open_tab", tab=tab)
    change(screen, "Race", "Half-elf")


def test_a_dandanon_character_in_a_tap_has_the_name_strain_and_upbringing_above_it(campaign, screen):
    half_elves(screen, "dandanon-characters")
    strain = field_called(screen, "Elf strain").select("option")[-1]["value"]
    tap(screen, "A non-player character in a tap", {"Name": "Odo", "Elf strain": strain, "Upbringing": "human"})
    assert strain in str(campaign.people["Odo"].model_dump(include={"race", "strain"}))
    assert "human" in campaign.people["Odo"].social_class.table.lower()


def test_a_village_has_the_chosen_upbringing(screen):
    half_elves(screen, "social-class")
    classes = {}
    for upbringing in ("human", "elven"):
        change(screen, "Upbringing", upbringing)
        tap(screen, "Roll a village", {"People": "300"})
        classes[upbringing] = set(screen.desk.tool("social-class").frame()[1]["class"])
    assert "Rural Plebeian" in classes["human"] - classes["elven"]


def test_another_upbringing_drops_the_bonuses_of_the_old_class(screen):
    half_elves(screen, "dandanon-characters")
    tap(screen, "Allocate for me")
    assert not change(screen, "Class counts as", "Rich Merchant").error
    change(screen, "Upbringing", "elven")
    assert as_drawn(field_called(screen, "Class counts as")) == ""


def test_a_saved_characters_class_and_money_can_be_edited(campaign, screen):
    campaign.people.save_dandanon(dandanon.character(name="Odo", class_roll=1, seed=1))
    screen.tap("open_person", who="Odo")
    tap(screen, "Save changes", {"Class": "Rich Merchant", "Money": "82 Gp"})
    assert (campaign.people["Odo"].social_class.name, campaign.people["Odo"].social_class.money) == (
        "Rich Merchant",
        82,
    )


def aim_a_throw(screen):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Start the fight")
    tap(screen, "Attack Slaver 1")


def test_a_distance_with_its_unit_makes_a_throw(screen, fight):
    aim_a_throw(screen)
    assert not tap(screen, "Roll it all", {"Throw (m)": "18 metres"}).error
    assert any(item.thrown for item in fight.fighter("Fisher 1").gear)


def test_a_refused_field_stops_the_action_and_is_marked(campaign, screen, fight):
    aim_a_throw(screen)
    before = campaign.store.revision
    assert tap(screen, "Roll it all", {"Throw (m)": "far"}).text.startswith("Throw (m) must be")
    assert (campaign.store.revision, screen.reply["refused"]) == (before, ["distance"])


def test_a_quick_combatant_takes_side_and_hidden_from_its_own_card(screen, fight):
    screen.tap("open_tab", tab="encounter")
    change(screen, "Side", "party")
    change(screen, "Hidden", True)
    tap(screen, "Add quickly", {"Name": "Wolf", "HP": "9"})
    tap(screen, "Add quickly", {"Name": "Dog", "HP": "9", "Their side": "party", "Unseen by the players": True})
    assert (fight.state["Wolf"].side, fight.state["Wolf"].hidden) == ("foes", False)
    assert (fight.state["Dog"].side, fight.state["Dog"].hidden) == ("party", True)


@pytest.mark.parametrize(("modifier", "hp"), [("0", 3), ("+20", 4)])
def test_healing_uses_the_camps_modifier(campaign, screen, party, modifier, hp):
    campaign.people.edit("Ash", skills={"Healing": 40})
    campaign.people.edit("Birch", hp=3)
    screen.tap("open_person", who="Ash")
    tap(screen, "Camp")
    change(screen, "Modifier", modifier)
    tap(screen, "Tend the wound", {"d100": "55"})
    assert party["Birch"].hp == hp


def test_the_pasted_block_in_preview_is_the_one_sent_to_the_fight(campaign, screen):
    screen.tap("open_tab", tab="beasts")
    tap(screen, "Mammoth")
    tap(screen, "Preview", {"A block from Hominid or a related game": BEAR})
    tap(screen, "Send to the fight")
    [sent] = campaign.encounters["Fight 1"].people.values()
    assert (sent.name.lower(), sent.hp) == ("cave bear", 22)


def test_a_ceremony_that_is_no_longer_on_show_does_not_block_the_odds(screen):
    screen.tap("open_tab", tab="odds")
    assert not change(screen, "Ceremony for", "Wood spear").error
    change(screen, "The party’s side", "1 mammoth")
    assert "Wood spear" not in field_called(screen, "Ceremony for").text
    assert wait_for(lambda: screen.desk.tool("odds").value)


def test_or_until_is_used_up_by_the_condition_that_it_ends(screen, fight):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Start the fight")
    tap(screen, "Slaver 1")
    tap(screen, "Set the condition", {"Condition": "dazed", "Or until": f"start {fight.state['Fisher 2'].id}"})
    assert "until" in screen.reply["used"]
    tap(screen, "Set the condition", {"Condition": "bound"})
    tap(screen, "Next turn")
    assert [each.name for each in fight.state["Slaver 1"].conditions] == ["bound"]


def test_enter_at_the_defence_is_the_highlighted_button(screen, fight):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Attack Slaver 1")
    enter(screen, "attack_roll", "20")
    form = field_called(screen, "Defence d100").find_parent("form")
    assert len(form.select(".main")) == 1 and form.select("[type=submit]") == form.select(".main")


def test_a_name_typed_in_a_picker_counts_without_enter(campaign, screen, party):
    screen.tap("open_person", who="Ash")
    tap(screen, "Camp")
    change(screen, "Who does the work", "Ced")
    tap(screen, "Set a trap", {"d100": "1"})
    assert [trap.builder for trap in campaign.world.traps] == ["Cedar"]


def test_the_grids_call_shows_and_uses_the_modifier(screen, party):
    tap(screen, "See")
    change(screen, "Modifier", "-20")
    assert "Ash 40%" in words(screen)
    tap(screen, "Use the dice", {"Ash’s d100": "41", "Birch’s d100": "40"})
    assert ("See" in party["Ash"].ticks, "See" in party["Birch"].ticks) == (False, True)


@pytest.mark.parametrize(("first", "second", "ticked"), [("15", "91", False), ("91", "15", True)])
def test_a_die_typed_again_corrects_the_roll_and_its_tick(screen, party, first, second, ticked):
    tap(screen, "See")
    tap(screen, "Use the dice", {"Ash’s d100": first})
    tap(screen, "Use the dice", {"Ash’s d100": second})
    [result] = page(screen).select(".call p")
    assert second in result.text and first not in result.text
    assert ("See" in party["Ash"].ticks) == ticked


def test_a_correction_leaves_a_tick_that_was_earned_earlier(campaign, screen, party):
    party.made_it("See", "Ash")
    tap(screen, "See")
    tap(screen, "Use the dice", {"Ash’s d100": "15"})
    tap(screen, "Use the dice", {"Ash’s d100": "91"})
    assert "See" in party["Ash"].ticks


def test_a_dandanon_attacker_is_offered_a_field_for_the_damage(campaign, screen):
    campaign.party.add(dandanon.character(name="Odo", seed=1).but(hp=9, max_hp=9))
    fight = campaign.encounter("Duel")
    fight.add_party()
    fight.add_quick("Wolf", 10, 1, "foes")
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Attack Wolf")
    tap(screen, "Deal the damage", {"Damage, after armour": "4"})
    assert fight.fighter("Wolf").hp == 6


def test_a_member_without_hp_is_refused_with_a_way_to_their_sheet(campaign, screen):
    campaign.party.add(dandanon.character(name="Odo", seed=1))
    fight = campaign.encounter("Duel")
    screen.tap("open_tab", tab="encounter")
    refusal = tap(screen, "+ The party")
    assert refusal.error and "Odo" in refusal.text
    tap(screen, "Open their sheet")
    tap(screen, "Set their HP", {"Their HP": "9"})
    tap(screen, "+ The party")
    assert fight.fighter("Odo").hp == 9


def test_a_slip_of_the_finger_in_the_finder_opens_the_one_who_was_meant(campaign, screen):
    campaign.party.add(hominid.edit(hominid.beast("fisher"), name="Mossa"))
    before = campaign.store.revision
    enter(screen, "text", "Mosa")
    assert (page(screen).aside.h2.text.split()[0], campaign.store.revision) == ("Mossa", before)


def test_a_skill_that_was_added_goes_when_it_is_emptied(screen, party):
    screen.tap("open_person", who="Ash")
    before = party["Ash"].skills
    tap(screen, "Save changes", {"Another skill": "Hides", "Its score": "30"})
    assert party["Ash"].skills == before | {"Hides": 30}
    tap(screen, "Save changes", {"Hides": ""})
    assert party["Ash"].skills == before
