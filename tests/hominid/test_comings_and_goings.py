"""Wanderers, captives and strangers, and a tribe that splits."""

import pytest
from small_tribes import HIGHEST, LOWEST, band, child, happens, has_chance, live, man, men, told, woman

from gmkit.hominid.characters import Role, experienced
from gmkit.hominid.ties import Tie
from gmkit.hominid.tribes import Preset
from gmkit.hominid.world import regions

OWN = {Preset: [Preset(name="Own", region="Hills", roles="Scout", skills="Jump", slaves="2")]}
CROWDED = {"Usual size": 10}
SPLIT = {"split": LOWEST, "split Elk": 1, "split Owl": 2}


def twenty(*members, **details):
    """A tribe that is made up to twenty at its leader's hearth. Seven are its share to leave."""
    return band(*members, *men(19 - len(members), family="High"), **details)


@pytest.mark.parametrize(
    ("role", "words"), [("Outsider", "Bo wanders on."), ("Slave", "Bo slips away from slavery in the night.")]
)
def test_a_wanderer_may_leave_and_is_remembered(role, words):
    tribe = band(man("Bo", group="wanderer", role=role, mother="Ma"))
    year = live(tribe, {"departure Bo": LOWEST})
    assert has_chance(9, "departure Bo", tribe) and told(year, "departure") == [words]
    assert (len(year.tribe.members), year.tribe.gone) == (1, {"Bo": ("Ma", "")})


@pytest.mark.parametrize("details", [{"group": "male"}, {"role": "Leader"}, {"mate": "Ama"}, {"locked": True}])
def test_those_with_a_place_in_the_tribe_do_not_wander_off(details):
    assert not happens("departure Bo", band(man("Bo", **{"group": "wanderer"} | details)))


def test_wanderers_come_while_there_are_fewer_than_seven_and_more_often_when_there_is_room():
    assert has_chance(55, "wanderer", band(*men(6, group="wanderer")))
    assert not happens("wanderer", band(*men(7, group="wanderer")))
    assert has_chance(82.5, "wanderer", band(*men(2)), life={"Usual size": 4})


@pytest.mark.parametrize(
    ("role", "words"),
    [("Slave", "{} is traded to the tribe as a slave."), ("Pedlar", "A wanderer, {}, follows the smoke to the camp.")],
)
def test_a_wanderer_arrives_with_an_age_and_without_the_tribes_skills(role, words):
    lists = OWN | {Role: [Role(name=role, group="wanderer", skills="See; Hide; Swim; Climb; Listen")]}
    year = live(band(preset="Own"), {"wanderer": LOWEST}, lists=lists)
    new = year.tribe.members[-1]
    assert (new.group, new.role, told(year, "arrival")) == ("wanderer", role, [words.format(new.name)])
    assert 16 <= new.age <= 44 and "Jump" not in experienced(new)


def test_slavers_raid_while_they_hold_fewer_children_than_usual():
    one, two = child("One", role="Slave"), child("Two", role="Slave")
    tribe = band(one, child("Free"), preset="Own").but(species="Giant")
    assert has_chance(75, "raid", tribe, lists=OWN, life={"Usual size": 4})
    assert not happens("raid", band(one, two, preset="Own"), lists=OWN) and not happens("raid", band())
    new = live(tribe, {"raid": LOWEST}, lists=OWN).tribe.members[-1]
    assert (new.group, new.role, new.species) == ("child", "Slave", "Human") and new.age < 14


def test_a_tribe_below_seven_tenths_of_its_usual_size_may_take_in_strangers():
    tribe = band(*men(6))
    assert not happens("strangers", tribe, life={"Usual size": 10})
    assert has_chance(70, "strangers", tribe, life={"Usual size": 10, "Too small": 71})


@pytest.mark.parametrize(
    ("members", "roll", "age", "roles"),
    [([], LOWEST, 23, ["Scout", "Scout"]), ([child("Tot")], HIGHEST, 30, ["Hunter", "Scout", "Child", "Child"])],
)
def test_strangers_are_a_young_couple_with_up_to_two_children_and_he_hunts_if_meat_is_short(members, roll, age, roles):
    tribe, life = band(*members, preset="Own"), {"Usual size": 10, "Taking in": 100, "Raid": 0}
    year = live(tribe, {"strangers": roll}, life=life, lists=OWN)
    new = year.tribe.members[len(tribe) :]
    he, she, *_ = new
    assert [each.role for each in new] == roles
    assert (he.sex, he.age, he.mate, she.sex, she.mate) == ("male", age, she.name, "female", he.name)
    assert {each.family for each in new} == {he.family} and he.family not in ("", "High")
    assert "Jump" in experienced(he) and told(year, "strangers")[0].endswith(f" and {new[-1].name}.")


def test_a_tribe_above_130_percent_of_its_usual_size_splits_every_other_year():
    tribe = band(*men(4, "Elk", family="Elk"), *men(8, family="High"))
    assert not happens("split", tribe, life=CROWDED)
    assert has_chance(50, "split", tribe, life=CROWDED | {"Too large": 129})


@pytest.mark.parametrize(("owls", "leaving"), [(6, 10), (7, 4)])
def test_a_hearth_leaves_if_half_of_it_fits_the_share(owls, leaving):
    tribe = twenty(*men(4, "Elk", family="Elk"), *men(owls, "Owl", family="Owl"))
    year = live(tribe, SPLIT, life=CROWDED)
    assert (len(year.offshoot), len(year.tribe)) == (leaving, 20 - leaving)


@pytest.mark.parametrize(
    ("member", "spared"),
    [
        (man("Bo", family="Elk", locked=True), []),
        (man("Bo", family="Elk", role="Leader"), []),
        (man("Bo", family="Elk"), ["Bo"]),
        (man("Bo"), []),
        (child("Bo", family="Elk"), []),
    ],
)
def test_nobody_leaves_without_a_hearth_and_an_adult_or_with_someone_who_must_stay(member, spared):
    year = live(twenty(member), SPLIT, life=CROWDED, spared=spared)
    assert year.offshoot is None and len(year.tribe) == 20


def test_those_who_leave_have_a_leader_their_forebears_their_ties_and_a_chronicle():
    ties = Tie(who="Ama", words="fears", whom="Bo"), Tie(who="Ama", words="fears", whom="Chief")
    elks = man("Bo", mate="Ama", family="Elk"), woman("Ama", mate="Bo", mother="Ma", family="Elk", CHA=18)
    parted = man("Ug", mate="Eda", family="Elk"), woman("Eda", mate="Ug", family="High")
    tribe = twenty(*elks, *parted, ties=ties, gone={"Ma": ("Gran", ""), "Other": ("", "")}, years=9)
    year = live(tribe, SPLIT, life=CROWDED)
    new = year.offshoot
    assert [(each.name, each.role) for each in new] == [("Bo", "Crafter"), ("Ama", "Leader"), ("Ug", "Crafter")]
    assert (new["Bo"].mate, new["Ama"].mate, year.tribe["Eda"].mate) == ("Ama", "Bo", "")
    assert (new.gone, new.ties, year.tribe.ties) == ({"Gran": ("", ""), "Ma": ("Gran", "")}, ties[:1], ())
    assert (new.years, [(line.year, line.text) for line in new.chronicle]) == (1, [(1, "Ama leads 3 away from Elks.")])
    assert told(year, "split") == [f"The land cannot feed so many. Ama leads 3 away, as the {new.name}."]
    assert len(new.camps) == 4 and set(new.camps.values()) <= set(regions()["Woodland"].camps)


def test_those_who_leave_in_an_unknown_region_keep_the_old_camps():
    tribe = twenty(man("Bo", family="Elk"), region="Moon")
    assert live(tribe, SPLIT, life=CROWDED).offshoot.camps == tribe.camps


@pytest.mark.parametrize(("mate", "after"), [("Stays", ""), ("Slain", ""), ("Gone", ""), ("Far away", "Far away")])
def test_whoever_leaves_a_mate_behind_alive_or_dead_is_single(mate, after):
    mates = woman("Stays", family="High"), woman("Slain", family="Elk", hp=0)
    tribe = twenty(man("Bo", family="Elk", mate=mate), *mates, gone={"Gone": ("", "")})
    assert live(tribe, SPLIT, life=CROWDED).offshoot["Bo"].mate == after
