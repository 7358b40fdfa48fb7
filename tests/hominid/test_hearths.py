"""How people are seated at hearths, given ages and kin, and drawn as a tree."""

from random import Random

import pytest
from small_tribes import HIGHEST, LOWEST, Loaded, child, man, men, with_lists, woman

from gmkit import GmkitError, hominid
from gmkit.hominid import kin
from gmkit.hominid.ages import Ages, fitting_age
from gmkit.hominid.hearths import into_hearths, with_kept
from gmkit.hominid.tree import Tree
from gmkit.rules import BUILT_IN


@pytest.fixture
def family(monkeypatch):
    def at_one_hearth(roll, *people):
        monkeypatch.setattr(kin, "streams", lambda seed: lambda part: Loaded(roll))
        return kin.with_kin([each.but(family="Elk") for each in people])

    return at_one_hearth


def outline(branch):
    names = f"{branch.person} + {branch.mate}" if branch.mate else str(branch.person)
    return (names, "elsewhere" if branch.elsewhere else [outline(each) for each in branch.children])


@pytest.mark.parametrize(
    ("person", "ages"),
    [
        (child("Toeskin"), [1, 13]),
        (man("Bo"), [16, 44]),
        (man("Bo", role="Elder"), [46, 64]),
        (man("Toeskin", role="Elder"), [58, 64]),
    ],
)
def test_an_age_goes_by_childhood_then_name_then_role(person, ages):
    assert [fitting_age(person, Loaded(roll)) for roll in (LOWEST, HIGHEST)] == ages


def test_a_gms_ages_are_used_and_a_row_that_is_removed_is_as_built_in():
    rules = with_lists({Ages: [Ages(name="Adult", youngest=20, oldest=20)]})
    assert [fitting_age(each, Loaded(LOWEST), rules=rules) for each in (man("Bo"), child("Tot"))] == [20, 1]
    with pytest.raises(GmkitError, match="youngest cannot be older"):
        Ages.of(name="Adult", youngest=21, oldest=20)


@pytest.mark.parametrize(
    ("role", "adults", "roll", "age"),
    [("Scout", 2, LOWEST, 16), ("Scout", 3, LOWEST, 35), ("Elder", 2, HIGHEST, 50), ("Elder", 3, HIGHEST, 64)],
)
def test_the_head_of_a_hearth_is_of_an_age_to_be_parent_to_the_rest(family, role, adults, roll, age):
    assert family(roll, *men(adults, age=None, role=role))[0].age == age


@pytest.mark.parametrize(("hers", "roll", "his"), [(30, LOWEST, 24), (30, HIGHEST, 36), (16, LOWEST, 16)])
def test_a_mate_is_within_six_years(family, hers, roll, his):
    ama, bo = family(roll, woman("Ama", age=hers), man("Bo", age=None))
    assert (ama.mate, bo.mate, bo.age) == ("Bo", "Ama", his)


@pytest.mark.parametrize("known", ["mother", "father", "mate"])
def test_someone_with_any_known_kin_is_given_no_more(family, known):
    bo = man("Bo", age=None, **{known: "Far away"})
    assert family(LOWEST, woman("Ama"), bo)[1] == bo.but(age=16, family="Elk")


@pytest.mark.parametrize(
    ("adults", "parents"),
    [
        ([woman("Eda"), man("Bo", mate="Ama"), woman("Ama", mate="Bo")], ("Ama", "Bo")),
        ([man("Bo"), woman("Eda")], ("Eda", "")),
        ([man("Bo")], ("", "Bo")),
        ([man("Bo", sex=""), man("Ug")], ("", "Ug")),
        ([child("Big", age=30)], ("", "")),
        ([man("Bo", mate="Ama"), woman("Ama", age=70, mate="Bo")], ("", "")),
    ],
)
def test_a_child_is_a_couples_or_else_a_lone_mothers_or_a_lone_fathers(family, adults, parents):
    tot = family(LOWEST, *adults, child("Tot", age=None))[-1]
    assert (tot.mother, tot.father) == parents


def test_a_beast_gets_no_age_and_those_after_it_do():
    beast, bo = kin.with_kin([hominid.beast("mammoth", 1), man("Bo", age=None)], 1)
    assert beast.age is None and 16 <= bo.age <= 44


@pytest.mark.parametrize(("males", "females", "hearths"), [(2, 2, 1), (2, 3, 2), (4, 5, 2), (5, 5, 3), (1, 9, 1)])
def test_there_is_a_hearth_and_another_for_every_five_while_each_has_a_man_and_a_woman(males, females, hearths):
    people = into_hearths([*men(males), *men(females, "Woman", group="female")], Random(1), BUILT_IN)
    assert len({each.family for each in people}) == hearths
    assert len({(each.family, each.group) for each in people}) == 2 * hearths


@pytest.mark.parametrize(
    ("kept", "names", "hearth"),
    [
        (woman("Kept", role="Leader"), ["Kept", "Bo", "Ug"], "Elk"),
        (man("Kept", role="Scout"), ["Head", "Bo", "Kept"], "Fox"),
        (man("Kept", role="Hunter"), ["Head", "Kept", "Ug"], "Owl"),
        (woman("Kept", family="Own"), ["Head", "Bo", "Ug", "Kept"], "Own"),
    ],
)
def test_a_kept_member_takes_the_place_and_hearth_of_the_one_most_like_them(kept, names, hearth):
    new = [man("Head", role="Leader", family="Elk"), man("Bo", family="Owl"), man("Ug", role="Scout", family="Fox")]
    after = {each.name: each.family for each in with_kept(new, [kept])}
    assert (list(after), after["Kept"]) == (names, hearth)


@pytest.mark.parametrize(("old", "hearths"), [("Own", ["Elk", "Elk"]), ("", ["Elk", "Owl"])])
def test_the_kept_share_a_hearth_only_if_they_did_before(old, hearths):
    after = with_kept([man("Bo", family="Elk"), man("Ug", family="Owl")], men(2, family=old))
    assert [each.family for each in after] == hearths


def test_a_kept_child_keeps_a_kept_parent_and_is_not_given_to_a_namesake_of_the_other():
    after = with_kept([man("Bo")], [woman("Ama"), child("Tot", mother="Ama", father="Bo")])
    assert (after[-1].mother, after[-1].father) == ("Ama", "")


def test_a_tree_has_each_couple_once_and_lists_apart_those_with_no_kin():
    couple = woman("Ama", mate="Bo"), man("Bo", mate="Ama")
    tree = Tree("Elks", [*couple, woman("Eda"), child("Tot", mother="Eda"), man("Ug")])
    assert [outline(each) for each in tree.families] == [("Ama + Bo", []), ("Eda", [("Tot", [])])]
    assert [each.name for each in tree.alone] == ["Ug"]


def test_children_of_two_lines_are_drawn_under_the_first():
    daughter, son = woman("Ama", mother="Eda", mate="Bo"), man("Bo", mother="Ila", mate="Ama")
    tree = Tree("Elks", [woman("Eda"), woman("Ila"), daughter, son, child("Tot", mother="Ama", father="Bo")])
    assert [outline(each) for each in tree.families] == [
        ("Eda", [("Ama + Bo", [("Tot", [])])]),
        ("Ila", [("Bo + Ama", "elsewhere")]),
    ]


def test_a_line_that_has_died_out_is_drawn_unless_it_is_asked_not_to_be():
    members = [woman("Eda", hp=0), child("Tot", mother="Eda", hp=0)]
    assert Tree("Elks", members).families and not Tree("Elks", members, whole=False).families
