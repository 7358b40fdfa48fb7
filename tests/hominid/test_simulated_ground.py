"""Moving, throwing and pits in simulated fights that leave nothing to chance. A hominid covers 12 m in a turn."""

import pytest
from sure_fights import ending, fighter, foe, hero, holding, weapon

from gmkit import hominid
from gmkit.hominid.gathering import Post

BOW = weapon("Bow", 5, range=10, shoots=True)  # in a sure hand, it is worth shooting from 30 m
SPEAR = weapon("Spear", 6, range=20)
either_way = pytest.mark.parametrize("way", [1, -1], ids=["up the line", "down the line"])


@either_way
@pytest.mark.parametrize(("metres", "moves"), [(1, 1), (12, 1), (13, 2), (115, 10), (120, 10), (128, 11), (500, 42)])
def test_walking_up_to_a_foe_takes_a_turn_for_each_12_m_and_gives_them_the_first_blow(way, metres, moves):
    party, foes = [(hero(), Post(-7 * way))], [holding(foe(), (metres - 7) * way)]
    assert ending(party, foes) == ("won", moves + 1, [9, 0])


@either_way
@pytest.mark.parametrize(
    ("metres", "surprised", "rounds", "hp"),
    [(48, None, 3, 10), (49, None, 4, 9), (36, "foes", 3, 10), (61, "foes", 5, 9), (60, "party", 4, 10)],
)
def test_when_both_sides_advance_the_one_who_arrives_is_struck_first(way, metres, surprised, rounds, hp):
    assert ending(hero(), [(foe(), Post(metres * way))], surprised=surprised) == ("won", rounds, [hp, 0])


def test_a_round_that_is_lost_to_surprise_is_no_stalemate():
    assert ending(hero(), [holding(foe(), 12)], surprised="party") == ("won", 3, [9, 0])


@pytest.mark.parametrize(("surprised", "rounds"), [(None, 1), ("foes", 2)])
def test_sides_that_hold_apart_draw_after_the_first_round_in_which_all_could_have_acted(surprised, rounds):
    assert ending(hero(), foe(), distance=1, holds="both", surprised=surprised) == ("drawn", rounds, [10, 5])


def test_someone_who_moves_does_not_hide_a_stalemate_among_those_who_hold():
    party = [holding(hero(), 0), (fighter("Scout", hp=1, dex=20), Post(0))]
    assert ending(party, [holding(foe(), 12)]) == ("drawn", 2, [10, 0, 5])


@either_way
def test_someone_between_two_foes_goes_for_the_nearer_and_then_back_for_the_other(way):
    foes = [holding(foe(), 36 * way), holding(foe(), -12 * way)]
    assert ending(hero(), foes) == ("won", 1 + 1 + 4 + 1, [8, 0, 0])


@either_way
@pytest.mark.parametrize(("behind", "ahead", "rounds"), [(5, 10, 8), (10, 5, 9)])
def test_with_foes_as_near_either_way_the_choice_of_target_decides(way, behind, ahead, rounds):
    # Starting behind takes 1 + 2 + 1 moves, and starting ahead 1 + 1 + 3. Either way there are four blows to strike.
    foes = [holding(foe(hp=behind), -12 * way), holding(foe(hp=ahead), 12 * way), holding(foe(), 24 * way)]
    assert ending(hero(), foes, targets="weakest") == ("won", rounds, [6, 0, 0, 0])


@either_way
@pytest.mark.parametrize(("metres", "rounds"), [(1, 1), (30, 1), (31, 2), (42, 2), (43, 3)])
def test_an_archer_advances_only_until_a_shot_is_worth_it(way, metres, rounds):
    assert ending(hero(BOW), [holding(foe(), metres * way)]) == ("won", rounds, [10, 0])


@pytest.mark.parametrize(("metres", "rounds", "hp"), [(42, 3, 10), (43, 4, 10), (24, 3, 9)])
def test_an_archer_shoots_at_a_quicker_foe_from_the_turn_that_brings_them_into_reach(metres, rounds, hp):
    # It takes three hits, by arrow or fist. From 43 m the foe's first move ends a metre out of reach.
    assert ending([holding(hero(BOW), 0)], foe(hp=15, dex=30), distance=metres) == ("won", rounds, [hp, 0])


@pytest.mark.parametrize(("throws", "thrown"), [("none", 0), ("spare", 2), ("all", 3)])
def test_each_spear_is_thrown_once(throws, thrown):
    found = ending(hero(SPEAR, SPEAR, SPEAR), foe(hp=20), distance=9, holds="both", throws=throws)
    assert found == ("drawn", thrown + 1, [10, 20 - 6 * thrown])


def test_someone_with_only_a_bow_has_no_attack_hand_to_hand():
    odds = hominid.odds(hero(BOW, hp=2).but(natural=()), foe(hp=9), 1, distance=9)
    assert (odds.lose, odds.rounds, odds.attacks, odds.fates[1].hp_left) == (1, 3, 1 + 2, 4)


def test_someone_who_throws_their_only_weapon_is_left_with_no_attack():
    assert ending(hero(SPEAR, hp=2).but(natural=()), foe(hp=9), distance=9, throws="all") == ("lost", 3, [0, 3])


@pytest.mark.parametrize(("distance", "moves"), [(0, 0), (48, 4)])
def test_climbing_out_of_a_pit_takes_a_turn(distance, moves):
    found = ending(hero(skills={"Climb": 100}), foe(), pit="party", distance=distance, holds="foes")
    assert found == ("won", 1 + moves + 1, [9, 0])


def test_a_climber_is_out_before_a_slower_foe_strikes_and_can_then_parry():
    assert ending(hero(weapon("Club", 5), skills={"Climb": 100}), foe(), pit="party") == ("won", 2, [10, 0])


def test_someone_who_cannot_climb_stays_in_the_pit_and_is_helpless():
    assert ending(hero(hp=3, skills={"Climb": 0, "Evasion": 100}), foe(), pit="party") == ("lost", 3, [0, 5])


def test_a_fall_does_1d6_for_each_10_siz_whatever_the_armour():
    faller = hero(hp=20, armour=9, scores={"SIZ": 29}, skills={"Climb": 100})
    odds = hominid.odds(faller, foe(), 4000, pit="party", seed=1)
    assert odds.hp_left == pytest.approx(20 - 7, abs=0.2)


def test_a_side_that_dies_in_its_pit_has_lost_before_round_1():
    assert ending(hero(hp=1, scores={"SIZ": 10}), foe(), pit="party") == ("lost", 0, [0, 5])


@pytest.mark.parametrize(("size", "end"), [(9, ("won", 0, [1, 10, 5])), (10, ("won", 1, [0, 10, 0]))])
def test_war_paint_frightens_nobody_if_its_wearer_dies_in_a_pit(size, end):
    party = [fighter("Painted", hp=1, scores={"SIZ": size}, painted=True), hero()]
    assert ending(party, foe(scores={"POW": 0}), pit="party") == end
