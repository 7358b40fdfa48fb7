"""What a fight's log tells the GM and the players, and what each of its steps of undo is called."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign import endings


def last_step(campaign):
    return campaign.store.history(1)[0].label


def told(fight):
    """The last line, for the GM and for the players."""
    [line] = fight.log(1)
    return line.text, line.public


def test_each_mark_has_its_own_name_in_undo(campaign, fight):
    for mark, label in [
        ({"status": "Fled"}, "Slaver 1 flees"),
        ({"status": "surrendered"}, "Slaver 1 surrenders"),
        ({"status": ""}, "Slaver 1 is back in the fight"),
        ({"hidden": True}, "Hide Slaver 1"),
        ({"hidden": False}, "Reveal Slaver 1"),
        ({"side": "wolves"}, "Slaver 1 joins wolves"),
        ({"holds": True}, "Slaver 1 holds their ground"),
        ({"holds": False}, "Slaver 1 is free to move"),
        ({"in_pit": True}, "Put Slaver 1 in a pit"),
        ({"in_pit": False}, "Take Slaver 1 out of the pit"),
        ({"arrives": 3}, "Set when Slaver 1 arrives"),
        ({"defended": True}, "Spend Slaver 1’s defence"),
        ({"defended": False}, "Give Slaver 1 back their defence"),
    ]:
        fight.mark("Slaver 1", **mark)
        assert last_step(campaign) == label


def test_what_is_no_mark_cannot_be_set(fight):
    with pytest.raises(GmkitError, match="no mark called “label”"):
        fight.mark("Slaver 1", label="Ug")


def test_turns_and_surprise_are_named_in_undo(campaign, fight):
    fight.surprise("foes")
    assert last_step(campaign) == "Surprise foes"
    fight.surprise("foes", False)
    assert last_step(campaign) == "Warn foes"
    fight.play_turn(attack_roll=99)
    assert campaign.undo() == "Play a turn"
    fight.next_turn()
    assert last_step(campaign) == "Start Ambush"
    fight.next_turn()
    assert last_step(campaign) == "Next turn"
    fight.play_turn(attack_roll=99)
    assert last_step(campaign) == "Play Fisher 2’s turn"


def test_a_condition_is_named_in_undo_for_one_or_for_several(campaign, fight):
    fight.condition(["Slaver 1", "slaver 1"], "lame")
    assert last_step(campaign) == "Slaver 1 is lame"
    fight.condition(["Slaver 1", "Slaver 2"], "marked {}")
    assert last_step(campaign) == "Slaver 1, Slaver 2 are marked {}"
    fight.condition("Slaver 1", "bound {}")
    fight.clear_condition("Slaver 1", "bound {}")
    assert last_step(campaign) == "Slaver 1 is no longer bound {}"


def test_only_the_wound_that_kills_tells_of_a_death(fight):
    fight.next_turn()
    for points, text, public in [
        (0, "Slaver 1 takes 0 damage.", ""),
        (12, "Slaver 1 takes 12 damage.", "Slaver 1 is hurt."),
        (1, "Slaver 1 takes 1 damage and dies.", "Slaver 1 is hurt and dies."),
        (1, "Slaver 1 takes 1 damage.", "Slaver 1 is hurt."),
    ]:
        fight.damage("Slaver 1", points)
        assert told(fight) == (text, public)


def test_healing_tells_the_gm_what_was_really_regained(fight):
    fight.next_turn()
    fight.damage("Slaver 1", 5)
    fight.heal("Slaver 1", 2)
    assert told(fight) == ("Slaver 1 regains 2 HP.", "Slaver 1 is healed.")
    fight.heal("Slaver 1", 50)
    assert told(fight)[0] == "Slaver 1 regains 3 HP."


def test_coming_moving_and_going_are_logged_only_once_the_fight_has_begun(fight):
    def come_and_go(label):
        fight.add("1 ape")
        fight.place(label, -7)
        fight.remove(label)

    come_and_go("Ape 1")
    assert fight.log() == []
    fight.next_turn()
    come_and_go("Ape 2")
    assert [line.text for line in fight.log()] == ["Ape 2 joined.", "Ape 2 moves 7 m.", "Ape 2 is gone."]


def test_a_reinforcement_is_announced_once_in_the_round_of_arrival(fight):
    fight.next_turn()
    fight.add("1 ape", arrives=2)
    for _ in range(6):
        fight.next_turn()
    assert [(line.round, line.public) for line in fight.log()] == [(2, "Ape 1 arrives.")]


def test_war_paint_is_stood_up_to_fled_from_or_cowered_before(campaign, fight):
    fight.add("1 slaver")
    campaign.people.edit(fight["Fisher 1"], painted=True)
    fight.mark("Slaver 3", in_pit=True)
    fight.next_turn()
    fight.face_paint({"Slaver 1": 45, "Slaver 2": 46, "Slaver 3": 46})  # POW 9
    assert {line.public for line in fight.log()} == {
        "Slaver 1 stands firm before the war paint.",
        "Slaver 2 flees from the war paint.",
        "Slaver 3 cowers before the war paint.",
    }


def test_the_damage_of_a_poisoned_blow_includes_the_poison(campaign, fight):
    campaign.people.edit_item(fight["Fisher 1"], "Wood spear", poison=8)
    fight.attack(
        "Fisher 1", "Slaver 1", defence="none", attack_roll=40, damage_roll=4, poison_roll=99, poison_damage_roll=5
    )
    [line] = fight.log(1)
    assert (line.damage, line.facts["poison"]) == (4 - 1 + 5, 5)  # the slaver has 1 point of armour
    assert (line.chance, fight["Slaver 1"].hp) == (55, 13 - 8)


def test_the_journal_s_table_gives_a_round_only_to_the_lines_of_a_fight(campaign, fight):
    campaign.journal.write("note", "Dusk.")
    fight.next_turn()
    fight.play(hominid.roll_skill, "Fisher 1", skill="Swim", roll=50)
    assert campaign.journal.to_frame()["round"].fillna(-1).tolist() == [-1, 1]


def folded(campaign, most=10):
    return campaign.journal.folded(next(campaign.journal.evenings()), most)


def test_an_evening_s_last_lines_count_a_fight_as_one(campaign, fight):
    campaign.journal.write("note", "Dawn.")
    campaign.journal.write("note", "Noon.")
    fight.damage(["Slaver 1", "Slaver 2"], 1)
    campaign.journal.write("note", "Dusk.")
    assert [line.kind for line in folded(campaign, 2)] == ["note", "outcome"]
    assert [line.kind for line in folded(campaign, 3)] == ["note", "outcome", "note"]


def test_the_players_hear_nothing_of_a_fight_that_has_not_begun(campaign, fight):
    fight.damage("Slaver 1", 1)
    assert [line.public for line in folded(campaign)] == [""]


def test_an_ended_fight_is_in_the_journal_under_today_s_name(campaign, fight):
    fight.next_turn()
    fight.end()
    fight.change(name="The ford")
    assert campaign.journal.to_frame()["fight"].unique().tolist() == ["The ford"]
    assert endings.summary(campaign, fight.id).title == "The ford"
