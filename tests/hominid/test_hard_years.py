"""Hunger, winters, troubles and deaths in a tribe's year."""

import pytest
from small_tribes import HIGHEST, LOWEST, band, child, happens, has_chance, leaderless, live, man, men, told, woman

from gmkit import GmkitError, hominid
from gmkit.hominid.years.annals import Wording
from gmkit.hominid.years.deaths import Mortality

DEATH = "death Bo"
HUNGRY, HARD, GOOD = {"hunger": LOWEST}, {"winter": LOWEST}, {"winter": HIGHEST}


def children(count):
    return [child(f"Child {number}") for number in range(count)]


@pytest.mark.parametrize(
    ("members", "unfed"),
    [
        ([], 0),
        ([man("Bo", role="Hunter")], 0),
        ([man("Bo", role="Hunter"), *children(8)], 20),
        ([man("Bo", role="Gatherer"), *children(2)], 25),
        ([*men(2), man("Bo", group="shaman")], 25),
        ([*men(2), man("Bo", group="wanderer")], 0),
    ],
)
def test_hunger_is_three_percent_likelier_for_each_percent_unfed(members, unfed):
    assert has_chance(4 + 3 * unfed, "hunger", band(*members))


@pytest.mark.parametrize(
    ("tribe", "words"),
    [
        (band(), "the herds take another path"),
        (leaderless(child("Bo")), "there is no hunter to feed one mouth"),
        (band(child("Bo")), "there is no hunter to feed 2 mouths"),
        (band(*men(1, role="Hunter")), "only Man 1 to hunt for 2 mouths"),
        (band(*men(3, role="Hunter")), "only Man 1, Man 2 and Man 3 to hunt for 4 mouths"),
    ],
)
def test_a_hungry_year_says_why(tribe, words):
    assert told(live(tribe, HUNGRY, life={"Hunter feeds": 0}), "hunger") == [f"A hungry year: {words}."]


@pytest.mark.parametrize(
    ("rolls", "winter"),
    [
        ({"winter": 19.99}, ["A hard winter: snow shuts the tribe in at the cave."]),
        ({"winter": 20.01}, []),
        ({"winter": 79.99}, []),
        ({"winter": 80.01}, ["A good winter: game stays close to the cave."]),
        (GOOD | HUNGRY, []),
    ],
)
def test_a_fifth_of_winters_are_hard_and_a_fifth_good_unless_the_tribe_is_hungry(rolls, winter):
    assert told(live(band(), rolls), "winter") == winter
    assert told(live(band(), rolls, struck=["winter"]), "winter") == []


def test_a_gms_wording_is_used_and_a_word_in_braces_that_means_nothing_stays():
    lists = {Wording: [Wording(name="Hard winter", lines="Ice at {camp} and {elsewhere}.")]}
    assert repr(live(band(camps={}), HARD | HUNGRY, lists=lists)).splitlines() == [
        "A hungry year: the herds take another path.",
        "Ice at the winter camp and {elsewhere}.",
    ]
    with pytest.raises(GmkitError):
        Wording.of(name="Hard winter", lines="")


def test_a_trouble_ends_two_years_in_five():
    tribe = band(trouble="Wolves.")
    year = live(tribe, {"trouble": LOWEST})
    assert has_chance(40, "trouble", tribe) and live(tribe).tribe.trouble == "Wolves."
    assert (year.tribe.trouble, told(year, "trouble")) == ("", ["A trouble is over: “Wolves.”"])


def test_a_trouble_begins_three_years_in_five():
    year = live(band(), {"trouble": LOWEST})
    assert has_chance(60, "trouble", band())
    assert year.tribe.trouble and told(year, "trouble") == [f"A new trouble: {year.tribe.trouble}"]


def test_what_has_no_chance_never_happens_and_one_percent_can():
    assert not happens("trouble", band(), life={"Trouble begins": 0})
    assert has_chance(1, "trouble", band(), life={"Trouble begins": 1})


@pytest.mark.parametrize(
    ("person", "rolls", "chance"),
    [
        (child("Bo", 2), {}, 4),
        (child("Bo", 3), {}, 1),
        (man("Bo", 14), {}, 1.2),
        (man("Bo", role="Hunter"), {}, 1.8),
        (man("Bo", 48, role="Hunter"), {}, 4),
        (man("Bo", 72), {}, 30),
        (man("Bo", 72), GOOD, 18),
        (child("Bo", 2, CON=9), HUNGRY, 6),
        (child("Bo", 2, CON=8), HUNGRY, 12),
        (child("Bo", 2, CON=9), HARD, 6),
        (child("Bo", 2, CON=8), HARD, 12),
        (child("Bo", 2, CON=8), {}, 4),
    ],
)
def test_the_chance_of_death_goes_by_age_role_hardship_and_con(person, rolls, chance):
    assert has_chance(chance, DEATH, band(person), rolls)


@pytest.mark.parametrize(
    ("rolls", "words"),
    [
        ({DEATH: 3}, "dies of a fever in one night"),
        ({DEATH: 5} | HUNGRY, "starves"),
        ({DEATH: 5} | HARD, "dies of the cold"),
    ],
)
def test_a_death_is_told_with_its_cause(rolls, words):
    assert told(live(band(child("Bo", 2)), rolls), "death") == [f"Bo, aged 2, {words}."]


def test_a_gms_row_of_deaths_needs_no_hardship_or_cause_and_spares_the_younger():
    lists = {Mortality: [Mortality(name="Safe", from_age=20, chance=0), Mortality(name="End", from_age=40, chance=100)]}
    tribe = band(man("Young", 19), man("Safe", 39), man("Bo", 40))
    rolls = {f"death {each.name}": LOWEST for each in tribe}
    for fortune in ({}, HUNGRY | HARD):
        assert told(live(tribe, rolls | fortune, lists=lists), "death") == ["Bo, aged 40, dies."]


def test_the_dead_are_buried_with_their_goods_and_leave_their_mates_single():
    bo = hominid.give(man("Bo", mate="Ama"), hominid.item("Wood bowl"), hominid.item("Sinew"))
    after = live(band(bo, woman("Ama", mate="Bo"), preset="Crafters"), {DEATH: LOWEST}).tribe
    assert (after["Bo"].hp, after["Bo"].gear, after["Bo"].mate, after["Ama"].mate) == (0, (), "Ama", "")


@pytest.mark.parametrize("hers", [{"mate": "Ug"}, {"mate": "Bo", "locked": True}, {"mate": "Bo", "hp": 0}])
def test_a_death_does_not_unmate_the_locked_the_dead_or_anothers_mate(hers):
    after = live(band(man("Bo", mate="Ama"), woman("Ama", **hers)), {DEATH: LOWEST}).tribe
    assert not after["Bo"].alive and after["Ama"].mate == hers["mate"]
