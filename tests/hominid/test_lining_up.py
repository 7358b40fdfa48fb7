"""The two sides as the simulator is handed them."""

from dataclasses import replace
from math import inf

import pytest
from plain_hominids import APE, FISHER, OG, UG, assert_takes_only, combatant, fight_of, refused

from gmkit import hominid
from gmkit.hominid import Creature
from gmkit.hominid.combatant import Condition
from gmkit.hominid.lineup import Fighter, line_up
from gmkit.hominid.matchup import OURS, THEIRS, Matchup
from gmkit.rules import BUILT_IN


def matchup(party=(UG, OG), foes=(FISHER, APE, APE), **options):
    return Matchup.of(party, foes, 1, BUILT_IN, **options)


def marked(match, mark):
    return [each.label for each in match.fighters if getattr(each, mark)]


def test_with_no_options_everyone_starts_fresh_in_one_place_and_namesakes_are_numbered():
    match = matchup()
    assert [each.label for each in match.fighters] == ["Ug", "Og", "Fisher", "Ape 1", "Ape 2"]
    assert match.fighters[0] == Fighter(UG, "Ug", 0, 10)
    assert (match.gap, match.has_a_fall, match.lost, match.fallen, match.begun) == (0, False, (0, 0), 0, False)


def test_the_pit_takes_the_first_of_its_side():
    match = matchup(pit="foes", distance=30)
    assert (marked(match, "in_pit"), match.has_a_fall, match.gap) == (["Fisher"], True, 30)


def test_both_sides_can_be_painted_or_hold_but_not_be_surprised():
    match = matchup(war_paint="both", holds="both")
    assert (marked(match, "frightened"), len(marked(match, "holds"))) == (["Ug", "Og", "Fisher"], 5)
    with refused("no side to surprise"):
        matchup(surprised="both")


def test_options_have_their_limits():
    assert_takes_only(0, 999, lambda bonus: matchup(ceremony=("See", bonus)))
    assert_takes_only(0, 500, lambda metres: matchup(distance=metres))


def test_a_misspelt_option_is_met_with_the_right_one():
    with refused("Did you mean targets"):
        matchup(target="weakest")


def test_a_quick_combatant_cannot_be_simulated():
    with refused("no odds while Wolf"):
        matchup(foes=[Creature.quick("Wolf", 5, 10)])


def test_a_side_can_be_surprised_only_before_the_fight():
    match = matchup().surprising(THEIRS)
    assert marked(match, "acted") == marked(match, "defended") == ["Fisher", "Ape 1", "Ape 2"]
    assert match.is_surprised(THEIRS) and not match.is_surprised(OURS)
    assert not replace(match, begun=True).is_surprised(THEIRS)


def test_painting_the_party_frightens_its_hominid_foes():
    match = matchup().painted()
    assert marked(match, "frightened") == ["Fisher"]
    assert [each.creature.painted for each in match.fighters] == [True, True, False, False, False]


def test_one_foe_can_be_dropped_into_a_pit():
    match = matchup()
    match = match.dropping(match.fighters[3])
    assert marked(match, "in_pit") == marked(match, "falls") == ["Ape 1"]


@pytest.mark.parametrize("begun", [False, True])
def test_a_stranger_has_the_arms_of_their_model_and_a_defence_unless_the_side_is_surprised(begun):
    cudgel, furs, bead = (hominid.item(name, 1) for name in ("Cudgel", "Light furs", "Bone bead"))
    model = hominid.give(UG.but(hp=2), cudgel.but(poison=6, thrown=True), furs, bead)
    match = replace(matchup([model], surprised="party", pit="party"), begun=begun)
    hunter = match.joined_by_one_like(match.fighters[0]).fighters[-1]
    assert (hunter.label, hunter.creature.hp, hunter.creature.gear) == ("Hunter", 10, (cudgel, furs))
    assert (hunter.defended, hunter.in_pit, hunter.falls) == (not begun, False, False)


@pytest.mark.parametrize(
    ("last_round", "anchor", "edge", "ends"),
    [
        (None, "", "start", (inf, inf)),
        (3, "ug", "end", (1, inf)),
        (3, "og", "start", (1, inf)),
        (3, "og", "end", (1, 2)),
        (3, "ape", "start", (1, 2)),
        (3, "ape", "end", (1, 3)),
        (4, "og", "start", (2, 1)),
    ],
)
def test_in_the_second_turn_of_round_three_a_modifier_knows_when_it_ends(last_round, anchor, edge, ends):
    dazed = Condition(name="dazed", modifier=-20, round=last_round, anchor=anchor, edge=edge)
    order = combatant("Ug", acted=True, conditions=(dazed,)), combatant("Og", acted=True), combatant("Ape", side="foes")
    [ug, *_], began = line_up(fight_of(*order, round=3, current="og"), {"ug": UG, "og": OG, "ape": APE})
    assert (ug.modifiers, began, ug.falls) == ((("", -20, ends),), [2, 1], False)


def test_the_first_who_is_on_both_sides_is_named():
    both = [UG.but(id="ug"), OG.but(id="og")]
    with refused("Ug cannot be on both sides"):
        matchup(both, both)
