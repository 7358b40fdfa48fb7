"""Who acts when: joining, leaving, delaying, and what lasts until someone's turn."""

import pytest
from plain_hominids import APE, UG, assert_takes_only, combatant, fight_of, refused

from gmkit.hominid.combatant import Condition, Turn
from gmkit.hominid.fight import Fight

ALIVE = {"ash", "birch", "cedar", "new"}
READY = fight_of(combatant("Ash", 15), combatant("Birch", 10), combatant("Cedar", 5, "foes"))


def after_turns(number, fight=READY):
    for _ in range(number):
        fight = fight.next_turn(ALIVE)
    return fight


def test_a_fight_saved_with_only_its_name_has_not_begun():
    fight = Fight(name="Ford")
    assert (fight.round, fight.lines, fight.struck, fight.over, fight.rehearsal) == (0, 0, False, False, False)


def test_a_combatant_saved_with_no_marks_stands_fresh_and_in_sight_at_the_start_of_the_line():
    ash = READY["Ash"]
    assert (ash.at, ash.arrives, ash.way_out) == (0, 0, "fled")
    assert not any([ash.hidden, ash.acted, ash.delaying, ash.defended, ash.faced_paint, ash.fell, ash.holds])
    assert not Turn(id="ash").struck


def test_a_label_is_found_in_any_case_but_not_in_the_plural():
    assert READY["CEDAR"].id == "cedar"
    with refused("no combatant in Ford"):
        READY["Cedars"]


def test_a_namesake_counts_as_present_only_in_a_rehearsal():
    rehearsal = READY.but(rehearsal=True)
    assert READY.has("ash", "Renamed") and not READY.has("other", "Ash")
    assert rehearsal.has("other", "Ash") and not rehearsal.has("other", "Elm") and not rehearsal.has("", "Ash")


@pytest.mark.parametrize(
    ("turns", "dexterity", "place", "waits"),
    [(1, 20, 0, True), (1, 12, 1, False), (2, 12, 1, True), (2, 7, 2, False), (3, 7, 2, True), (3, 1, 3, False)],
)
def test_a_newcomer_waits_for_the_next_round_only_if_their_place_has_gone_by(turns, dexterity, place, waits):
    joined = after_turns(turns).add(combatant("New", dexterity)).combatants[place]
    assert (joined.label, joined.acted) == ("New", waits)


def test_a_fight_holds_three_hundred():
    full = fight_of(*(combatant(f"Ape {n}") for n in range(299))).add(combatant("Last"))
    with refused("at most 300"):
        full.add(combatant("New"))


def test_someone_who_is_removed_while_delaying_still_has_that_turn_on_their_return():
    fight = after_turns(1).delay(ALIVE).remove("Ash", ALIVE).add(combatant("Ash", 15))
    assert fight["Ash"].delaying and fight.left == ()


def test_removing_whoever_is_acting_passes_the_turn_on_if_anyone_can_take_it():
    assert after_turns(1).remove("Ash", ALIVE).current == "birch"
    assert after_turns(1).change("Birch", status="fled").remove("Ash", {"ash", "birch"}).current == ""


def test_the_dead_and_the_fled_take_no_turn():
    with refused("Nobody here can take a turn"):
        READY.change("Ash", status="fled").next_turn({"ash"})


def test_turns_that_were_broken_into_go_on_in_reverse_and_keep_their_spent_attack():
    fight = after_turns(1).delay(ALIVE).delay(ALIVE).after_deed("Cedar")
    fight = fight.act_now("Ash", ALIVE).act_now("Birch", ALIVE)
    turns = [after_turns(number, fight) for number in range(4)]
    assert [(each.round, each.current, each.struck) for each in turns] == [
        (1, "birch", False),
        (1, "ash", False),
        (1, "cedar", True),
        (2, "ash", False),
    ]


def test_ending_a_fight_clears_the_round_and_keeps_only_reinforcements_that_are_still_to_come():
    fight = after_turns(4).after_deed("Ash").change("Birch", arrives=2).change("Cedar", arrives=5).ended()
    assert [each.arrives for each in fight.combatants] == [0, 0, 5]
    assert (fight.round, fight.current, fight.struck, fight.over) == (0, "", False, True)


def test_a_condition_set_before_the_fight_lasts_until_that_turn_in_round_one():
    dazed = READY.condition("dazed", None, "Birch", "start")
    fight = READY.change("Ash", conditions=(dazed,))
    assert [after_turns(number, fight)["Ash"].conditions for number in (1, 2)] == [(dazed,), ()]


def test_a_condition_with_no_end_outlasts_a_turn_that_nobody_held():
    lame = Condition(name="lame", edge="end")
    assert READY.but(round=1).change("Ash", conditions=(lame,)).next_turn(ALIVE)["Ash"].conditions == (lame,)


def test_a_condition_is_secret_and_changes_no_skill_unless_the_gm_says():
    lame = Condition(name="lame")
    assert (lame.told, lame.label, combatant("Ash", conditions=(lame,)).modifiers) == (False, "lame", ())
    assert lame.but(modifier=-20).label == "lame −20"
    assert lame.but(modifier=5, skill="See").label == "lame (See +5)"
    assert_takes_only(-999, 999, lambda amount: lame.but(modifier=amount))


def test_war_paint_frightens_only_hominid_foes_who_can_see_it():
    fighters = {"ash": UG.but(painted=True), "birch": UG, "cedar": UG}
    assert [each.label for each in READY.frightened(fighters)] == ["Cedar"]
    assert READY.change("Ash", hidden=True).frightened(fighters) == []
    assert READY.after_paint("Cedar", stood_firm=True).frightened(fighters) == []
    assert READY.frightened(fighters | {"cedar": APE}) == []
