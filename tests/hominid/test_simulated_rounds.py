"""Who acts when in a simulated fight, and what ends it."""

from dataclasses import replace
from math import inf

import pytest
from sure_fights import ending, fighter, foe, hero, holding, weapon

from gmkit import Rules, hominid
from gmkit.hominid.gathering import Post
from gmkit.hominid.lineup import NEVER, Modifier
from gmkit.hominid.matchup import OURS, Matchup

RULES = Rules()
CLUMSY = {"Unarmed": 0}


@pytest.mark.parametrize(("hp", "end"), [(300, ("won", 300, [10, 0])), (301, ("drawn", 300, [10, 1]))])
def test_a_fight_that_is_not_over_in_300_rounds_is_a_draw(hp, end):
    assert ending(hero(damage=1), foe(hp=hp, damage=0)) == end


@pytest.mark.parametrize(
    "harmless",
    [hero(skills=CLUMSY), hero(damage=2, armour=2), hero().but(natural=())],
    ids=["no skill", "too weak", "no attack"],
)
def test_a_fight_in_which_nobody_can_be_hurt_is_drawn_at_once(harmless):
    assert ending(harmless, harmless) == ("drawn", 1, [10, 10])


def test_even_one_chance_in_a_hundred_is_played_out():
    odds = hominid.odds(hero(skills={"Unarmed": 1}, damage=1), foe(hp=1, damage=0), 400, seed=1)
    assert odds.win == pytest.approx(1 - 0.99**300, abs=0.05)


def test_a_fight_is_drawn_soon_after_the_last_who_could_be_hurt_has_died():
    result, rounds, hp = ending(hero(armour=1), [foe(hp=10), foe(hp=20, armour=5)], targets="weakest")
    assert (result, hp) == ("drawn", [10, 0, 20])
    assert 2 <= rounds < 10


def test_a_fight_is_drawn_soon_after_the_last_who_could_hurt_has_died():
    party = [hero(hp=2), fighter("Walled", armour=1)]
    result, rounds, hp = ending(party, foe(hp=20, armour=1, dex=15), targets="weakest")
    assert (result, hp) == ("drawn", [0, 10, 12])
    assert 2 <= rounds < 10


@pytest.mark.parametrize(("morale", "won_in", "lost_in"), [("last", 5, 5), ("foes", 3, 5), ("half", 3, 3)])
def test_a_side_of_five_that_can_break_does_so_at_its_third_loss(morale, won_in, lost_in):
    champion, crowd = hero(hp=99), [foe()] * 5
    assert ending(champion, crowd, morale=morale)[:2] == ("won", won_in)
    assert ending(crowd, champion, morale=morale)[:2] == ("lost", lost_in)


@pytest.mark.parametrize(("lost", "rounds"), [(0, 2), (2, 1), (4, 0), (400, 0)])
def test_earlier_losses_count_against_a_side_s_morale(lost, rounds):
    matchup = replace(Matchup.of(hero(), [foe()] * 4, 1, RULES, morale="foes"), lost=(0, lost))
    odds = matchup.odds(4, 1, RULES)
    assert (odds.win, odds.rounds) == (1, rounds)


@pytest.mark.parametrize(("skills", "attacks"), [({}, 1), ({"Evasion": 100}, 2)])
def test_a_blow_that_cannot_wound_is_struck_only_if_it_can_use_up_a_defence(skills, attacks):
    odds = hominid.odds([fighter("Pest", dex=30), hero(damage=6)], foe(armour=1, skills=skills), 4)
    assert (odds.win, odds.rounds, odds.attacks) == (1, 1, 4 * attacks)


@pytest.mark.parametrize("metres", [1, 12])
def test_someone_who_cannot_wound_still_walks_up_and_draws_blows(metres):
    party = [(fighter("Pest", hp=2, dex=30), Post(metres)), hero()]
    assert ending(party, foe(hp=8, armour=1), targets="weakest") == ("won", 2, [1, 10, 0])


def test_someone_who_cannot_wound_still_climbs_out_and_parries():
    party = [fighter("Pest", weapon("Stick", 1), hp=2, dex=30, skills={"Climb": 100}), hero()]
    assert ending(party, foe(hp=8, armour=1), targets="weakest", pit="party") == ("won", 2, [2, 10, 0])


@pytest.mark.parametrize(
    ("modifier", "result", "rounds"),
    [
        (Modifier("", -100, (2, inf)), "win", 3),
        (Modifier("Unarmed", -100, (1, -inf)), "win", 1),
        (Modifier("Evasion", -100, NEVER), "win", 1),
        (Modifier("", -100, NEVER), "draw", 1),
    ],
)
def test_a_fight_is_no_draw_while_a_crippling_condition_has_yet_to_run_out(modifier, result, rounds):
    odds = Matchup.of(hero(), foe(damage=0), 1, RULES).marking(OURS, modifiers=(modifier,)).odds(4, 1, RULES)
    assert (getattr(odds, result), odds.rounds) == (1, rounds)


def test_a_boon_counts_in_its_last_round_for_someone_who_is_harmless_without_it():
    matchup = Matchup.of(hero(skills=CLUMSY), foe(), 1, RULES)
    assert matchup.marking(OURS, modifiers=(Modifier("", 100, (1, inf)),)).odds(4, 1, RULES).win == 1


@pytest.mark.parametrize("size", [2, 3, 7])
@pytest.mark.parametrize("foe_dex", [10, 5], ids=["the foe draws lots too", "the foe is slower"])
@pytest.mark.parametrize("metres", [0, 24, -24])
def test_everyone_who_draws_lots_has_one_turn_in_each_round(size, foe_dex, metres):
    # All arrive together, and the last in the order ends the second round of blows.
    tied = [fighter(f"Hunter {n}", damage=2**n, armour=1) for n in range(size)]
    party = [*tied, fighter("Last", dex=1, armour=1)]
    enemy = foe(hp=2 * 2**size, dex=foe_dex)
    assert ending(party, [holding(enemy, metres)]) == ("won", abs(metres) // 12 + 2, [10] * len(party) + [0])


@pytest.mark.parametrize("size", [2, 7])
@pytest.mark.parametrize("misses", [0, 1], ids=["the first misses", "the second misses"])
@pytest.mark.parametrize("foe_skill", [0, 100])
def test_those_who_draw_lots_keep_their_own_skills(size, misses, foe_skill):
    tied = [fighter(f"Hunter {n}", skills=CLUMSY if n == misses else {}) for n in range(size)]
    enemy = foe(hp=3 * size, skills={"Unarmed": foe_skill, "Evasion": 0})
    odds = hominid.odds([*tied, fighter("Last", dex=1)], enemy, 40, seed=1)
    assert (odds.win, odds.rounds) == (1, 3)
    assert odds.hp_left == pytest.approx(10 * (size + 1) - (3 if foe_skill else 0))


@pytest.mark.parametrize("size", [2, 7])
def test_those_who_draw_lots_each_throw_their_own_missiles(size):
    # The first has one dart that does 1, the second two that do 2, and so on.
    tied = [fighter(f"Hunter {n}", *[weapon("Dart", n, range=20)] * n) for n in range(1, size + 1)]
    found = ending(tied, foe(hp=200), distance=9, holds="both", throws="all", defence="none")
    assert found == ("drawn", size + 1, [10] * size + [200 - sum(n * n for n in range(1, size + 1))])


def test_the_fallen_among_those_who_draw_lots_strike_no_more():
    # The quick foe kills the weakest in each round. So 2 + 4 damage is done in round 1, and 4 in round 2.
    tied = [fighter(f"Hunter {n}", hp=n + 1, damage=2**n) for n in range(3)]
    assert ending(tied, foe(hp=20, damage=9, dex=30), targets="weakest") == ("lost", 3, [0, 0, 0, 10])


def test_of_those_who_draw_lots_only_the_ones_who_do_not_hold_advance():
    party = [fighter("Runner", armour=1), holding(fighter("Stayer"), 0)]
    assert ending(party, [holding(foe(hp=3), 12)]) == ("won", 1 + 3, [10, 10, 0])
