"""The buttons on a person's card and on a Hominid sheet, by what they save."""

import pytest
from by_hand import fishers, opened

from gmkit import GmkitError, dandanon, hominid
from gmkit.ui.hominid_sheet import lots


@pytest.fixture
def sheet(campaign):
    """Ash's."""
    sheet = opened(campaign, "hominid-sheet", "Encounter")
    sheet.desk.person = campaign.party.add(*fishers("Ash", "Birch", "Cedar"))[0].id
    return sheet


@pytest.fixture
def card(sheet):
    return sheet.desk.tool("person")


def receivers(sheet):
    return [each.name for each in sheet.suggestions("receiver")]


def test_things_are_handed_only_to_other_living_hominids_and_eight_are_suggested(campaign, sheet):
    campaign.people.edit("Birch", hp=0)
    campaign.people.keep(hominid.beast("ape", typical=True), dandanon.character(name="Dain", seed=1))
    assert receivers(sheet) == ["Cedar"]
    campaign.party.add(*fishers(*"DEFGHIJK"))
    assert receivers(sheet) == ["Cedar", *"DEFGHIJ"]


def test_the_receiver_is_the_one_who_is_typed_or_else_picked_or_else_first(campaign, sheet):
    def receiver(**choices):
        sheet.choose(choices)
        return sheet.view()["receiver"].name

    assert receiver() == "Birch"
    assert receiver(receiver=campaign.party["Cedar"].id) == "Cedar"
    assert receiver(typing={"receiver": "bir"}) == "Birch"
    assert receiver(typing={}, receiver=campaign.party["Ash"].id) == "Birch"


def test_in_the_tracker_a_sheet_offers_the_fight_first_and_rolls_into_its_log(campaign, sheet, card, fight):
    fight.add([campaign.party["Ash"]], "party")
    assert card.fight is None
    sheet.desk.tab = "encounter"
    assert card.fight == fight and receivers(sheet)[:2] == ["Fisher 1", "Fisher 2"]
    outcome = sheet.tap("roll_skill", who="Ash", skill="See", d100=60)
    assert fight.log()[-1].text == outcome.text
    sheet.desk.person = campaign.party["Birch"].id
    assert card.fight is None


@pytest.mark.parametrize(("over", "typed", "success"), [(0, {}, True), (1, {}, False), (0, {"modifier": -1}, False)])
def test_a_roll_is_against_the_skill_with_any_modifier(sheet, over, typed, success):
    assert sheet.tap("roll_skill", who="Ash", skill="See", d100=60 + over, **typed).success == success
    blow = sheet.tap("roll_attack", who="Ash", weapon="Wood spear", d100=55 + over, damage=7, **typed)
    assert (blow.success, blow.amount) == (success, 7 if success else 0)


def test_an_edit_saves_each_part_of_the_form(campaign, sheet):
    form = {"words": {"name": "Alder"}, "numbers": {"hp": "4"}, "characteristics": {"CHA": "3"}, "life": {"age": "50"}}
    assert (
        sheet.tap("edit", who="Ash", skills={"See": "61"}, new_skill="Art", new_score="9", **form) == "Alder is saved."
    )
    alder = campaign.party["Alder"]
    assert (alder.hp, alder.characteristics["CHA"], alder.age) == (4, 3, 50)
    assert (alder.skills["See"], alder.skills["Art"]) == (61, 9)


def test_an_item_is_given_mended_and_dropped_once(campaign, sheet):
    sheet.tap("give", who="Ash", item="Cudgel", hp=5)
    *_, lot = lots(campaign.party["Ash"])
    assert campaign.party["Ash"].weapon("Cudgel").hp == 5
    sheet.tap("mend", who="Ash", lot=lot, hp=3)
    assert campaign.party["Ash"].weapon("Cudgel").hp == 3
    sheet.tap("drop", who="Ash", lot=lot)
    with pytest.raises(GmkitError, match="just changed"):
        sheet.tap("drop", who="Ash", lot=lot)
    assert [each.name for each in campaign.party["Ash"].gear] == ["Wood spear", "Wood knife"]


@pytest.mark.parametrize(("ticked", "is_told"), [({}, True), ({"secret": True}, False)])
def test_the_players_are_told_of_a_handing_over_unless_it_is_secret(campaign, sheet, ticked, is_told):
    sheet.tap("hand_over", who="Ash", lot=next(iter(lots(campaign.party["Ash"]))), receiver="Birch", **ticked)
    assert bool(campaign.journal.history("Ash")[0].public) == is_told


def test_someone_leaves_the_party_and_joins_it_again(campaign, card):
    card.tap("leave_party", who="Ash")
    assert not card.view()["in_party"] and card.view()["is_kept"]
    assert card.tap("join_party", who="Ash") == "Ash is in the party." and card.view()["in_party"]


def test_a_combatant_is_kept_under_people_or_beasts_until_let_go(campaign, card, fight):
    fight.add("1 ape")
    assert card.tap("keep", who=fight["Ape 1"].id).endswith("is kept, under Beasts.")
    assert card.tap("keep", who=fight["Slaver 1"].id).endswith("is kept, under People.")
    card.tap("let_go", who=fight["Ape 1"].id)
    assert [each.id for each in campaign.people.kept] == [fight["Slaver 1"].id]


def test_locking_and_unlocking_are_named_steps_of_undo(campaign, card):
    for locked in (True, False):
        card.tap("lock", who="Ash", locked=locked)
        assert campaign.party["Ash"].locked == locked
    assert [campaign.undo(), campaign.undo()] == ["Unlock Ash", "Lock Ash"]


def test_a_card_is_ready_for_a_note_only_when_they_have_just_been_met(campaign, card):
    assert not card.just_met
    card.show(campaign.party["Birch"].id, just_met=True)
    assert card.just_met and card.value.name == "Birch"
    card.show(campaign.party["Ash"].id)
    assert not card.just_met
    card.tap("note", who="Ash", text="Limps.")
    card.tap("note", who="Ash", text="Hops.")
    assert campaign.party["Ash"].notes == "Hops."
    campaign.undo()
    campaign.undo()
    assert card.value is None and card.draw() == ""


def test_the_party_tool_lists_the_forty_who_were_kept_last(campaign):
    party = opened(campaign, "party")
    campaign.people.keep(*fishers(*(f"Guest {number}" for number in range(41))))
    view = party.view()
    assert (len(view["others"]), view["others"][0].name, view["unlisted"]) == (40, "Guest 40", 1)
