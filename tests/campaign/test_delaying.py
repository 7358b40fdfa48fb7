from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmkit import GmkitError
from gmkit.campaign.players import players_view
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import Fight


def turns(fight, count):
    return [fight.next_turn() for _ in range(count)]


def conditions(fight, who):
    return [each.name for each in fight.state[who].conditions]


def test_a_turn_that_is_not_taken_comes_at_the_end_of_the_round_and_the_place_is_kept(fight):
    fight.next_turn()
    assert [fight.delay(), fight.delay()] == ["Fisher 2", "Slaver 1"]
    assert turns(fight, 3) == ["Slaver 2", "Fisher 1", "Fisher 2"] and fight.round == 1
    assert turns(fight, 4) == fight.order == ["Fisher 1", "Fisher 2", "Slaver 1", "Slaver 2"]


@pytest.mark.parametrize("struck", [False, True])
def test_the_turn_that_is_broken_into_goes_on_as_it_was(fight, struck):
    fight.next_turn()
    fight.delay()
    if struck:
        fight.attack("Fisher 2", "Slaver 1", attack_roll=100)
    fight.act_now("Fisher 1")
    assert [each.acted for each in fight.fighters()[0]] == [False, struck, False, False]
    assert fight.rehearse().next_turn() == "Fisher 2"
    assert fight.play_turn(1, attack_roll=100).attacker.name == "Fisher 1"
    assert fight.current == "Fisher 2" and (fight.play_turn(1, attack_roll=100) is None) == struck
    assert turns(fight, 2) == ["Slaver 2", "Fisher 1"] and fight.round == 2


def test_what_cannot_be_delayed_is_refused(fight):
    with pytest.raises(GmkitError, match="nobody’s turn"):
        fight.delay()
    fight.next_turn()
    fight.attack("Fisher 1", "Slaver 1", attack_roll=100)
    with pytest.raises(GmkitError, match="no turn left"):
        fight.delay()
    with pytest.raises(GmkitError, match="not delaying"):
        fight.act_now("Fisher 2")
    turns(fight, 3)
    with pytest.raises(GmkitError, match="nobody left to wait for"):
        fight.delay()


def test_conditions_are_timed_by_the_delayed_turn(fight):
    fight.next_turn()
    fight.condition("Slaver 1", "open", until="Fisher 1", edge="end")
    fight.condition("Slaver 1", "slow", rounds=1)
    fight.delay()
    fight.condition("Slaver 1", "watched", until="Fisher 1")
    fight.next_turn()
    assert conditions(fight, "Slaver 1") == ["open", "slow", "watched"]
    fight.act_now("Fisher 1")
    fight.condition("Slaver 1", "cowed", until="Slaver 1", edge="end")
    assert conditions(fight, "Slaver 1") == ["open", "slow", "cowed"]
    assert (fight.next_turn(), conditions(fight, "Slaver 1")) == ("Slaver 1", ["slow", "cowed"])
    assert (fight.next_turn(), conditions(fight, "Slaver 1")) == ("Slaver 2", ["slow"])
    assert (fight.next_turn(), conditions(fight, "Slaver 1")) == ("Fisher 1", [])


def test_playing_the_foes_stops_for_one_of_the_party_who_has_waited(fight):
    turns(fight, 2)
    fight.delay()
    fight.condition(["Slaver 1", "Slaver 2"], "blind", modifier=-999)
    assert len(fight.play_foes(1)) == 2 and (fight.current, fight.round) == ("Fisher 2", 1)


def test_the_players_see_who_waits_unless_they_are_hidden(campaign, fight):
    fight.mark("Slaver 1", hidden=True)
    turns(fight, 2)
    fight.delay()
    fight.delay()
    view = players_view(campaign)
    assert ([each.label for each in view.order if each.delaying], view.log) == (["Fisher 2"], ("Fisher 2 waits.",))
    fight.end()
    assert not any(each.delaying for each in fight.state.combatants)


DEEDS = ["next"] * 3 + ["delay"] * 3 + ["act"] * 2 + ["move", "remove", "kill"]


@pytest.mark.sweep
@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(DEEDS), st.integers(0, 5), st.integers(0, 5)), min_size=20, max_size=50))
def test_in_any_play_each_who_stands_makes_one_attack_in_every_round(deeds):
    """Everyone attacks as their turn ends, or when it is broken into, if they still can."""
    alive = set("abcdef")
    order = tuple(Combatant(id=id, label=id, side="party", rank=(1, 0)) for id in sorted(alive))
    fight, attacks = Fight(name="Brawl", combatants=order).next_turn(alive), Counter()

    def attack():
        if fight.struck or fight.current not in alive:
            return fight
        attacks[fight.round, fight.current] += 1
        return fight.after_deed(fight.current)

    for deed, place, number in deeds:
        before, who = fight, fight.combatants[place % len(fight.combatants)].id
        waiting = [each.id for each in fight.combatants if each.delaying and each.id in alive]
        if deed == "next":
            fight = attack().next_turn(alive)
        elif deed == "delay" and not fight.why_no_delay(alive):
            fight = fight.delay(alive)
            assert fight.round == before.round and fight.current != before.current
        elif deed == "act" and waiting:
            fight = (attack() if number % 2 else fight).act_now(waiting[place % len(waiting)], alive)
            assert before.current not in alive or fight.next_turn(alive).current == before.current
        elif deed == "move":
            fight = fight.move(who, number)
        elif deed in ("remove", "kill") and len(alive) > 2:
            fight = fight.remove(who, alive) if deed == "remove" else fight
            alive.discard(who)
        assert set(attacks.values()) <= {1}
        if deed not in ("move", "remove"):
            assert [each.id for each in fight.combatants] == [each.id for each in before.combatants]
        if fight.round != before.round:
            assert all((before.round, id) in attacks for id in alive)
            assert fight.current == next(each.id for each in fight.combatants if each.id in alive)
            assert not fight.interrupted and not any(each.delaying for each in fight.combatants)
