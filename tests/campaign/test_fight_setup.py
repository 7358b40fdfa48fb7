"""Setting a fight up: the limits of its numbers, its sides and names, and what a newcomer starts with."""

import pytest

from gmkit import GmkitError, dandanon, hominid

LIMITS = {
    "damage": (lambda fight, n: fight.damage("Slaver 1", n), 0, 9999),
    "healing": (lambda fight, n: fight.heal("Slaver 1", n), 0, 9999),
    "a modifier": (lambda fight, n: fight.condition("Slaver 1", "odd", modifier=n), -999, 999),
    "rounds": (lambda fight, n: fight.condition("Slaver 1", "odd", rounds=n), 1, 9999),
    "a place": (lambda fight, n: fight.place("Slaver 1", n), -500, 500),
    "a newcomer's place": (lambda fight, n: fight.add("1 ape", at=n), -500, 500),
    "an arrival": (lambda fight, n: fight.add("1 ape", arrives=n), 0, 9999),
    "a move in the order": (lambda fight, n: fight.move("Slaver 1", n), -999, 999),
}


@pytest.mark.parametrize(("do", "low", "high"), LIMITS.values(), ids=LIMITS)
def test_a_number_is_taken_up_to_its_limit_and_no_further(fight, do, low, high):
    do(fight, low)
    do(fight, high)
    for number in (low - 1, high + 1):
        with pytest.raises(GmkitError, match=f"from {low:,} to {high:,}, not {number}"):
            do(fight, number)


def test_a_newcomer_is_a_typical_foe_in_plain_sight_at_the_middle_of_the_line(campaign):
    fight = campaign.encounter("Ford")
    fight.add("1 slaver", seed=1)
    fight.add_quick("Wolf", 6)
    marks = [(each.label, each.side, each.hidden, each.arrives, each.at) for each in fight.state.combatants]
    assert marks == [("Wolf", "foes", False, 0, 0), ("Slaver 1", "foes", False, 0, 0)]
    assert fight["Wolf"].order == 10
    assert [fight["Slaver 1"].characteristics[name] for name in ("STR", "CON", "SIZ", "DEX")] == [14, 10, 16, 8]


def test_a_plain_condition_modifies_nothing_and_its_player_sees_it(fight):
    fight.condition("Fisher 1", "wet")
    [wet] = fight.state["Fisher 1"].conditions
    assert (wet.modifier, wet.told, wet.round) == (0, True, None)
    with pytest.raises(GmkitError, match="Did you mean wet"):
        fight.clear_condition("Fisher 1", "wets")


def test_someone_new_is_saved_under_their_label_and_someone_known_keeps_their_name(campaign, fight):
    [ape] = campaign.people.keep(hominid.beast("Ape", seed=1))
    assert fight.add([fight["Slaver 1"], ape, "1 ape"]) == ["Ape 1", "Ape 2"]
    assert (fight["Ape 1"].name, fight["Ape 2"].name) == ("Ape", "Ape 2")


def test_a_side_is_known_in_any_case_but_only_the_usual_two_by_a_plural(campaign):
    fight = campaign.encounter("Ford")
    for typed, side in [("Foe", "foes"), ("PARTY", "party"), ("Ross", "Ross"), ("ross", "Ross"), ("Rose", "Rose")]:
        label = fight.add_quick("Wolf", 5, side=typed)
        assert fight.state[label].side == side


def test_a_label_is_known_in_any_case_and_not_by_a_plural(campaign):
    fight = campaign.encounter("Ford")
    fight.add_quick("Ross", 5)
    assert "ross" in fight and "Rose" not in fight


def test_surprise_can_be_given_until_round_1_ends_and_lifted_at_any_time(fight):
    fight.next_turn()
    fight.add("1 ape in ambush")
    assert fight.state.surprised == ("party",)
    fight.surprise("party", False)
    fight.surprise("foes")
    while fight.round == 1:
        fight.next_turn()
    with pytest.raises(GmkitError, match="only in round 1"):
        fight.surprise("party")
    fight.surprise("foes", False)
    assert fight.state.surprised == ()


def test_a_move_uses_up_the_turn_only_if_it_is_said_to(fight):
    fight.next_turn()
    fight.place("Fisher 1", 3)
    assert not fight.state.struck
    fight.place("Fisher 1", 6, takes_turn=True)
    assert fight.state.struck


def test_climbing_out_of_a_pit_earns_a_tick_and_leaves_the_climber_their_name(campaign, fight):
    [ape] = campaign.people.keep(hominid.beast("Ape", seed=1))
    [fisher] = fight.add("1 fisher in a pit", seed=1)
    fight.add([ape])
    fight.mark("Ape 1", in_pit=True)
    fight.climb(fisher, roll=10)
    fight.climb("Ape 1", roll=10)
    assert (fight[fisher].ticks, fight["Ape 1"].name) == (("Climb",), "Ape")


def test_spoils_can_go_to_the_living_hominids_of_the_party_and_its_side(campaign, fight):
    elf = dandanon.character("wood elf", seed=1).but(hp=5, max_hp=5)
    campaign.party.add(hominid.beast("Toeskin", seed=1))
    fight.add(["1 ape", elf], "party")
    fight.damage("Fisher 2", 11)
    assert [each.name for each in fight.takers] == ["Fisher 1", "Toeskin"]
    assert [each.name for each in fight.rehearse().takers] == ["Fisher 1"]


def test_the_rehearsal_of_a_fight_with_the_longest_name_has_a_name_that_fits(campaign):
    assert campaign.encounter("x" * 80).rehearse().name == "x" * 65 + " (rehearsal)"


def test_deleting_the_fight_on_show_shows_the_newest_that_is_under_way(campaign):
    fights = [campaign.encounter(name) for name in ("Ford", "Cave", "Lake")]
    for each in fights:
        each.add_quick("Wolf", 5)
        each.next_turn()
    campaign.encounter("Not begun")
    fights[2].delete()
    assert campaign.world.shown == fights[1].id
