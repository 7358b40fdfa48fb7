from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, hominid
from gmkit.hominid.camp import build_trap

TOESKIN, FISHER, SLAVER = (hominid.beast(name, typical=True) for name in ("Toeskin", "Fisher", "Slaver"))


def test_a_success_ticks_once_and_a_later_failure_keeps_it():
    person = FISHER
    for roll, ticks in [(61, ()), (60, ("See",)), (1, ("See",)), (100, ("See",))]:
        [person] = hominid.roll_skill(person, "see", roll=roll).people
        assert person.ticks == ticks


def test_a_modifier_moves_the_chance():
    assert [hominid.roll_skill(FISHER, "See", modifier=-20, roll=roll).success for roll in (40, 41)] == [True, False]


def test_paddling_is_improvised_but_magic_must_be_learned():
    assert [hominid.roll_skill(FISHER, "Paddling", roll=roll).success for roll in (35, 36)] == [True, False]
    with pytest.raises(GmkitError, match="has not learned Art"):
        hominid.roll_skill(FISHER, "art")


@pytest.mark.parametrize(("roll", "score"), [(60, 60), (61, 65)])
def test_a_tick_improves_only_on_a_roll_that_exceeds_the_score(roll, score):
    ticked = FISHER.but(ticks=("See",), inspired=("See", 20))
    [after] = hominid.improve(ticked, rolls={"See": roll}, gains={"See": 5}).people
    assert (after.skills["See"], after.ticks) == (score, ())


def test_a_gain_is_2d3():
    gains = {
        hominid.improve(FISHER.but(ticks=("See",)), rolls={"See": 99}, seed=n).people[0].skills["See"] - 60
        for n in range(99)
    }
    assert gains == {2, 3, 4, 5, 6}


def test_two_magic_skills_at_fifty_make_a_shaman():
    pupil = hominid.edit(FISHER, skills={"Art": 50, "Signs": 48}, ticks=("Signs",))
    assert not hominid.is_shaman(pupil) and not hominid.is_shaman(hominid.edit(pupil, skills={"Signs": 49}))
    assert "now a shaman" in hominid.improve(pupil, rolls={"Signs": 99}, gains={"Signs": 2}).text


@pytest.mark.parametrize(("roll", "gain"), [(5, 2), (6, 1), (82, 1), (83, 0)])
def test_healing_gives_one_or_two_on_a_critical_once_for_each_wound(roll, gain):
    _, patient = hominid.heal(TOESKIN, FISHER.hurt(5), roll=roll).people  # a twentieth of 82 is 5, rounded up
    assert patient.hp == 6 + gain
    with pytest.raises(GmkitError, match="once until the next wound"):
        hominid.heal(TOESKIN, patient)
    assert hominid.heal(TOESKIN, patient.hurt(1), roll=50).amount == 1


def test_healing_never_passes_full_hp():
    assert hominid.heal(TOESKIN, FISHER.hurt(1), roll=1).people[1].hp == 11


def test_con_nine_resists_potency_eleven_on_forty():
    victim = hominid.edit(SLAVER, characteristics={"CON": 9})
    assert hominid.poison(victim, potency=11, roll=40).people[0].hp == victim.hp
    assert hominid.poison(victim, potency=11, roll=41, damage_roll=7).people[0].hp == victim.hp - 7  # past armour


@pytest.mark.parametrize(("potency", "dice"), [(3, "1D6"), (7, "1D6"), (8, "2D6"), (20, "5D6")])
def test_poison_does_a_d6_for_each_four_points(potency, dice):
    assert f" {dice} " in hominid.poison(FISHER, potency=potency, roll=100).text


def test_medicines_halves_poison():
    assert [
        hominid.poison(FISHER, TOESKIN, potency=12, roll=99, damage_roll=7, medicines_roll=roll).amount
        for roll in (63, 64)
    ] == [4, 7]


def test_a_brew_has_the_potency_that_the_gm_sets_or_2d6():
    brewer = hominid.edit(TOESKIN, skills={"Poisons": 50})
    assert hominid.brew(brewer, potency=14, roll=50).people[0].gear[-1].name == "Poison of potency 14"
    assert {hominid.brew(brewer, roll=1, seed=seed).amount for seed in range(300)} == set(range(2, 13))


@pytest.mark.parametrize(("roll", "learned"), [(41, True), (42, False)])
def test_gifts_add_five_for_each_full_two_points_and_are_spent_either_way(roll, learned):
    # INT 11 + POW 8 + CHA 12, and gifts worth 5
    pupil, teacher = hominid.persuade(
        FISHER, TOESKIN, skill="Art", season=0, gifts=["Wood spear", "Wood knife"], roll=roll
    ).people
    assert (pupil.skills.get("Art"), pupil.gear, len(teacher.gear)) == (32 if learned else None, (), 4)
    with pytest.raises(GmkitError, match="once a season"):
        hominid.persuade(pupil, teacher, skill="Empathy", season=0)
    assert hominid.persuade(pupil, teacher, skill="Empathy", season=1, roll=31).success


def test_a_teacher_needs_seventy_five():
    assert hominid.persuade(
        FISHER, hominid.edit(TOESKIN, skills={"Signs": 75}), skill="Signs", season=0, roll=1
    ).success
    with pytest.raises(GmkitError, match="75%"):
        hominid.persuade(FISHER, hominid.edit(TOESKIN, skills={"Signs": 74}), skill="Signs", season=0)


def test_a_ceremony_gives_onlookers_a_quarter_rounded_up_and_does_not_stack():
    shaman = hominid.edit(TOESKIN, skills={"Ceremony": 61})
    after, fisher = hominid.ceremony(shaman, shaman, FISHER, skill="sneak", roll=61).people
    assert (after.chance("Sneak"), fisher.chance("Sneak"), fisher.chance("See")) == (52, 66, 60)
    assert hominid.ceremony(shaman, fisher, skill="Sneak", roll=1).people[1].chance("Sneak") == 66


def test_war_paint_takes_one_art_roll():
    assert [each.painted for each in hominid.war_paint(TOESKIN, FISHER, SLAVER, roll=77).people] == [False, True, True]
    assert not any(each.painted for each in hominid.war_paint(TOESKIN, FISHER, roll=78).people)


@pytest.mark.parametrize(
    ("item", "buying", "roll", "value"),
    [
        ("Tough skins", True, 45, 4),
        ("Tough skins", True, 3, 3),
        ("Tough skins", True, 4, 4),
        ("Tough skins", True, 46, 5),
        ("Tough skins", False, 45, 6),
        ("Bone bead", True, 1, 1),
        ("Rock", True, 1, 0),
    ],
)
def test_trading_shifts_a_value_by_one_or_two_and_never_below_one(item, buying, roll, value):
    assert hominid.haggle(FISHER, item=hominid.item(item), buying=buying, roll=roll).amount == value


def test_a_value_four_item_costs_four_ones_or_two_twos():
    assert hominid.fair_offer([1, 1, 1, 1, 7], 4) == [0, 1, 2, 3]
    assert hominid.fair_offer([1, 2, 1, 2], 4) == [1, 3]
    with pytest.raises(GmkitError, match="short of 4"):
        hominid.fair_offer([1, 2], 4)


@given(st.lists(st.integers(0, 7), max_size=7), st.integers(1, 15))
def test_a_fair_offer_is_the_best_of_all_piles(values, price):
    piles = [(sum(pile), n) for n in range(len(values) + 1) for pile in combinations(values, n) if sum(pile) >= price]
    if piles:
        offer = hominid.fair_offer(values, price)
        assert (sum(values[place] for place in offer), len(offer)) == min(piles)


def test_a_barter_moves_the_goods_and_the_armour_with_them():
    fisher, slaver = hominid.barter(FISHER, SLAVER, gives=["Wood spear"], takes=["Tough skins"]).people
    assert (fisher.armour, slaver.armour, slaver.weapon("Wood spear").hp, slaver.skills["Wood spear"]) == (1, 0, 9, 29)


def test_fire_takes_ten_minutes_a_try_and_foraging_an_hour_a_meal():
    assert hominid.make_fire(TOESKIN, rolls=[66, 99, 65, 1]).amount == 30
    assert hominid.forage(TOESKIN, rolls=[56, 57, 1], modifier=10).amount == 2


def test_knapping_uses_up_a_core_and_failure_ruins_it():
    knapper = hominid.give(FISHER.but(gear=()), hominid.item("Stone core"))
    assert [each.name for each in hominid.craft(knapper, item="hand axe", roll=35).people[0].gear] == ["Hand axe"]
    [ruined] = hominid.craft(knapper, item="hand axe", roll=36).people
    with pytest.raises(GmkitError, match="needs a stone core"):
        hominid.craft(ruined, item="hand axe")
    assert hominid.craft(ruined, item="cudgel", roll=35, hp=12).people[0].gear[0].hp == 12


def test_a_trap_catches_at_its_builders_skill_and_a_failure_springs_it():
    assert (build_trap(SLAVER, roll=50).amount, build_trap(SLAVER, roll=51).success) == (50, False)
    assert "springs" in hominid.disarm_trap(SLAVER, roll=51).text


def test_a_broken_weapon_is_worth_nothing():
    spear = FISHER.gear[0].but(hp=0)
    assert hominid.magic.persuasion(FISHER, [spear]) == 31 and spear.label == "Broken wood spear"


@pytest.mark.parametrize(
    ("pupil", "teacher", "cause"),
    [
        (FISHER.but(hp=0), TOESKIN, "Fisher is dead"),
        (FISHER, TOESKIN.but(hp=0), "Toeskin is dead"),
        (hominid.beast("Ape", typical=True), TOESKIN, "Ape is a beast"),
    ],
)
def test_magic_is_taught_only_by_the_living_to_a_living_hominid(pupil, teacher, cause):
    with pytest.raises(GmkitError, match=cause):
        hominid.persuade(pupil, teacher, skill="Art", season=0, roll=1)


def test_the_dead_are_not_poisoned_and_do_not_die_again():
    with pytest.raises(GmkitError, match="Fisher is dead"):
        hominid.poison(FISHER.but(hp=0), potency=8, roll=100)
