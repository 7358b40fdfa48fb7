import pytest

from gmkit import hominid
from gmkit.hominid.ages import fitting_age
from gmkit.hominid.kin import close_kin, with_kin

TRIBES = [hominid.tribe(seed=seed) for seed in range(40)]
KIN = {"mother": "", "father": "", "mate": ""}


def check_families(members):
    by_name = {each.name: each for each in members}
    for each in members:
        assert (each.age < 14) == (each.group == "child")
        if each.mother:
            mother = by_name[each.mother]
            assert mother.sex == "female" and 16 <= mother.age - each.age <= 42 and mother.family == each.family
        if each.father:
            assert by_name[each.father].sex == "male" and 16 <= by_name[each.father].age - each.age <= 60
        if each.mate:
            mate = by_name[each.mate]
            assert mate.mate == each.name and mate.sex != each.sex and mate.family == each.family and each.age >= 16
            assert not ({each.name, each.mother, each.father} & {mate.name, mate.mother, mate.father}) - {""}


def test_hearths_are_families():
    for tribe in TRIBES:
        check_families(tribe.members)
    at_hearths = [each for tribe in TRIBES for each in tribe if each.family]
    parents = {(tribe.name, name) for tribe in TRIBES for each in tribe for name in (each.mother, each.father)}
    alone = [
        each
        for tribe in TRIBES
        for each in tribe
        if each.family and not (each.mother or each.father or each.mate or (tribe.name, each.name) in parents)
    ]
    children = [each for each in at_hearths if each.group == "child"]
    assert len(alone) < 0.06 * len(at_hearths)
    assert sum(bool(each.mother) for each in children) > 0.9 * len(children)


def test_the_old_are_old_and_beasts_have_no_age():
    assert all(each.age > 45 for each in TRIBES[0] if each.role == "Elder")
    assert hominid.tribe(preset="Fishers", seed=1).leader.age >= 60
    assert hominid.tribe(preset="Home tribe", seed=1)["Toeskin"].age > 55 < hominid.beast("Toeskin").age
    assert 16 <= hominid.character(seed=1).age <= 44 and 16 <= hominid.beast("Fisher", 1).age <= 44
    assert hominid.beast("mammoth").age is None
    assert fitting_age(hominid.character(role="Elder"), 1) > 45


def test_saved_people_get_ages_and_kin_and_nothing_else_changes():
    saved = [each.but(age=None, **KIN) for each in TRIBES[1]]
    saved[1:4] = saved[1].but(hp=0), saved[2].but(sex=""), saved[3].but(family="", name="Ug")
    filled = with_kin(saved, 1)
    check_families(filled)
    assert [each.but(age=None, **KIN) for each in filled] == saved
    assert filled == with_kin(saved, 1) == with_kin(filled, 2)


def test_a_rerolled_member_takes_over_the_age_and_kin():
    tribe = TRIBES[2]
    old = tribe[next(each.mother for each in tribe if each.mother and each.father)]
    after = tribe.reroll(old, seed=1)
    new = after.members[tribe.members.index(old)]
    assert (new.age, new.mate) == (old.age, old.mate) and new.name != old.name
    check_families(after.members)


@pytest.mark.parametrize("seed", range(5))
def test_kept_mates_stay_together_and_a_mate_left_behind_is_forgotten(seed):
    one, other = [each for each in TRIBES[3] if each.mate and each.sex == "male"][:2]
    after = hominid.tribe(seed=seed, keep=[one, TRIBES[3][one.mate], other])
    assert after[one.name].mate == one.mate and after[one.mate].family == after[one.name].family
    assert after[other.name].age == other.age and after[other.name].mate != other.mate
    assert all(after[each.mate].mate == each.name for each in after if each.mate)


def test_first_cousins_are_close_kin_and_second_cousins_are_not():
    parents = {"A": ("G", ""), "B": ("G", "H"), "a": ("A", ""), "b": ("", "B"), "aa": ("a", ""), "bb": ("b", "")}
    assert all(close_kin(*pair, parents) for pair in [("A", "B"), ("a", "B"), ("a", "b"), ("a", "G"), ("a", "A")])
    assert not close_kin("aa", "bb", parents) and not close_kin("G", "H", parents)
