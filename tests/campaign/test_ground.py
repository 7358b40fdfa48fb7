"""Distance, surprise and pits in the tracker. A Slaver has a rock at 45% that carries 15 m, and a Fisher acts first."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmkit import GmkitError, Rules, hominid
from gmkit.campaign.players import players_view
from gmkit.hominid import line
from gmkit.hominid.gathering import Post, in_words, parts
from gmkit.hominid.world import regions


def fight_with(campaign, foes, party="1 fisher"):
    fight = campaign.encounter("Ledge")
    fight.add(party, "party", seed=1)
    fight.add(foes, seed=1)
    return fight


def places(fight):
    return {each.label: each.at for each in fight.state.combatants}


@pytest.mark.parametrize(
    ("words", "posts"),
    [
        ("Toeskin, 3 slavers at 25 m", [Post(25), Post(25)]),
        ("2 apes; 3 slavers 25m away, holding, in ambush", [Post(), Post(25, holds=True, in_ambush=True)]),
        ("2 apes at -5 metres and 1 raptor at 7.2", [Post(-5), Post(8)]),
        ("1 ape, 1 mammoth AT 3 M in a pit", [Post(3), Post(3, in_pit=True)]),
    ],
)
def test_words_say_how_a_fight_begins(words, posts):
    assert [part.post for part in parts(words)] == posts
    assert parts(in_words(parts(words))) == parts(words)


@pytest.mark.parametrize("words", ["at 25 m", "2 apes at 501 m", "2 apes at 30 feet", "2 apes; holding"])
def test_a_post_that_cannot_be_read_is_refused(words):
    with pytest.raises(GmkitError):
        parts(words)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["2 apes", "Toeskin", "at", "5", "m", "holding", "in a pit", ",", ";", "and", "-"])))
def test_any_words_are_read_or_refused_and_read_back_the_same(pieces):
    try:
        read = parts(" ".join(pieces))
    except GmkitError:
        return
    assert parts(in_words(read)) == read


def test_a_throw_takes_its_distance_weapon_and_chance_from_the_line(campaign):
    fight = fight_with(campaign, "1 slaver at 18 m")
    blow = fight.attack("Slaver 1", "Fisher 1", attack_roll=31)
    assert (blow.weapon.name, blow.distance, blow.attack.chance, blow.hit) == ("Rock", 18, 45 - 3 * 5, False)
    with pytest.raises(GmkitError, match="nothing to throw"):
        fight.attack("Slaver 1", "Fisher 1")
    assert fight.attack("Slaver 1", "Fisher 1", hand_to_hand=True, attack_roll=99).weapon.name == "Large club"
    assert fight.attack("Fisher 1", "Slaver 1", distance=22, attack_roll=99).attack.chance == 55 - 2 * 5


def test_played_turns_move_throw_and_close(campaign):
    fight = fight_with(campaign, "1 slaver at 25 m")
    assert fight.play_turn() is None and places(fight)["Fisher 1"] == 12  # the spear in hand is not a spare
    assert fight.play_turn(attack_roll=99).distance == 13
    assert fight.play_turn() is None and fight.distance("Fisher 1", "Slaver 1") == 1
    assert fight.play_turn() is None and places(fight) == {"Fisher 1": 24, "Slaver 1": 24}
    assert fight.play_turn(attack_roll=99).distance is None


@pytest.mark.parametrize(("metres", "throws"), [(19, True), (20, False)])
def test_a_played_throw_needs_half_the_skill_and_a_holder_stays(campaign, metres, throws):
    fight = fight_with(campaign, f"1 slaver at {metres} m holding", party="1 fisher holding")
    fight.play_turn()
    assert (fight.play_turn(attack_roll=99) is not None) == throws  # 25% and 20%, against 22.5%
    assert places(fight) == {"Fisher 1": 0, "Slaver 1": metres}


def test_a_beast_has_its_own_pace_and_makes_for_the_nearest(campaign):
    fight = fight_with(campaign, "1 raptor at 100 m", party="1 fisher; 1 slaver at 200 m")
    fight.place("Raptor 1", 120)
    fight.play_turn()
    assert places(fight)["Raptor 1"] == 150


def test_a_surprised_side_neither_acts_nor_defends_in_round_1(campaign):
    fight = fight_with(campaign, "2 slavers in ambush")
    assert fight.next_turn().startswith("Slaver")
    assert fight.attack("Slaver 1", "Fisher 1", attack_roll=1, damage_roll=1, defence="evade").defence is None
    fight.next_turn()
    assert (fight.next_turn(), fight.round, fight.can_defend("Fisher 1")) == ("Fisher 1", 2, True)


def test_a_pit_hurts_by_size_past_armour_and_holds_until_a_climb(campaign):
    fight = fight_with(campaign, "1 mammoth")  # SIZ 50, armour 8
    assert line.fall_dice(fight["Mammoth 1"], campaign.rules).max == 5 * 6
    fight.fall("Mammoth 1", damage_roll=7)
    assert fight["Mammoth 1"].hp == 32 - 7
    with pytest.raises(GmkitError, match="climb out"):
        fight.attack("Mammoth 1", "Fisher 1")
    for roll, still_in in [(21, True), (20, False)]:
        fight.play_turn(attack_roll=99)
        assert fight.play_turn(climb_roll=roll) is None and fight.state["Mammoth 1"].in_pit == still_in


def test_the_partys_trap_is_a_pit_once_and_a_rehearsal_leaves_it_set(campaign):
    [toeskin] = campaign.party.add(hominid.beast("Toeskin"))
    campaign.journey.set_trap(toeskin, roll=1)
    fight = fight_with(campaign, "2 aurochs")
    fight.rehearse().fall("Aurochs 1", trap=1)
    fight.fall("Aurochs 1", trap=1, damage_roll=3)
    assert campaign.world.traps == ()
    with pytest.raises(GmkitError, match="no trap"):
        fight.fall("Aurochs 2", trap=1)
    campaign.undo()
    assert len(campaign.world.traps) == 1 and fight["Aurochs 1"].hp == 27


def test_the_players_line_gives_no_sign_of_the_hidden(campaign):
    fight = fight_with(campaign, "1 slaver")
    fight.add("1 raptor at 10 m", hidden=True)
    fight.next_turn()
    fight.place("Raptor 1", 15)
    assert players_view(campaign).line == () and players_view(campaign).log == ()
    fight.place("Slaver 1", 25)
    assert [(stand.gap, stand.markers[0].label) for stand in players_view(campaign).line] == [
        (0, "Fisher 1"),
        (25, "Slaver 1"),
    ]


@pytest.mark.parametrize("region", list(regions()))
def test_each_region_has_a_hunt_or_an_ambush(region):
    foes = [entry.cells["Foes"] for entry in Rules().table(f"{region} encounters").entries]
    posts = [part.post for words in foes for part in parts(words)]
    assert any(post.holds or post.surprised or post.in_ambush or post.in_pit for post in posts)


def test_a_day_in_the_open_brings_its_foes_to_their_places(campaign):
    campaign.party.add(hominid.character(seed=1))
    campaign.journey.next_day(encounter_roll=81, seed=1)
    fight = campaign.journey.fight()
    assert fight.name == "1 sabretooth, day 2" and fight.state.surprised == ("party",)
    assert places(fight)["Sabretooth 1"] == 12


def test_the_surprised_cannot_attack_and_a_late_ambush_only_joins(campaign):
    fight = fight_with(campaign, "1 slaver in ambush")
    with pytest.raises(GmkitError, match="surprised"):
        fight.attack("Fisher 1", "Slaver 1")
    while fight.round < 2:
        fight.next_turn()
    assert fight.add("1 ape at 5 m in ambush") == ["Ape 1"] and fight.can_defend("Fisher 1")


def test_nobody_flees_from_a_pit(campaign):
    fight = fight_with(campaign, "1 ape; 1 mammoth in a pit")
    fight.change(morale="foes")
    fight.damage("Ape 1", 99)
    fight.play_turn(attack_roll=99)
    fight.play_turn()
    assert fight.state["Mammoth 1"].status == "surrendered"


def test_the_best_ceremony_does_not_depend_on_the_partys_order():
    party = hominid.the_disease().party
    for order in (party, party[::-1]):
        changes = hominid.advice(order, "1 mammoth", pit="foes", seed=1).to_frame().change
        assert any("ceremony for Large club" in change for change in changes)
