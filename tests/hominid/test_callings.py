"""How a tribe's children grow up, and how it gets shamen, elders and leaders."""

import pytest
from small_tribes import HIGHEST, LOWEST, band, child, happens, has_chance, leaderless, live, man, men, told, woman

from gmkit import hominid
from gmkit.hominid.characters import experienced
from gmkit.hominid.tribes import Preset
from gmkit.hominid.years import succeed

MAGIC = ("Art", "Medicines", "Poisons", "Signs", "Empathy", "Memory", "Ceremony")
SHAMAN = man("Sage", group="shaman", role="Shaman", skills={"Art": 60, "Empathy": 80})
PUPIL = man("Bo", 20, group="shaman", role="Apprentice")
HUNTER = man("Hunter", role="Hunter")
OLD = man("Old", role="Leader", hp=0)
GROWN = "coming of age Bo"


def magic_of(person):
    return {skill: score for skill, score in person.skills.items() if skill in MAGIC}


def leader_after(*members, rolls=None):
    claims = {f"claim {each.name}": LOWEST for each in members}
    return live(leaderless(*members), claims | (rolls or {})).tribe.leader.name


def test_a_child_comes_of_age_at_fourteen_unless_that_is_struck():
    tribe = band(child("Young", 13), child("Bo", 14, sex="female"), HUNTER)
    assert [each.group for each in live(tribe).tribe][:2] == ["child", "female"]
    assert live(tribe, struck=[GROWN]).tribe["Bo"].group == "child"


@pytest.mark.parametrize(("sex", "kept"), [("", "male"), ("neither", "neither")])
def test_a_child_of_no_known_sex_joins_a_group_all_the_same(sex, kept):
    grown = live(band(child("Bo", 14, sex=sex)), {GROWN: LOWEST}).tribe["Bo"]
    assert (grown.group, grown.sex) == ("male", kept)


@pytest.mark.parametrize(
    ("half", "roll", "full"), [(5, LOWEST, 10), (5, HIGHEST, 9), (1, LOWEST, 3), (12, LOWEST, 18), (20, LOWEST, 20)]
)
def test_strength_and_size_double_within_the_species_dice_and_never_shrink(half, roll, full):
    grown = live(band(child("Bo", 14, STR=half, SIZ=half)), {GROWN: roll}).tribe["Bo"]
    assert grown.characteristics["STR"] == grown.characteristics["SIZ"] == full


@pytest.mark.parametrize(
    ("details", "others", "role", "words"),
    [
        ({}, [HUNTER], "Elder", "Bo comes of age as an elder."),
        ({}, [], "Hunter", "Bo comes of age as a hunter, since meat is short."),
        ({"locked": True}, [], "Elder", "Bo comes of age as an elder."),
        ({"role": "Leader"}, [], "Leader", "Bo comes of age as a leader."),
        ({"role": "Slave"}, [], "Slave", "Bo grows up and is still a slave."),
    ],
)
def test_the_grown_take_up_a_role_of_their_tribe_unless_meat_is_short(details, others, role, words):
    lists = {Preset: [Preset(name="Wise", region="Hills", roles="Elder", skills="Swim")]}
    year = live(band(child("Bo", 14, **details), *others, preset="Wise"), lists=lists)
    grown = year.tribe["Bo"]
    assert (grown.role, told(year, "coming of age")) == (role, [words])
    assert (grown.group == "wanderer") == ("Swim" not in experienced(grown)) == (role == "Slave")


def test_the_grown_learn_their_roles_skills_and_a_role_without_a_row_is_allowed():
    def grown(role):
        lists = {Preset: [Preset(name="Own", region="Hills", roles=role)]}
        return live(band(child("Bo", 14), HUNTER, preset="Own"), lists=lists).tribe["Bo"]

    assert set(experienced(grown("Crafter"))) == {"Flintknapping", "Carving", "Trading", "Firemaking", "Traps"}
    assert grown("Drummer").role == "Drummer"


def test_a_shaman_comes_one_year_in_ten_to_a_tribe_that_has_none():
    assert has_chance(10, "shaman", band()) and not happens("shaman", band(SHAMAN))
    year = live(band(), {"shaman": LOWEST})
    new = year.tribe.members[-1]
    assert hominid.is_shaman(new) and (new.group, new.age) >= ("shaman", 28)
    assert told(year, "arrival") == [f"{new.name}, a shaman without a tribe, comes to stay."]


def test_only_a_lone_shaman_takes_an_apprentice():
    youth = man("Ug", 20)
    assert has_chance(20, "apprentice", band(SHAMAN, youth))
    assert not happens("apprentice", band(SHAMAN, SHAMAN.but(name="Seer"), youth))
    assert not happens("apprentice", band(SHAMAN, PUPIL, youth))


@pytest.mark.parametrize(
    ("details", "taken"),
    [
        ({"turns": 25}, True),
        ({"turns": 26}, False),
        ({"turns": 20, "mate": "Ama"}, False),
        ({"turns": 20, "role": "Leader"}, False),
        ({"turns": 20, "group": "wanderer"}, False),
    ],
)
def test_an_apprentice_is_a_single_youth_of_the_tribe(details, taken):
    assert happens("apprentice", band(SHAMAN, man("Bo", **details))) == taken


def test_the_youth_with_most_pow_leaves_their_hearth_and_starts_on_the_shamans_best_magic():
    year = live(band(SHAMAN, man("Ug", 20), man("Bo", 20, POW=11, family="Elk")), {"apprentice": LOWEST})
    pupil = year.tribe["Bo"]
    assert (pupil.group, pupil.role, pupil.family) == ("shaman", "Apprentice", "")
    assert magic_of(pupil) == {"Empathy": 10 + 11 + 10}
    assert told(year, "apprentice") == ["Sage takes Bo as an apprentice."]


def test_an_apprentice_is_initiated_by_chance_or_at_once_when_no_shaman_is_left():
    assert has_chance(15, "initiation Bo", band(SHAMAN, PUPIL))
    assert live(band(PUPIL)).tribe["Bo"].role == "Shaman"


@pytest.mark.parametrize(("roll", "scores"), [(LOWEST, [52, 77]), (HIGHEST, [50, 50, 70, 95])])
def test_a_new_shaman_has_two_to_four_magic_skills_each_2d10_above_75_or_50_or_its_base(roll, scores):
    assert sorted(magic_of(live(band(PUPIL), {"initiation Bo": roll}).tribe["Bo"]).values()) == scores


def test_an_initiation_lowers_no_skill():
    adept = PUPIL.but(skills=dict.fromkeys(MAGIC, 99))
    assert live(band(adept)).tribe["Bo"].skills == adept.skills


@pytest.mark.parametrize(("turns", "elders", "made"), [(45, 0, False), (46, 1, True), (46, 2, False)])
def test_the_oldest_adult_of_46_becomes_an_elder_while_there_are_fewer_than_two(turns, elders, made):
    passed_over = man("Guest", 70, group="wanderer"), man("Head", 70, role="Leader"), man("Ug", 44)
    year = live(leaderless(*passed_over, man("Bo", turns), *men(elders, turns=70, role="Elder")))
    assert told(year, "elder") == ["Bo, 46, now sits with the elders."] * made
    assert (year.tribe["Bo"].role == "Elder") == made


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (man("Bo", CHA=11), man("Ug")),
        (man("Bo", POW=11), man("Ug")),
        (man("Bo", 28), man("Ug", 27, CHA=18)),
        (man("Bo", 50), man("Ug", 51, CHA=18)),
        (man("Bo", 20), man("Ug", group="wanderer", CHA=18)),
        (man("Bo", 20, group="wanderer", CHA=3, POW=3), child("Ug", 13)),
        (child("Bo", 9), child("Ug", 8, CHA=18)),
    ],
)
def test_a_leader_is_of_the_tribe_grown_and_of_an_age_before_cha_and_pow_count(better, worse):
    assert leader_after(worse, better) == "Bo"


@pytest.mark.parametrize(
    ("old", "details", "rolls", "worth"),
    [
        (OLD, {}, {"claim Bo": HIGHEST}, 5),
        (OLD, {"father": "Old"}, {}, 4),
        (OLD, {"mother": "Old"}, {}, 4),
        (OLD.but(mate="Bo"), {}, {}, 4),
    ],
)
def test_a_d6_adds_to_a_claim_and_so_does_being_next_of_kin(old, details, rolls, worth):
    bo, ug = man("Bo", **details), man("Ug", CHA=10 + worth)
    assert leader_after(old, bo, ug, rolls=rolls) == "Bo"  # of two equal claims, the first stands
    assert leader_after(old, ug, bo, rolls=rolls) == "Ug"


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ([man("Bo"), man("Ug", hp=0)], "Bo takes the lead of a tribe that had no leader."),
        ([OLD.but(name="Older"), OLD, man("Bo")], "Bo leads the tribe after Old."),
        ([OLD, man("Bo", father="Old")], "Bo leads the tribe after Old, as next of kin."),
    ],
)
def test_a_succession_goes_into_the_chronicle_of_the_coming_year(members, words):
    after, event = succeed(leaderless(*members, years=7), 1)
    assert told(live(leaderless(*members)), "succession") == [words]
    assert (after.years, [(line.year, line.text) for line in after.chronicle]) == (7, [(8, event.text)])
    assert [each.name for each in after.members if each.role == "Leader"] == ["Bo"]


@pytest.mark.parametrize(("hp", "heirs", "left"), [(10, ["Wood bowl"], []), (0, [], ["Wood bowl", "Sinew"])])
def test_the_tribes_wares_pass_on_only_from_a_leader_who_dies_in_the_year(hp, heirs, left):
    old = hominid.give(OLD.but(hp=hp), hominid.item("Wood bowl"), hominid.item("Sinew"))
    after = live(leaderless(old, woman("Ama"), preset="Crafters"), {"death Old": LOWEST}).tribe
    assert [item.name for item in after.leader.gear] == heirs
    assert ([item.name for item in after["Old"].gear], after["Old"].role) == (left, "Former leader")
