"""Poison, conditions, several at once and delaying, through the buttons."""

import pytest
from browserless import field_called, page, tap, words

from gmkit import GmkitError, hominid
from gmkit.campaign.players import players_view
from gmkit.hominid import Item, doses, magic

OLD_DOSE = Item(name="Poison of potency 12")


@pytest.fixture
def tracker(screen, party, fight):
    """Ash, who is not in the fight, carries a dose."""
    screen.campaign.people.give("Ash", OLD_DOSE)
    fight.next_turn()
    screen.tap("open_tab", tab="encounter")
    return screen


def open_person(screen, person):
    screen.tap("open_person", who=person.id)


def test_a_weapon_is_coated_from_the_partys_dose_and_the_blow_takes_real_dice(campaign, tracker, fight):
    open_person(tracker, fight["Fisher 1"])
    assert field_called(tracker, "With the dose").text.strip() == "Potency 12, Ash’s"
    tap(tracker, "Coat it")
    assert not doses.potencies(campaign.people["Ash"]) and "Poisoned " in page(tracker).select_one(".order").text
    tap(tracker, "Attack Slaver 1")
    tap(tracker, "Roll to hit", {field_called_like(tracker, "To hit"): "1"})
    tap(tracker, "No defence")
    tap(tracker, "Deal the damage", {field_called_like(tracker, "1D"): "4", "Resist poison": "100", "Poison 3D6": "18"})
    [line] = campaign.journal.to_frame().query("kind == 'blow' and skill != 'Resistance'").itertuples()
    assert not fight["Slaver 1"].alive and line.poison == 18 and line.damage > 18
    assert players_view(campaign).log[0].endswith("Slaver 1 is poisoned. Slaver 1 dies.")
    assert list(campaign.journal.to_frame().query("kind == 'death'").who) == ["Slaver 1"]
    assert not any(item.poison for item in fight["Fisher 1"].gear)


def field_called_like(screen, start):
    return next(each.text for each in page(screen).select(".order label > span") if each.text.startswith(start))


@pytest.mark.parametrize(("typed", "left"), [({}, []), ({"Or potency": "8"}, [12])])
def test_giving_a_dose_spends_it_and_a_typed_potency_does_not(campaign, tracker, fight, typed, left):
    open_person(tracker, before := fight["Slaver 1"])
    tap(tracker, "Poison", {"Resist d100": "100", "Damage dice": "5"} | typed)
    assert (fight["Slaver 1"].hp, doses.potencies(campaign.people["Ash"])) == (before.hp - 5, left)
    campaign.undo()
    assert (fight["Slaver 1"].hp, doses.potencies(campaign.people["Ash"])) == (before.hp, [12])


def test_a_rehearsal_cannot_spend_a_real_dose(campaign, tracker, fight):
    with pytest.raises(GmkitError, match="Ash"):
        fight.rehearse().play(hominid.give_dose, "Slaver 1", "Ash")
    assert doses.potencies(campaign.people["Ash"]) == [12]


def test_the_magic_tool_coats_and_gives_before_a_fight(campaign, screen, party):
    for _ in range(2):
        campaign.people.give("Ash", OLD_DOSE)
    open_person(screen, party["Birch"])
    tap(screen, "Magic")
    tap(screen, "Coat it")
    assert [item.poison for item in party["Birch"].gear if item.coated] == [12]
    tap(screen, "Poison", {"Resist d100": "100", "Damage dice": "3"})
    assert (party["Birch"].max_hp - party["Birch"].hp, doses.potencies(party["Ash"])) == (3, [])


def test_dice_for_several_are_rolled_once_and_the_choice_does_not_linger(tracker, fight):
    open_person(tracker, fight["Slaver 1"])
    tap(tracker, "All foes")
    tap(tracker, "Also Fisher 2")
    tap(tracker, "Damage all 3", {"HP": "1D8"})
    spared, *lost = [fight[each].max_hp - fight[each].hp for each in fight.order]
    assert spared == 0 < lost[0] and len(set(lost)) == 1
    open_person(tracker, fight["Slaver 1"])
    assert "Damage all" not in words(tracker)


def test_a_condition_for_several_shows_its_modifier_in_the_order(tracker, fight):
    open_person(tracker, fight["Slaver 1"])
    tap(tracker, "All foes")
    tap(tracker, "Set for all 2", {"Condition": "stunned", "Modifier": "−20"})
    assert [fight[each].modifiers for each in fight.order] == [(), (), (("", -20),), (("", -20),)]
    assert [each.text for each in page(tracker).select(".order .tag")] == ["stunned −20"] * 2


def test_a_turn_is_delayed_and_taken_with_one_tap_each(tracker, fight):
    tap(tracker, "Delay")
    assert fight.current == "Fisher 2" and "waiting" in page(tracker).select_one(".order li").text
    tap(tracker, "Act now")
    assert fight.current == "Fisher 1" and "Act now" not in words(tracker)
    tap(tracker, "Next turn")
    assert fight.current == "Fisher 2"


@pytest.mark.parametrize("seed", range(4))
def test_the_seeress_teaches_poisons(seed):
    assert "Poisons" in magic.teachable(hominid.the_disease(seed).tribes[1]["The Seeress"])


@pytest.mark.parametrize("hp", [5, 0])
def test_fishers_who_were_rolled_before_get_a_living_teacher_of_poisons(campaign, hp):
    seeress = campaign.tribes.roll(preset="Fishers", seed=2)["The Seeress"]
    campaign.people.edit(seeress, hp=hp)
    campaign.adventures.add(hominid.the_disease())
    teachers = [each for each in campaign.tribes["Fishers"] if each.alive and "Poisons" in magic.teachable(each)]
    assert teachers and (seeress.id in [each.id for each in teachers]) == bool(hp)
