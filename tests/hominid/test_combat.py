import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, HouseRules, Rules, hominid
from gmkit.hominid import strike
from gmkit.hominid.blow import harm
from gmkit.hominid.tactics import arms
from gmkit.hominid.targets import choose_target, column

FISHER, SLAVER, APE, AUROCHS = (hominid.beast(name, typical=True) for name in ("fisher", "slaver", "ape", "aurochs"))


def house(**switches):
    return Rules(house=HouseRules(**switches))


def test_a_hit_is_at_or_under_the_skill():
    assert [strike(SLAVER, FISHER, attack_roll=roll).hit for roll in (1, 55, 56, 100)] == [True, True, False, False]


def test_a_blow_shows_its_sum():
    blow = strike(SLAVER, SLAVER, defence="evade", attack_roll=1, defence_roll=45, damage_roll=6)
    assert (blow.working, blow.target.hp) == ("1D8 [6] + 3 − 4 evaded − 1 armour = 4", 9)


@pytest.mark.parametrize(("skill", "roll", "wound"), [(35, 35, 8), (35, 36, 11), (39, 1, 8), (106, 100, 1)])
def test_evasion_takes_off_its_tens(skill, roll, wound):
    target = hominid.edit(FISHER, skills={"Evasion": skill})
    assert strike(SLAVER, target, defence="evade", attack_roll=1, defence_roll=roll, damage_roll=8).wound == wound


def test_damage_is_never_below_zero():
    assert strike(FISHER, SLAVER, defence="evade", attack_roll=1, defence_roll=1, damage_roll=1).target.hp == 13


def test_a_parry_is_half_the_skill_rounded_up_and_wears_the_weapon():
    held, missed = (
        strike(FISHER, SLAVER, defence="parry", attack_roll=1, defence_roll=roll, damage_roll=7) for roll in (28, 29)
    )
    assert (held.target.hp, held.target.weapon("Large club").hp, held.target.ticks) == (13, 3, ("Large club",))
    assert (missed.target.hp, missed.target.weapon("Large club").hp, missed.target.ticks) == (7, 10, ())


@pytest.mark.parametrize(
    ("dice", "overflows", "hp", "spear"), [(5, False, 11, 1), (6, False, 11, 0), (8, False, 11, 0), (8, True, 9, 0)]
)
def test_a_weapon_breaks_at_zero_and_takes_the_whole_blow_unless_the_house_says(dice, overflows, hp, spear):
    rolls = {"attack_roll": 1, "defence_roll": 1, "damage_roll": dice}
    after = strike(SLAVER, FISHER, defence="parry", rules=house(parry_overflows=overflows), **rolls).target
    assert (after.hp, after.weapon("Wood spear").hp) == (hp, spear)
    assert arms(after, HouseRules())[0].name == ("Wood spear" if spear else "Wood knife")


@pytest.mark.parametrize(
    ("target", "options", "made"),
    [
        (FISHER, {}, "Parry"),
        (FISHER, {"weapon": "rock", "distance": 5}, "Evasion"),
        (hominid.drop(FISHER, "Wood spear", "Wood knife"), {}, "Evasion"),
        (APE, {}, "Evasion"),
        (AUROCHS, {}, None),
    ],
)
def test_one_who_cannot_parry_evades_if_they_can(target, options, made):
    blow = strike(SLAVER, target, defence="parry", attack_roll=1, **options)
    assert (blow.defence and blow.defence.what) == made


def test_the_best_defence_stops_more_on_average():
    # Against 1D8 + 3, a parry stops 28% of 7.5 and evasion 40% of 4. Against a fist, 28% of 2 and 40% of 2.
    assert strike(SLAVER, FISHER, attack_roll=1).defence.what == "Parry"
    assert strike(FISHER, FISHER, weapon="unarmed", attack_roll=1).defence.what == "Evasion"


@pytest.mark.parametrize(
    ("who", "weapon", "metres", "chance"),
    [(SLAVER, "rock", 15, 45), (SLAVER, "rock", 15.1, 40), (FISHER, "wood spear", 23, 40)],
)
def test_each_metre_past_the_range_costs_five(who, weapon, metres, chance):
    blow = strike(who, APE, weapon=weapon, distance=metres, attack_roll=100)
    assert blow.attack.chance == chance
    with pytest.raises(GmkitError, match="Pick it up"):
        strike(blow.attacker, APE, weapon=weapon)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"attack_roll": 0}, "from 1 to 100"),
        ({"defence_roll": 101}, "from 1 to 100"),
        ({"damage_roll": 9}, "from 1 to 8"),
        ({"distance": 3}, "cannot be thrown"),
        ({"weapon": "rock", "distance": -1}, "distance"),
        ({"weapon": "rok"}, "Did you mean Rock"),
    ],
)
def test_a_bad_attack_names_its_cause(options, cause):
    with pytest.raises(GmkitError, match=cause):
        strike(SLAVER, FISHER, **options)


def test_the_bonus_counts_unarmed_and_thrown_but_not_for_beasts():
    rolls = {"defence": "none", "attack_roll": 1, "damage_roll": 2}
    assert strike(SLAVER, FISHER, weapon="unarmed", **rolls).wound == 5
    assert strike(SLAVER, FISHER, weapon="rock", distance=3, **rolls).wound == 5
    assert strike(APE, FISHER, **rolls).wound == 2
    assert strike(APE, FISHER, rules=house(beasts_add_bonus=True), **rolls).wound == 2 + 4  # STR 17 and SIZ 14


def test_no_roll_fails_by_itself_unless_the_house_says():
    master = hominid.edit(FISHER, skills={"Wood spear": 120})
    assert strike(master, APE, attack_roll=100).hit
    assert [strike(master, APE, attack_roll=roll, rules=house(high_rolls_fail=True)).hit for roll in (95, 96)] == [
        True,
        False,
    ]


def test_a_ceremony_is_added_before_a_parry_is_halved():
    blow = strike(SLAVER, FISHER.but(inspired=("Wood spear", 16)), defence="parry", attack_roll=1)
    assert blow.defence.chance == 36


def test_the_weapon_in_hand_has_the_highest_chance_times_damage():
    # 55 × 14, 45 × 17.5 and 40 × 21
    assert [item.name for item in arms(hominid.beast("raptor", typical=True), HouseRules())] == ["Leap", "Claw", "Bite"]


def test_death_is_at_zero():
    blow = strike(SLAVER, FISHER, defence="none", attack_roll=1, damage_roll=8)
    assert not blow.target.alive and "dies" in repr(blow)


def test_an_attack_on_nobody_gives_the_damage_with_its_bonus():
    assert hominid.roll_attack(SLAVER, roll=55, damage_roll=4).amount == 7
    assert hominid.roll_attack(SLAVER, roll=56).amount == 0


def test_the_weakest_target_has_the_fewest_hp_and_still_lives():
    hp = column([9, 0, 3, 5])
    assert choose_target("weakest", hp, None, lambda n: n - 1) == 2
    assert [choose_target("random", hp, None, lambda n, k=k: k) for k in range(3)] == [0, 2, 3]


small = st.integers(0, 40)


@given(
    st.lists(st.tuples(small, small, small, st.booleans(), small, st.booleans()), min_size=1, max_size=5), st.booleans()
)
def test_a_blow_is_the_same_on_ints_and_on_arrays(blows, overflows):
    rules = HouseRules(parry_overflows=overflows)
    together = harm(*map(np.array, zip(*blows, strict=True)), rules)
    assert np.array(together).T.tolist() == [list(harm(*each, rules)) for each in blows]


def test_an_attack_s_damage_has_the_whole_bonus():
    brute = hominid.from_paper(
        "Brute", "Giant", dict.fromkeys(hominid.CHARACTERISTICS, 18), goods="Antler pick", skills="Antler pick 61"
    )
    pick = brute.attacks()[0]
    assert (pick.name, pick.chance, pick.damage) == ("Antler pick", 61, "1D6+7")  # 1D6+1, and half of 6 + 6
    assert brute.but(damage_bonus=-1).attacks()[0].damage == "1D6"
    assert brute.but(damage_bonus=-3).attacks()[0].damage == "1D6-2"


def test_a_beast_s_attack_has_a_bonus_only_by_the_house_rule():
    mammoth = hominid.edit(hominid.beast("mammoth", typical=True), characteristics={"STR": 42, "SIZ": 50})
    assert mammoth.attacks()[0].damage == "6D6"
    assert mammoth.attacks(HouseRules(beasts_add_bonus=True))[0].damage == "6D6+34"  # half of 30 + 38
