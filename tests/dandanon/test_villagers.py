"""A village's trades, notables and lists."""

from collections import Counter

import pytest
from small_tribes import with_lists

from gmkit import GmkitError, dandanon
from gmkit.dandanon.classes import ClassBonus
from gmkit.dandanon.households import HouseholdKind
from gmkit.dandanon.naming import FamilyNamePart
from gmkit.dandanon.villages import Trade
from gmkit.rules import BUILT_IN

VILLAGE = dandanon.found_village("human", seed=1)


def founded(lists, people=60):
    return dandanon.found_village("human", people, seed=1, rules=with_lists(lists))


def heads(village):
    return [village[house.head] for house in village.households]


def test_a_village_is_of_a_hundred_unless_another_size_up_to_ten_thousand_is_given():
    assert len(VILLAGE) == len(dandanon.village("human", seed=1)) == 100
    assert VILLAGE.about == f"100 people in {len(VILLAGE.households)} households"
    assert dandanon.found_village("human", 1).about == "1 person in 1 household"
    for people in (0, 10_001):
        with pytest.raises(GmkitError, match="from 1 to 10,000,"):
            dandanon.found_village("human", people)


def test_a_share_is_from_nothing_to_a_million():
    assert dandanon.found_village({"human": 0, "dwarf": 1_000_000}, 2).races == {"Dwarf": 2}
    with pytest.raises(GmkitError, match="share of dwarf"):
        dandanon.found_village({"dwarf": 1_000_001}, 2)


def test_the_households_and_the_classes_account_for_everyone():
    assert [number for house in VILLAGE.households for number in house.numbers] == list(range(100))
    assert list(VILLAGE.classes.items()) == Counter(each.social_class for each in VILLAGE).most_common()


def test_households_of_one_name_are_numbered_from_the_second():
    rows = [FamilyNamePart(name="Ash", place="first"), FamilyNamePart(name="by", place="second")]
    names = [house.name for house in founded({FamilyNamePart: rows}, 20).households]
    assert names[:3] == ["Ashby", "Ashby 2", "Ashby 3"]


@pytest.mark.parametrize(("offices", "held", "notables"), [(0, 0, 3), (1, 1, 3), (5, 5, 5), (10, 9, 9)])
def test_notables_are_up_to_nine_officers_made_up_to_three_with_the_richest_heads(offices, held, notables):
    rows = [Trade(name=f"Office {number}", office=True) for number in range(offices)]
    village = founded({Trade: [Trade(name="Too young", oldest=5, office=True), *rows, Trade(name="Digger")]})
    assert [each.trade for each in village.notables] == [row.name for row in rows[:held]] + ["Digger"] * (
        notables - held
    )
    purses = sorted((each.money for each in heads(village) if each.trade == "Digger"), reverse=True)
    assert [each.money for each in village.notables[held:]] == purses[: notables - held]


def test_the_young_learn_the_heads_trade_if_they_are_of_the_heads_class_and_else_one_of_their_own():
    trades = [
        Trade(name=f"{name} {number}", classes=name, apprentice=f"{name} {number}")
        for name in BUILT_IN.rows(ClassBonus)
        for number in range(9)
    ]
    kinds = [HouseholdKind(name="Large", youngest=45, oldest=45, mate=True, fewest_children=9, most_children=9)]
    village, seen = founded({Trade: trades, HouseholdKind: kinds}, 200), set()
    for _, (head, *others) in village.by_household():
        for each in (each for each in others if 12 <= each.age < 18):
            assert (each.trade == head.trade) == (each.social_class == head.social_class)
            seen.add(each.trade == head.trade)
    assert seen == {True, False}


@pytest.mark.parametrize("field", ["name", "social_class", "trade", "look", "want", "quirk"])
def test_a_villager_is_found_by_anything_that_is_told_of_them(field):
    found = VILLAGE.matching(getattr(VILLAGE[0], field).upper())
    assert 0 in found and len(found) < 100


def test_a_name_is_found_without_its_accents():
    village = VILLAGE.but(people=(VILLAGE.people[0]._replace(name="Zoëx"), *VILLAGE.people[1:]))
    assert village.matching("zoex") == [0]


def test_each_villager_is_a_non_player_with_rolls_of_their_own():
    people = [VILLAGE.character(number) for number in (0, 1, 2, 3, 99)]
    assert len({tuple(each.rolls.values()) for each in people}) == 5 and not any(each.player for each in people)
    for number in (-1, 100):
        with pytest.raises(GmkitError, match="from 0 to 99,"):
            VILLAGE.character(number)


def test_villagers_age_with_the_years_and_those_who_are_met_are_not_saved_with_the_village():
    young = next(each for each in VILLAGE if each.is_child)
    met = {0: VILLAGE.character(0).but(name="Tim")}
    assert VILLAGE.as_known("Ashby", met)[young.number].age == young.age == VILLAGE.people[young.number].age
    later = VILLAGE.as_known(VILLAGE.name, met, 18 - young.age)
    assert (later[young.number].age, later[young.number].is_child, later[0].name) == (18, False, "Tim")
    assert young.alive and later.model_dump() == VILLAGE.model_dump()
