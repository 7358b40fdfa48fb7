"""What a player sees of their own character."""

import pytest

from gmkit import dandanon, hominid
from gmkit.campaign.players import players_view
from gmkit.campaign.sheets import sheet_of
from gmkit.render import players_parts


@pytest.fixture
def ash(campaign):
    [ash] = campaign.party.add(hominid.beast("fisher", typical=True).but(name="Ash"))
    campaign.people.edit(ash, skills={"Listen": 40})
    return ash


def listening(sheet):
    return next(each for each in sheet.skills if each.name == "Listen")


def test_a_sheet_follows_wounds_ticks_and_debts(campaign, ash):
    campaign.people.edit(ash, hp=3)
    campaign.party.roll("Listen", rolls={"Ash": 1})
    campaign.debts.add(ash, campaign.people.stranger("Ug", seed=1), "two skins")
    sheet = sheet_of(campaign, ash.id)
    assert (sheet.hp, sheet.max_hp, listening(sheet)) == (3, 11, ("Listen", "40%", True))
    assert "two skins" in sheet.debts[0]


def test_a_secret_condition_shows_neither_by_name_nor_in_a_chance(campaign, ash):
    fight = campaign.encounter("Brawl")
    fight.add_party()
    fight.next_turn()
    fight.condition("Ash", "dazed", modifier=-10)
    fight.condition("Ash", "cursed", modifier=-25, secret=True)
    sheet = sheet_of(campaign, ash.id)
    assert listening(sheet).number == "30%" and "dazed" in sheet.conditions[0] and "cursed" not in repr(sheet)


def test_a_sheet_says_whose_turn_it_is(campaign, ash):
    fight = campaign.encounter("Brawl")
    fight.add_party()
    fight.add("2 slavers")
    turns = []
    for _ in range(3):
        fight.next_turn()
        turn = players_parts(players_view(campaign), sheet_of(campaign, ash.id))["turn"]
        turns.append(("Your turn" in turn, "You are next" in turn))
    assert turns == [(True, False), (False, False), (False, True)]


def test_a_dandanon_character_has_a_sheet(campaign):
    [elf] = campaign.party.add(dandanon.character("hill elf", seed=1))
    assert dict(sheet_of(campaign, elf.id).characteristics) == dict(elf.stats)


def test_only_members_have_sheets_and_none_while_the_screen_is_blank(campaign, ash):
    assert sheet_of(campaign, campaign.people.stranger("Ug", seed=1).id) is None
    campaign.blank()
    assert sheet_of(campaign, ash.id) is None


def story(campaign, who):
    return " ".join(each.text for each in sheet_of(campaign, who.id).history)


def test_a_theft_a_secret_debt_and_a_poison_outside_a_fight_are_not_told(campaign, ash):
    thief = campaign.people.stranger("Magpie", seed=1)
    campaign.people.hand_over(ash, ash.gear[0].name, thief, secret=True)
    campaign.debts.add(ash, thief, "a life", secret=True)
    campaign.people.play(hominid.poison, ash, potency=5, roll=1)
    seen = repr(sheet_of(campaign, ash.id)) + campaign.journal.recap()
    assert "Magpie" not in seen and "poison" not in seen


def test_someone_who_is_hidden_again_stays_out_of_a_story_when_the_fight_is_deleted(campaign, ash):
    fight = campaign.encounter("Brawl")
    fight.add_party()
    fight.add("1 ape, 1 slaver")
    fight.next_turn()
    fight.attack("Ape 1", "Ash", attack_roll=99)
    fight.attack("Ash", "Slaver 1", attack_roll=99)
    fight.mark("Ape 1", hidden=True)
    fight.mark("Ash", hidden=True)
    assert "Ape" not in story(campaign, ash) and "Slaver 1" in story(campaign, ash)
    fight.delete()
    assert "Ape" not in story(campaign, ash)


def test_a_condition_stays_on_a_sheet_while_another_fight_is_on_show(campaign, ash):
    first, second = campaign.encounter("First"), campaign.encounter("Second")
    first.add_party()
    first.next_turn()
    first.condition("Ash", "limping", modifier=-20)
    second.add("1 ape")
    second.next_turn()
    assert listening(sheet_of(campaign, ash.id)).number == "20%"


def test_a_sheet_has_paddling_before_it_is_tried_and_no_untaught_magic(campaign, ash):
    numbers = {each.name: each.number for each in sheet_of(campaign, ash.id).skills}
    assert numbers["Paddling"] == f"{sum(ash.characteristics[each] for each in ('STR', 'INT', 'DEX'))}%"
    assert "Art" not in numbers


def test_goods_that_are_alike_are_counted(campaign, ash):
    fang = hominid.creature.Item(name="Ape fang", value=1)
    campaign.people.edit(ash, gear=[fang, fang.but(name="Sinew"), fang])
    assert "2 × Ape fang, Sinew" in players_parts(players_view(campaign), sheet_of(campaign, ash.id))["sheet"]
