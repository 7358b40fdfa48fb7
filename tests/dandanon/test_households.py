"""The ages and kin of one household, and the names and traits that are dealt to its people."""

from itertools import islice
from random import Random

import pytest
from small_tribes import HIGHEST, LOWEST, Loaded, with_lists

from gmkit import GmkitError, dandanon
from gmkit.dandanon.ages import Ages
from gmkit.dandanon.colour import Deck, Look, fresh_words
from gmkit.dandanon.households import HouseholdKind, Member, household
from gmkit.dandanon.naming import FamilyNamePart, NamePart, Namer, family_names
from gmkit.dandanon.villages import Trade
from gmkit.rules import BUILT_IN

HUMAN = Ages(None, BUILT_IN)
BEGGAR = dandanon.social_class("human", 1)


def house(roll, head, room=40, **row):
    """The lowest roll makes women and the highest men."""
    return household(room, [HouseholdKind(name="Own", youngest=head, oldest=head, **row)], HUMAN, Loaded(roll))


def parts(firsts, seconds, kind=NamePart):
    places = dict.fromkeys(firsts.split(), "first") | dict.fromkeys(seconds.split(), "second")
    return [kind(name=name, place=place) for name, place in places.items()]


def test_a_race_stretches_a_humans_years_to_its_lifespan():
    elf = Ages(750, BUILT_IN)
    assert [elf.own(19, Loaded(roll)) for roll in (LOWEST, HIGHEST)] == [190, 199]
    assert [elf.human(age) for age in (189, 190, 199)] == [18, 19, 19]
    assert Ages(-5, BUILT_IN).human(1) == 75


@pytest.mark.parametrize(
    ("roll", "head", "mate"), [(LOWEST, 40, 34), (HIGHEST, 40, 46), (LOWEST, 20, 18), (HIGHEST, 70, 74)]
)
def test_a_mate_is_of_the_other_sex_within_six_years_grown_and_not_too_old(roll, head, mate):
    first, second = house(roll, head, mate=True)
    assert (first.years, first.mate, second.years, second.mate) == (head, 1, mate, 0) and first.sex != second.sex


@pytest.mark.parametrize(
    ("roll", "head", "eldest", "youngest"), [(LOWEST, 30, 5, 0), (LOWEST, 50, 22, 9), (HIGHEST, 50, 22, 15)]
)
def test_children_at_home_were_born_to_grown_parents_and_a_mother_under_42(roll, head, eldest, youngest):
    members = house(roll, head, mate=True, fewest_children=30, most_children=30)
    assert [each.years for each in members[2:]] == list(range(eldest, youngest - 1, -1))
    assert {(members[each.mother].sex, members[each.father].sex) for each in members[2:]} == {("female", "male")}


@pytest.mark.parametrize(
    ("roll", "head", "parent"),
    [(LOWEST, 30, [49]), (HIGHEST, 30, [71]), (HIGHEST, 40, [74]), (LOWEST, 55, [74]), (LOWEST, 56, [])],
)
def test_an_old_parent_lives_there_if_one_could_be_alive(roll, head, parent):
    assert [each.years for each in house(roll, head, parent=True)[1:]] == parent


@pytest.mark.parametrize(("room", "people"), [(3, 1), (4, 4), (5, 5), (9, 6)])
def test_a_household_fits_its_room_or_is_one_alone(room, people):
    assert len(house(HIGHEST, 40, room, mate=True, parent=True, fewest_children=1, most_children=3)) == people


def test_a_kind_with_only_a_name_is_one_adult_of_20_to_70_with_a_share_of_one():
    kinds = [HouseholdKind(name="Plain")]
    assert household(9, kinds, HUMAN, Loaded(LOWEST)) == [Member("female", 20)]
    assert household(9, kinds, HUMAN, Loaded(HIGHEST)) == [Member("male", 70)]
    kinds.append(HouseholdKind(name="Pair", mate=True, share=1))
    assert [len(household(9, kinds, HUMAN, Loaded(roll))) for roll in (49, 51)] == [1, 2]


@pytest.mark.parametrize("row", [{"youngest": 31, "oldest": 30}, {"fewest_children": 2, "most_children": 1}])
def test_a_kind_whose_least_is_above_its_most_is_refused(row):
    with pytest.raises(GmkitError, match="older than the oldest"):
        HouseholdKind.of(name="Odd", **row)


def test_a_deck_deals_each_row_only_within_its_ages():
    deck = Deck([Look(name="Spotty", youngest=12, oldest=15)], Random(1))
    assert [deck.words(BEGGAR, years) for years in (11, 12, 15, 16)] == ["", "Spotty", "Spotty", ""]


def test_a_look_with_no_ages_is_for_twelve_and_over_and_such_a_trade_for_anyone():
    assert [Look(name="Tall").suits_age(years) for years in (11, 12, 999, 1000)] == [False, True, True, False]
    assert Trade(name="Digger").suits_age(0)


def test_a_fresh_look_suits_the_age_and_class_and_is_not_the_old_one():
    unfit = Look(name="Grey", youngest=60), Look(name="Crowned", classes="Royalty"), Look(name="Tall")
    for rows, look in [(unfit, None), ((*unfit, Look(name="Thin")), "Thin")]:
        assert fresh_words(BEGGAR, 30, Random(1), with_lists({Look: rows}), {"look": "Tall"}).get("look") == look


def test_a_name_ends_as_the_sex_allows():
    rows = [*parts("Al", ""), NamePart(name="a", place="second", sex="female"), *parts("", "en")]
    namer = Namer(rows, Loaded(LOWEST))
    assert [namer.name("male"), namer.name("female", "Hill")] == ["Alen", "Ala Hill"]


def test_every_ending_is_used_before_a_name_gets_a_number():
    namer = Namer(parts("Al", "a o"), Loaded(LOWEST), taken=["ALA"])
    assert [namer.name() for _ in range(3)] == ["Alo", "Alo 2", "Alo 3"]


def test_beginnings_that_end_alike_get_different_endings():
    for firsts, endings in [("Bal Tol", ["a", "o"]), ("Bal Tan", ["a", "a"])]:
        namer = Namer(parts(firsts, "a o"), Loaded(LOWEST))
        assert [namer.name()[-1] for _ in range(2)] == endings


@pytest.mark.parametrize("seed", range(4))
def test_a_beginning_that_a_taken_name_has_comes_last(seed):
    namer = Namer(parts("Al Bert Beo", "a"), Random(seed), taken=["Alwin", "Berin"])
    assert namer.name() == "Beoa"


def test_a_long_part_is_cut_to_eighteen_letters_and_a_missing_one_is_a():
    assert Namer(parts("B" * 19, ""), Random(1)).name() == "B" * 18 + "A"


def test_no_family_name_comes_twice_until_all_have_come():
    rules = with_lists({FamilyNamePart: parts("Ash Elm Oak", "by ford ton", FamilyNamePart)})
    assert len(set(islice(family_names(Random(1), rules), 9))) == 9
