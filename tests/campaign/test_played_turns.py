"""Turns that play themselves, and fights that are prepared from a matchup."""

import pytest

from gmkit import hominid
from gmkit.campaign.encounter.staging import flattered, matchup_of, prepare
from gmkit.hominid.matchup import OURS, THEIRS, Matchup


@pytest.fixture
def matchup(campaign):
    return Matchup.of("1 fisher", "1 slaver", 1, campaign.rules)


def test_one_who_died_in_their_own_turn_does_nothing_more(fight):
    fight.next_turn()
    fight.damage("Fisher 1", 11)
    assert fight.play_turn(attack_roll=1) is None
    assert (fight.current, len(fight.log())) == ("Fisher 2", 1)


def test_one_who_is_surprised_in_their_own_turn_loses_it(fight):
    fight.next_turn()
    fight.surprise("party")
    assert fight.play_turn(attack_roll=1) is None
    assert fight.current == "Slaver 1"


def test_between_foes_who_are_equally_near_a_beast_makes_for_its_target(campaign):
    fight = campaign.encounter("Ford")
    fight.add("1 ape")
    fight.add("1 fisher at 40 m; 1 slaver at -40 m", "party")
    fight.change(targets="weakest")
    fight.damage("Slaver 1", 8)
    fight.play_turn(seed=1)
    assert fight.state["Ape 1"].at == -15


def test_foes_who_are_quicker_play_two_turns_against_a_surprised_party(campaign):
    fight = campaign.encounter("Ford")
    fight.add("3 apes at 400 m")
    fight.add("1 slaver surprised", "party")
    assert fight.play_foes(seed=1) == []
    assert (fight.round, fight.current) == (2, "Slaver 1")
    assert [each.at for each in fight.state.combatants] == [370, 370, 370, 0]


def test_those_who_are_joining_count_once_on_the_party_s_side(campaign, fight):
    [toeskin] = campaign.party.add(hominid.beast("Toeskin", seed=1))
    fighters, began = fight.fighters([toeskin, fight["Fisher 1"]])
    assert sorted(each.label for each in fighters if each.side == OURS) == ["Fisher 1", "Fisher 2", "Toeskin"]
    assert began == [3, 2] and "Toeskin" not in fight


def test_a_matchup_counts_those_whom_each_side_has_lost(fight):
    fight.damage("Fisher 1", 11)
    before = matchup_of(fight)
    assert (before.lost, before.fallen, before.begun) == ((1, 0), 1, False)
    fight.next_turn()
    assert matchup_of(fight).begun


def test_a_prepared_fight_is_numbered_after_the_others_and_starts_as_the_matchup_does(campaign, fight, matchup):
    made = prepare(campaign, matchup.marking(OURS, holds=True).surprising(THEIRS))
    assert (made.name, made.state.rehearsal, made.state.surprised) == ("Fight 2", False, ("foes",))
    assert {each.side: each.holds for each in made.state.combatants} == {"party": True, "foes": False}


def test_a_fight_under_way_keeps_its_sides_and_its_surprise_when_it_is_prepared_again(campaign):
    fight = campaign.encounter("Ford")
    fight.add("1 fisher", "party")
    fight.add("1 ape surprised", "troop")
    fight.next_turn()
    now = matchup_of(fight)
    assert prepare(campaign, now.joined_by_one_like(now.side(THEIRS)[0]), fight) == fight
    assert sorted(each.side for each in fight.state.combatants) == ["party", "troop", "troop"]
    assert fight.state.surprised == ("troop",)


@pytest.mark.parametrize(("side", "traps_left"), [(OURS, 1), (THEIRS, 0)])
def test_only_a_foe_s_fall_uses_up_the_party_s_trap(campaign, matchup, side, traps_left):
    [toeskin] = campaign.party.add(hominid.beast("Toeskin", seed=1))
    campaign.journey.set_trap(toeskin, roll=10)
    made = prepare(campaign, matchup.dropping(matchup.side(side)[0]), seed=1)
    assert sum(each.in_pit for each in made.state.combatants) == 1
    assert len(campaign.world.traps) == traps_left


def test_paint_that_someone_real_lacks_makes_a_rehearsal(campaign):
    campaign.party.add(hominid.beast("Toeskin", seed=1))
    painted = Matchup.of("the party", "1 ape", 1, campaign.rules).painted()
    assert flattered(campaign, painted) == ["Toeskin"]
    made = prepare(campaign, painted)
    assert (made.name, made["Toeskin"].painted) == ("Fight 1 (rehearsal)", True)
    assert not campaign.party["Toeskin"].painted


def test_the_odds_are_of_20_000_fights_unless_another_number_is_given(campaign):
    fight = campaign.encounter("Ford")
    fight.add("1 fisher", "party")
    fight.add("1 mammoth")
    assert (fight.odds(seed=1).fights, fight.odds(fights=50, seed=1).fights) == (20_000, 50)
