"""An adventure's calls and fights, and who plays its sick, its captives and its teacher."""

from random import Random

import pytest
from plain_hominids import UG, refused, skilled

from gmkit import hominid
from gmkit.hominid.adventure import Adventure, Battle, Call
from gmkit.hominid.disease import cast_parts

SEERESS = skilled(UG, Poisons=80, Art=74).but(name="Seeress", role="Leader")


def person(name, **facts):
    return UG.but(name=name, **facts)


def test_a_call_has_no_modifier_unless_one_is_written():
    assert [Call.read(words) for words in ("See", "See +0", "See -999")] == [("See", 0), ("See", 0), ("See", -999)]
    with refused("from 0 to 999"):
        Call.read("See +1000")


def test_a_fight_s_allies_follow_its_foes():
    assert Battle.read("Guards: 2 slavers; allies: 2 fishers") == ("Guards", "2 slavers", "2 fishers")


def test_an_adventure_gives_no_food_unless_it_says():
    assert Adventure.read("Hunt", "## The trail").food == 0


@pytest.mark.parametrize(
    "lesser_and_greater",
    [
        ({"role": "Shaman"}, {"role": "Leader"}),
        ({"role": "Elder"}, {"role": "Shaman"}),
        ({"role": "Hunter"}, {"role": "Elder"}),
        ({"group": "child"}, {"group": "male"}),
        ({"role": "Leader", "hp": 0}, {"group": "child"}),
    ],
)
def test_the_highest_in_rank_who_lives_learns_what_the_written_leader_can_teach(lesser_and_greater):
    lesser, greater = (person(name, **facts) for name, facts in zip("AB", lesser_and_greater, strict=True))
    assert cast_parts([SEERESS], [lesser, greater]) == [skilled(greater, Poisons=80)]


def test_no_teacher_is_cast_without_lore_or_without_anyone_alive():
    assert cast_parts([UG], [UG]) == cast_parts([SEERESS], [UG.but(hp=0)]) == []


def test_the_sick_are_made_up_to_their_number_from_the_living_who_hold_no_rank():
    written = [person("W", sick_days=days) for days in (2, 3, 4)]
    spared = [person("A", role="Shaman"), person("B", role="Leader"), person("C", hp=0), person("D", sick_days=9)]
    cast = cast_parts(written, [*spared, person("E"), person("F"), person("G")])
    assert [(each.name, each.sick_days) for each in cast] == [("E", 3), ("F", 4)]


def test_captives_get_their_note_unless_the_gm_has_written_one():
    slave = person("A", group="child", role="Slave")
    players = [slave, slave.but(name="B", notes="Mine."), slave.but(name="C", group="male")]
    assert cast_parts([slave.but(notes="Stolen.")], players) == [slave.but(notes="Stolen.")]


@pytest.mark.parametrize(("end", "days"), [(min, 2), (max, 8)])
def test_the_disease_opens_with_five_sick_some_stolen_children_and_three_days_of_food(end, days):
    random = Random(1)
    random.randint = end
    adventure = hominid.the_disease(random)
    home, fishers, slavers = adventure.tribes
    assert [each.sick_days for each in home if each.sick_days is not None] == [days] * 5
    assert {(each.group, each.role) for each in slavers if "Stolen" in each.notes} == {("child", "Slave")}
    assert fishers.members[0].skills["Poisons"] >= 75
    assert adventure.food == 3 * len(adventure.party)
