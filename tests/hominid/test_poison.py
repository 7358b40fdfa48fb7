import pytest

from gmkit import GmkitError, hominid
from gmkit.hominid import Creature, Item, doses, health

SLAVER = hominid.beast("slaver", typical=True)
SPEAR = Item(name="Spear", damage="1D6", hp=8, max_hp=8, range=20)
# CON 12 against potency 12 resists at 50%, and takes 3D6.
TARGET = SLAVER.but(characteristics=SLAVER.characteristics | {"CON": 12}, hp=15, max_hp=15, armour=2)
HIT = {"weapon": "Spear", "attack_roll": 1, "defence": "none"}


def dose(potency):
    return Item(name=f"Poison of potency {potency}", poison=potency)


def hunter(*gear, name="Ash"):
    fisher = hominid.beast("fisher", typical=True)
    return hominid.give(fisher.but(name=name, gear=(), damage_bonus=0, skills=fisher.skills | {"Medicines": 50}), *gear)


POISONER = hunter(SPEAR.but(poison=12))


@pytest.mark.parametrize(("potency", "dice"), [(1, "1D6"), (7, "1D6"), (8, "2D6"), (20, "5D6")])
def test_the_dice_of_a_poison(potency, dice):
    assert str(health.poison_dice(potency)) == dice


def test_a_brew_is_a_dose_and_so_is_one_that_was_saved_by_name_alone():
    brewer = hominid.edit(hunter(), skills={"Poisons": 50})
    assert doses.potencies(hominid.brew(brewer, potency=14, roll=1).people[0]) == [14]
    assert Item.model_validate_json('{"name": "Poison of potency 9"}') == dose(9)
    assert not Item(name="Poison of potency 999").is_dose and not POISONER.gear[0].is_dose


def test_coating_spends_one_dose_and_by_default_the_strongest():
    ash = hunter(dose(4), SPEAR, dose(9), dose(9))
    [after] = hominid.coat(ash, weapon="spear").people
    assert (after.weapon("Spear").poison, doses.potencies(after)) == (9, [9, 4])
    assert after.weapon("Spear").label == "Poisoned spear"
    owner, carrier = hominid.coat(hunter(SPEAR, name="Birch"), ash, weapon="spear", potency=4).people
    assert (owner.weapon("Spear").poison, doses.potencies(carrier)) == (4, [9, 9])


@pytest.mark.parametrize(
    ("gear", "options", "reason"),
    [
        ([SPEAR], {}, "no dose of poison"),
        ([SPEAR, dose(4)], {"potency": 5}, "no dose of potency 5"),
        ([SPEAR.but(poison=3), dose(4)], {}, "coated already"),
        ([SPEAR.but(hp=0), dose(4)], {}, "is broken"),
        ([SPEAR.but(thrown=True), dose(4)], {}, "Pick it up"),
        ([dose(4)], {"weapon": "Unarmed"}, "Only a weapon that is carried"),
    ],
)
def test_what_cannot_be_coated_is_refused(gear, options, reason):
    with pytest.raises(GmkitError, match=reason):
        hominid.coat(hunter(*gear), **{"weapon": "Spear"} | options)


@pytest.mark.parametrize("distance", [None, 10])
@pytest.mark.parametrize(("roll", "hp"), [(50, 12), (51, 5)])
def test_the_first_wound_poisons_past_armour_and_uses_the_coating_up(distance, roll, hp):
    rolls = {"damage_roll": 5, "poison_roll": roll, "poison_damage_roll": 7}
    blow = hominid.strike(POISONER, TARGET, distance=distance, **HIT, **rolls)
    assert (blow.wound, blow.target.hp, blow.fatal) == (3, hp, False)
    assert blow.attacker.gear == (SPEAR.but(thrown=distance is not None),)


@pytest.mark.parametrize("rolls", [{"attack_roll": 100}, {"damage_roll": 2}, {"defence": "parry", "defence_roll": 1}])
def test_a_blow_that_does_not_wound_keeps_the_coating(rolls):
    blow = hominid.strike(POISONER, TARGET, poison_roll=100, **HIT | rolls)
    assert (blow.poison, blow.target.hp, blow.attacker.gear[0].poison) == (None, 15, 12)


@pytest.mark.parametrize(("target", "hp"), [(TARGET.but(hp=3), 0), (Creature.quick("Wolf", 9, 10), 4)])
def test_the_coating_is_lost_on_the_slain_and_on_those_without_con(target, hp):
    blow = hominid.strike(POISONER, target, damage_roll=5, poison_roll=100, **HIT)
    assert (blow.poison, blow.target.hp, blow.attacker.gear[0].poison) == (None, hp, 0)


def test_poison_can_kill_and_the_players_get_no_numbers():
    blow = hominid.strike(POISONER, TARGET, damage_roll=5, poison_roll=99, poison_damage_roll=12, **HIT)
    assert blow.fatal and "Ug is poisoned (Resistance 50%, rolled 99): 3D6 = 12 more." in blow.tell("Ash", "Ug")
    assert blow.tell("Ash", "Ug", numbers=False) == "Ash hits Ug (spear). Ug is poisoned. Ug dies."


def test_of_two_weapons_alike_the_coated_one_strikes():
    ash = hunter(SPEAR, SPEAR.but(poison=12))
    for weapon in ("Spear", None):
        assert hominid.strike(ash.but(wields="Spear"), TARGET, damage_roll=5, **HIT | {"weapon": weapon}).poison


@pytest.mark.parametrize("roll", [1, 100])
@pytest.mark.parametrize("parts", ["ab", "aa", "abb", "aba", "aaa", "abc"])
def test_a_dose_that_is_given_is_spent_whoever_takes_and_treats_it(parts, roll):
    people = {name: hunter(dose(4), name=name) for name in "abc"}
    outcome = hominid.give_dose(*map(people.get, parts), roll=roll, damage_roll=4, medicines_roll=1)
    after = {each.name: each for each in outcome.people}
    assert len(after) == len(outcome.people) and not after[parts[1]].gear
    assert all(each.gear for name, each in after.items() if name != parts[1])
    assert people["a"].hp - after["a"].hp == (0 if roll == 1 else 2 if len(parts) == 3 else 4)
