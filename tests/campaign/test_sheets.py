"""What a player sees of their own character."""

import pytest

from gmkit import dandanon, hominid
from gmkit.campaign.sheets import sheet_of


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
        turns.append((sheet_of(campaign, ash.id).is_their_turn, sheet_of(campaign, ash.id).is_next))
    assert turns == [(True, False), (False, False), (False, True)]


def test_a_dandanon_character_has_a_sheet(campaign):
    [elf] = campaign.party.add(dandanon.character("hill elf", seed=1))
    assert dict(sheet_of(campaign, elf.id).characteristics) == dict(elf.stats)


def test_only_members_have_sheets_and_none_while_the_screen_is_blank(campaign, ash):
    assert sheet_of(campaign, campaign.people.stranger("Ug", seed=1).id) is None
    campaign.blank()
    assert sheet_of(campaign, ash.id) is None
