"""The Magic tool: who takes which part, and what its buttons save."""

import pytest
from by_hand import fishers, opened

from gmkit import GmkitError
from gmkit.hominid import Item
from gmkit.ui.hominid_sheet import lots
from gmkit.ui.poisoning import doses_of, weapons_to_coat


@pytest.fixture
def magic(campaign):
    """Ash has no magic, Birch some, and Cedar enough to teach."""
    cedar = fishers("Cedar", skills=dict.fromkeys(["Art", "Ceremony", "Medicines", "Poisons"], 80))
    campaign.party.add(*fishers("Ash", hp=5), *fishers("Birch", skills={"Art": 74}), *cedar)
    return opened(campaign, "magic")


@pytest.mark.parametrize(
    ("part", "names"), [("pupil", ["Ash", "Birch", "Cedar"]), ("caster", ["Birch", "Cedar"]), ("teacher", ["Cedar"])]
)
def test_each_part_is_offered_to_those_whom_it_suits(magic, part, names):
    assert [each.name for each in magic.suggestions(part)] == names


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Ash", {"owner", "pupil", "victim"}),
        ("Birch", {"owner", "pupil", "victim", "caster"}),
        ("Cedar", {"owner", "caster", "teacher"}),
    ],
)
def test_the_one_from_whom_it_opens_takes_the_parts_that_suit_them(campaign, magic, name, parts):
    magic.begin_with(campaign.party[name])
    assert magic.chosen() == dict.fromkeys(parts, campaign.party[name].id)


def test_ticked_gifts_raise_the_chance_are_spent_and_do_not_pass_to_another_pupil(campaign, magic):
    ash = campaign.party["Ash"]
    spear, _ = lots(ash)
    magic.choose({"pupil": ash.id})
    magic.gifts = [spear]
    assert magic.view()["chance"] == 11 + 8 + 12 + 5  # INT, POW, CHA, and one full 2 points of the spear's 3
    assert magic.tap("persuade", who="Ash", whom="Cedar", skill="Art", d100=36).success
    assert [each.name for each in campaign.party["Ash"].gear] == ["Wood knife"] and magic.gifts == []
    magic.gifts = [spear]
    magic.pupil = campaign.party["Birch"].id
    assert magic.gifts == []


@pytest.mark.parametrize(("d100", "success"), [(80, True), (81, False)])
def test_each_use_of_magic_is_rolled_against_the_plain_skill(campaign, magic, d100, success):
    roll = {"who": "Cedar", "d100": d100}
    assert magic.tap("roll_skill", skill="Art", **roll).success == success
    magic.tap("medicine", patient="Ash", **roll)
    magic.tap("paint", **roll)
    magic.tap("ceremony", task="See", **roll)
    magic.tap("brew", **roll)
    ash = campaign.party["Ash"]
    assert [ash.dosed, ash.painted, ash.inspired == ("See", 20), bool(doses_of(campaign.party))] == [success] * 4


def test_doses_are_counted_by_potency_and_the_dead_offer_neither_dose_nor_weapon(campaign, magic):
    for potency in (12, 12, 8):
        campaign.people.give("Ash", Item(name=f"Poison of potency {potency}"))
    ash = campaign.party["Ash"]
    assert list(doses_of([ash]).values()) == ["Potency 12, Ash’s (×2)", "Potency 8, Ash’s"]
    assert weapons_to_coat(ash) == ["Wood spear", "Wood knife"]
    assert doses_of([ash.but(hp=0)]) == {} and weapons_to_coat(ash.but(hp=0)) == []


@pytest.mark.parametrize(
    ("dose", "complaint"), [("12", "Choose a dose"), ("Ash strong", "Choose a dose"), ("", "Type")]
)
def test_poison_needs_a_potency_or_a_whole_dose(magic, dose, complaint):
    with pytest.raises(GmkitError, match=complaint):
        magic.tap("poison", who="Birch", dose=dose)
