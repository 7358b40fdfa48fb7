"""Who has a child in a tribe's year, and who takes a mate."""

import pytest
from small_tribes import HIGHEST, LOWEST, band, child, happens, has_chance, leaderless, live, man, men, told, woman

from gmkit.hominid.characters import Role
from gmkit.hominid.likeness import Names
from gmkit.hominid.naming import NameWord
from gmkit.hominid.tribes import Preset
from gmkit.hominid.years.new_names import NewNames

BIRTH, MATING = "birth Ama", "mating Ama"


def couple(hers=None, his=None):
    return woman("Ama", **{"mate": "Bo", "family": "Elk"} | (hers or {})), man("Bo", mate="Ama", **his or {})


def mated(*members, **choices):
    return live(band(*members), {MATING: LOWEST}, **choices)


@pytest.mark.parametrize(("usual", "chance"), [(3, 25), (4, 37.5), (6, 50), (0, None), (2, None)])
def test_each_percent_of_room_makes_a_birth_two_percent_likelier(usual, chance):
    tribe, life = band(*couple()), {"Usual size": usual}
    assert has_chance(chance, BIRTH, tribe, life=life) if chance else not happens(BIRTH, tribe, life=life)


def test_a_notable_tribes_usual_size_is_the_middle_of_its_own():
    lists = {Preset: [Preset(name="Few", region="Hills", fewest=3, most=5)]}
    assert has_chance(37.5, BIRTH, band(*couple(), preset="Few"), lists=lists)


def test_a_usual_size_of_nothing_counts_as_one():
    assert has_chance(55, "wanderer", band(), life={"Usual size": 0})


def test_hunger_leaves_two_fifths_of_the_births():
    assert has_chance(10, BIRTH, band(*couple()), {"hunger": LOWEST})


@pytest.mark.parametrize(
    ("hers", "his", "born"),
    [
        ({"turns": 15}, {}, False),
        ({"turns": 16}, {"turns": 16}, True),
        ({"turns": 42}, {"turns": 60}, True),
        ({"turns": 43}, {}, False),
        ({}, {"turns": 15}, False),
        ({}, {"turns": 61}, False),
        ({"sex": "male"}, {}, False),
        ({}, {"sex": "female", "turns": 50}, False),
        ({}, {"hp": 0}, False),
        ({}, {"locked": True}, False),
        ({"father": "Ug"}, {"father": "Ug"}, False),
    ],
)
def test_a_birth_takes_a_woman_and_a_man_of_the_right_ages_who_are_not_kin(hers, his, born):
    others = man("Single"), woman("Alone")
    assert happens(BIRTH, band(*others, *couple(hers, his))) == born


@pytest.mark.parametrize(("youngest", "born"), [(1, False), (2, True)])
def test_a_mothers_children_are_two_years_apart(youngest, born):
    assert happens(BIRTH, band(*couple(), child("Tot", youngest, mother="Ama"))) == born


def test_a_baby_has_its_parents_and_its_mothers_hearth_and_species():
    sexes = set()
    for name in ("Ama", "Eda", "Ila", "Ona", "Ula", "Yra"):
        tribe = band(woman(name, mate="Bo", family="Elk", species="Giant"), man("Bo", mate=name, family="Owl"))
        year = live(tribe, {f"birth {name}": LOWEST})
        baby = year.tribe.members[-1]
        assert (baby.age, baby.mother, baby.father, baby.family, baby.species) == (0, name, "Bo", "Elk", "Giant")
        word = {"male": "son", "female": "daughter"}[baby.sex]
        assert told(year, "birth") == [f"{name} bears Bo a {word}, {baby.name}."]
        assert baby.look and baby.want and baby.quirk
        sexes.add(baby.sex)
    assert len(sexes) == 2


def test_a_name_of_this_year_sways_only_its_twins():
    names = NewNames(Names(["Stalorn"]))
    names.add("Tornak")
    assert ["Stalorn" in names, "Tornak" in names, "Hornap" in names] == [True, True, False]
    assert names.likeness("Hornap") == names.likeness("Stalorn") > 0
    assert (names.likeness("Tolip"), names.likeness("Stumpik")) == (0, 1)


@pytest.mark.parametrize(("turns", "chance"), [(42, 40), (43, 8)])
def test_a_woman_past_bearing_seldom_takes_a_mate(turns, chance):
    assert has_chance(chance, MATING, band(woman("Shy"), woman("Ama", turns), man("Bo", 40)))


@pytest.mark.parametrize(
    ("hers", "his", "mates"),
    [
        ({}, {"turns": 42}, True),
        ({}, {"turns": 43}, False),
        ({}, {"turns": 18}, True),
        ({}, {"turns": 17}, False),
        ({"turns": 16}, {"turns": 16}, True),
        ({"turns": 15}, {"turns": 16}, False),
        ({"turns": 16}, {"turns": 15}, False),
        ({"group": "wanderer"}, {}, True),
        ({"group": "wanderer"}, {"group": "wanderer"}, False),
        ({}, {"group": "shaman"}, False),
        ({}, {"group": "wanderer", "role": "Slave"}, False),
        ({"mother": "Ma"}, {"mother": "Ma"}, False),
        ({}, {"mate": "Far away"}, False),
        ({}, {"mate": "Dead"}, True),
        ({}, {"mate": "Gone"}, True),
        ({}, {"mate": "Chief"}, False),
    ],
)
def test_mates_are_single_free_of_like_age_and_not_kin(hers, his, mates):
    tribe = band(woman("Ama", **hers), man("Bo", **his), woman("Dead", hp=0), gone={"Gone": ("", "")})
    assert happens(MATING, tribe) == mates


def test_a_man_whom_another_calls_her_mate_is_not_single():
    assert not happens(MATING, band(woman("Ama"), man("Bo"), woman("Eda", mate="Bo")))


def test_a_man_takes_one_mate_and_striking_that_gives_him_no_other():
    tribe, rolls = band(woman("Ama"), woman("Eda"), man("Bo")), {MATING: LOWEST, "mating Eda": LOWEST}
    assert [each.mate for each in live(tribe, rolls).tribe] == ["Bo", "", "Ama", ""]
    assert [each.mate for each in live(tribe, rolls, struck=[MATING]).tribe] == ["", "", "", ""]


@pytest.mark.parametrize(("hers", "his", "hearth"), [("Elk", "Owl", "Elk"), ("", "Owl", "Owl"), ("Elk", "", "Elk")])
def test_mates_live_at_her_hearth_or_his_with_their_young_children(hers, his, hearth):
    young = child("Hers", mother="Ama", family="Fox"), child("His", father="Bo", family="Fox")
    others = child("Other", family="Fox"), man("Grown", 15, mother="Ama", family="Fox")
    year = mated(woman("Ama", family=hers), man("Bo", family=his), *young, *others)
    assert [each.family for each in year.tribe] == [hearth] * 4 + ["Fox", "Fox", "High"]
    assert year.tribe["Ama"].role == year.tribe["Bo"].role == "Crafter"
    assert told(year, "mating") == ["Ama and Bo become mates."]


@pytest.mark.parametrize(("hers", "others", "hearth"), [("Elk", 6, "Elk"), ("Elk", 7, "Fox"), ("", 1, "Fox")])
def test_mates_light_an_unused_hearth_if_they_have_none_or_it_is_full(hers, others, hearth):
    lists = {NameWord: [NameWord(name=name, place="first") for name in ("Elk", "High", "Fox")]}
    year = mated(woman("Ama", family=hers), man("Bo"), *men(others, family="Elk", locked=True), lists=lists)
    assert year.tribe["Ama"].family == year.tribe["Bo"].family == hearth
    assert told(year, "mating")[0].endswith("mates. They light the Fox hearth.") == (hearth == "Fox")


def test_a_hearths_name_is_used_again_when_there_is_no_other():
    year = mated(woman("Ama"), man("Bo"), lists={NameWord: [NameWord(name="High", place="first")]})
    assert year.tribe["Ama"].family == "High"


@pytest.mark.parametrize(
    ("preset", "lists", "role"), [("", {}, "Warrior"), ("Crafters", {}, "Gatherer"), ("", {Role: []}, "Hunter")]
)
def test_a_wanderer_who_takes_a_mate_joins_the_tribe_in_one_of_its_roles(preset, lists, role):
    tribe = band(woman("Ama", family="Elk"), man("Bo", group="wanderer", role="Outsider"), preset=preset)
    year = live(tribe, {MATING: HIGHEST}, life={"Mating": 100}, lists=lists)
    assert (year.tribe["Bo"].group, year.tribe["Bo"].role) == ("male", role)
    assert told(year, "mating") == ["Bo stops wandering to be Ama's mate."]


def test_a_wanderer_who_leads_still_does_after_taking_a_mate():
    tribe = leaderless(woman("Ama", group="wanderer", role="Leader"), man("Bo", family="Elk"))
    year = live(tribe, {MATING: LOWEST})
    assert [event.text for event in year.events] == ["Ama stops wandering to be Bo's mate."]
    assert (year.tribe.leader.name, year.tribe.leader.group) == ("Ama", "female")
