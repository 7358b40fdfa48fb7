"""An attack, a roll at a time: who attacks whom, with what, and what Undo takes back."""

import pytest
from browserless import tap

from gmkit import GmkitError, ui

pytestmark = pytest.mark.usefixtures("no_live_odds")


@pytest.fixture
def tracker(campaign, fight):
    return ui.tool("Encounter", campaign=campaign)


@pytest.fixture
def attack(tracker):
    return tracker.desk.tool("attack")


def pair(attack):
    return tuple(attack.fight.state[id].label for id in (attack.attacker, attack.target))


def test_before_the_first_turn_the_attacker_is_a_foe_of_the_target(attack):
    attack.tap("aim_at", target="Fisher 2")
    assert pair(attack) == ("Slaver 1", "Fisher 2")
    attack.tap("aim_at", target="Fisher 2")
    assert not attack.open_target()


def test_with_no_target_the_one_whose_turn_it_is_attacks_the_nearest_foe(fight, attack):
    fight.place("Slaver 1", 20)
    fight.next_turn()
    fight.next_turn()
    attack.tap("aim_at")
    assert (pair(attack), attack.distance) == (("Fisher 2", "Slaver 2"), None)
    attack.tap("aim_at", target="Slaver 1")
    assert (pair(attack), attack.distance) == (("Fisher 2", "Slaver 1"), 20)


def test_an_attack_takes_two(fight, attack):
    with fight.campaign.action("Leave one"):
        for label in ("Fisher 2", "Slaver 1", "Slaver 2"):
            fight.remove(label)
    for target in ("", "Fisher 1"):
        with pytest.raises(GmkitError, match="takes two"):
            attack.tap("aim_at", target=target)


def test_the_chosen_weapon_and_the_modifier_make_the_chance_and_the_blow(tracker, attack):
    attack.tap("aim_at", target="Slaver 1")
    attack.tap("set", weapon="Wood knife", modifier=15)
    assert f"To hit {45 + 15}%" in tracker.html and not attack.half_done
    assert attack.tap("roll_to_hit", attack_roll=60) is None
    attack.tap("defend", defence="none")
    assert "1D6 shows" in tracker.html and "Resist poison" not in tracker.html
    assert attack.tap("finish", damage_roll=3).weapon.name == "Wood knife"


def test_a_throw_is_with_the_best_weapon_unless_another_is_chosen(attack):
    attack.tap("aim_at", target="Fisher 1")
    attack.tap("set", distance=10)
    assert attack.view()["item"].name == "Rock"
    attack.tap("set", weapon="Large club")
    assert attack.view()["problem"]


def test_undo_takes_back_one_roll_at_a_time_and_a_hit_holds_up_the_turn(campaign, tracker, attack):
    before = campaign.store.revision
    attack.tap("aim_at", target="Slaver 1")
    attack.tap("roll_to_hit", attack_roll=20)
    attack.tap("defend", defence="evade", defence_roll=99)
    with pytest.raises(GmkitError, match="has not been dealt"):
        tracker.tap("next_turn")
    assert "the last roll of this attack" in tracker.html
    tracker.tap("undo")
    assert (attack.hit_with, attack.defence_made, attack.defended_with) == (20, "", None)
    tracker.tap("undo")
    attack.tap("set", weapon="Wood knife")
    assert "To hit 45%" in tracker.html and campaign.store.revision == before


@pytest.mark.parametrize(
    ("step_by_step", "damage", "reopens"), [(True, 3, True), (True, None, False), (False, 3, False)]
)
def test_undo_reopens_an_attack_only_at_a_damage_roll_that_was_typed(tracker, attack, step_by_step, damage, reopens):
    attack.tap("aim_at", target="Slaver 1")
    if step_by_step:
        attack.tap("roll_to_hit", attack_roll=20)
    attack.tap("finish", attack_roll=20, defence_roll=99, damage_roll=damage)
    assert not attack.open_target()
    tracker.tap("undo")
    assert bool(attack.open_target()) == reopens
    tracker.tap("redo")
    assert not attack.open_target()


@pytest.mark.parametrize("fallen", ["Fisher 1", "Slaver 1"])
def test_an_attack_closes_when_either_of_the_two_dies(fight, tracker, attack, fallen):
    attack.tap("aim_at", target="Slaver 1")
    fight.damage(fallen, 99)
    assert "attack is over" in tap(tracker, "Roll to hit").text
