"""What a tribe says of its members, and what a notable tribe's row asks of the dice."""

from random import Random

import pytest
from small_tribes import LOWEST, Loaded, band, child, man, with_lists, woman

from gmkit import GmkitError, hominid
from gmkit.hominid.chronicle import Memory
from gmkit.hominid.members import Maker
from gmkit.hominid.naming import NameWord
from gmkit.hominid.tribes import Preset, camps_in, named_after
from gmkit.rules import BUILT_IN

FEWEST = {"male": 3, "female": 3, "child": 2, "shaman": 1, "wanderer": 1}


def notable(rolls=FEWEST, seed=1, **row):
    rules = with_lists({Preset: [Preset(name="Own", region="Hills", **row)]})
    return hominid.tribe(preset="Own", seed=seed, rolls=rolls, rules=rules)


def test_members_are_listed_by_hearth_or_by_what_they_are_and_the_dead_come_last():
    hearthless = man("Sage", group="shaman"), man("Guest", group="wanderer"), child("Tot"), man("Ug")
    tribe = band(man("Dead", family="Elk", hp=0), man("Bo", family="Elk"), *hearthless)
    assert [(heading, *map(str, people)) for heading, people in tribe.families.items()] == [
        ("Elk hearth", "Bo"),
        ("Shamen", "Sage"),
        ("Wanderers", "Guest"),
        ("Captives", "Tot"),
        ("Others", "Ug"),
        ("High hearth", "Chief"),
        ("The dead", "Dead"),
    ]
    assert list(band().families) == ["High hearth"]
    assert [each.name for each in tribe.adults] == ["Bo", "Sage", "Guest", "Ug", "Chief"]
    assert tribe.ids_by_name.keys() == {each.name for each in tribe.members}


def test_a_member_is_found_in_any_case_but_not_in_the_plural():
    tribe = band(man("Horn"))
    assert tribe["horn"].name == "Horn"
    with pytest.raises(GmkitError):
        tribe["Horns"]


def test_a_new_name_reaches_kin_the_gone_and_whole_words_of_the_chronicle():
    line = Memory(year=1, kind="birth", text="Bo's son is Bon.")
    tribe = band(woman("Ama", mate="Bo"), gone={"Bon": ("Ama", "Bo")}, chronicle=(line,)).kin_renamed("Bo", "Ug")
    assert (tribe["Ama"].mate, tribe.gone, tribe.chronicle[0].text) == (
        "Ug",
        {"Bon": ("Ama", "Ug")},
        "Ug's son is Bon.",
    )


def test_a_tribe_that_was_saved_without_years_has_lived_none():
    assert band().years == 0


def test_a_row_with_no_size_takes_any_dice():
    assert len(notable()) == len(notable(fewest=8, most=8)) == 8


@pytest.mark.parametrize(
    ("row", "needs"),
    [
        ({"fewest": 9}, "9 to 999 members"),
        ({"most": 7}, "0 to 7 members"),
        ({"slaves": "1D3"}, "0 to 999 members, 3 children"),
        ({"shaman": "Toeskin"}, "0 to 999 members, a shaman"),
    ],
)
def test_typed_dice_that_do_not_fit_a_notable_tribe_are_refused_with_its_needs(row, needs):
    with pytest.raises(GmkitError, match=f"what Own must have: {needs}.$"):
        notable(**row)


def test_a_notable_tribe_is_of_its_first_species_and_has_its_shaman_as_printed():
    tribe = notable(FEWEST | {"shaman": 2}, species="Apeman; Human", shaman="Toeskin", slaves="2")
    assert tribe.species == "Apeman" and [each.role for each in tribe if each.group == "child"] == ["Slave"] * 2
    assert list(tribe["Toeskin"].characteristics.values()) == [9, 11, 9, 16, 14, 13, 14]


def test_a_tribe_has_two_or_three_elders():
    assert {sum(each.role == "Elder" for each in notable(seed=seed)) for seed in range(8)} == {2, 3}


def test_a_notable_tribe_has_its_written_attitudes():
    assert hominid.tribe(preset="Crafters", seed=1, rolls=FEWEST).attitudes["Slavers"].startswith("Fearful")


def test_a_member_is_made_without_an_age_or_traits():
    new = Maker(1, BUILT_IN, ["Human"], (), []).member("male", "Scout")
    assert (new.age, new.colour) == (None, {})


def test_a_tribe_is_named_for_two_words_of_its_spirit_at_most():
    rules = with_lists({NameWord: [NameWord(name="Red", place="epithet")]})
    assert named_after("Cave Bear of old", Loaded(LOWEST), rules) == "People of the Red Cave Bear"


def test_a_region_with_few_camps_gives_the_first_seasons_one():
    assert camps_in(["the cave"], Random(1)) == {"Spring": "the cave"}


@pytest.mark.parametrize("sex", ["male", "female"])
def test_a_named_leader_is_of_the_rows_sex_and_the_best_of_several(sex):
    plain, named = notable(leader_sex=sex).leader, notable(leader_sex=sex, leader="Ug").leader
    assert (named.name, named.sex, named.group, named.family) == ("Ug", sex, sex, plain.family)
    assert sum(named.characteristics.values()) > sum(plain.characteristics.values())
