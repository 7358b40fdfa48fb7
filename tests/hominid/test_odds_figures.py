"""What is made of the fights once they are counted: intervals, means, fates and the verdict."""

from dataclasses import FrozenInstanceError
from math import sqrt

import pytest
from sure_fights import fighter, foe, hero, holding, stated_odds

from gmkit import GmkitError, Rules, hominid
from gmkit.hominid.matchup import Matchup


class Stop(Exception):
    pass


def stop(done):
    raise Stop


def test_what_is_neither_won_nor_drawn_is_lost():
    assert stated_odds(0.5, draw=0.2).lose == pytest.approx(0.3)
    assert stated_odds(0.9, draw=0.1).lose == 0  # in floats, 1 − 0.9 − 0.1 is below 0


@pytest.mark.parametrize(("chance", "fights"), [(0.3, 10), (0.85, 40)])
def test_each_end_of_an_interval_is_1_96_of_its_own_standard_errors_from_the_chance(chance, fights):
    odds = stated_odds(chance, fights=fights)
    errors = [(end - chance) / sqrt(end * (1 - end) / fights) for end in odds.interval("win")]
    assert errors == pytest.approx([-1.96, 1.96])
    assert odds.interval(chance) == odds.interval("Win")


def test_no_interval_reaches_below_never_or_above_always():
    for fights in range(1, 60):
        odds = stated_odds(1.0, fights=fights)
        assert 0 <= odds.interval("lose")[0] < 1e-12
        assert 1 - 1e-12 < odds.interval("win")[1] <= 1


@pytest.mark.parametrize(
    ("odds", "verdict"),
    [
        (stated_odds(0.0, draw=0.51), "A draw: neither side can finish the other"),
        (stated_odds(0.099, draw=0.5), "Hopeless"),
        (stated_odds(0.1), "They will probably lose"),
        (stated_odds(0.349), "They will probably lose"),
        (stated_odds(0.35), "A toss-up"),
        (stated_odds(0.649), "A toss-up"),
        (stated_odds(0.65, 0.049), "A likely win, with little risk"),
        (stated_odds(0.949, 0.05), "A likely win, but someone may die"),
        (stated_odds(0.95, 0.499), "A near-certain win, but someone may die"),
        (stated_odds(0.95, 0.5), "A near-certain win, but expect a death"),
        (stated_odds(0.8, 0.3, fallen=1), "A likely win, but someone else may die"),
        (stated_odds(0.8, 0.7, fallen=1), "A likely win, but expect another death"),
    ],
)
def test_the_verdict_follows_the_chances_of_a_win_and_of_a_death(odds, verdict):
    assert odds.verdict == verdict


def test_the_odds_in_one_line_say_whether_someone_has_died_already():
    assert repr(stated_odds(0.5, 0.625)) == "<A toss-up: win 50.0%, any death 62.5%>"
    assert repr(stated_odds(0.5, 0.625, fallen=2)) == "<A toss-up: win 50.0%, a further death 62.5%>"
    assert "hand to hand" in stated_odds(0.5).manner


def test_odds_and_fates_cannot_be_changed():
    odds = stated_odds(0.5)
    with pytest.raises(FrozenInstanceError):
        odds.win = 1
    with pytest.raises(FrozenInstanceError):
        odds.fates[0].death = 1


def test_the_means_and_their_margins_are_those_of_the_two_ways_that_a_fight_can_go():
    # The foe flees from the paint before round 1, or else dies in round 3 after two blows of 2.
    party = [hero(painted=True), holding(fighter("Onlooker", hp=7), -50)]
    odds = hominid.odds(party, foe(hp=15, damage=2, scores={"POW": 10}), 101, seed=1)
    stood = odds.fates[2].death
    error = 1.96 * sqrt(stood * (1 - stood) / 101)
    assert 0.3 < stood < 0.7
    assert (odds.win, odds.any_death, odds.wipe_out) == (1, 0, 0)
    assert odds.fates[2].hp_left == pytest.approx(15 * (1 - stood))
    assert odds.interval("rounds") == pytest.approx((3 * (stood - error), 3 * (stood + error)))
    assert odds.interval("hp_left") == pytest.approx((17 - 4 * (stood + error), 17 - 4 * (stood - error)))


def test_a_fight_that_always_goes_the_same_way_has_no_margins():
    for heroes in range(1, 8):  # who share one wound between them, in floats
        odds = hominid.odds([hero()] * heroes, foe(hp=5 * heroes + 1), 7, seed=1)
        assert odds.margins == pytest.approx({"rounds": 0, "hp_left": 0}, abs=1e-4)


def test_a_party_that_falls_whenever_the_foe_stands_is_wiped_out_as_often_as_it_loses():
    party = [hero(painted=True, hp=1), fighter("Friend", hp=1)]
    odds = hominid.odds(party, foe(hp=99, scores={"POW": 10}), 101, seed=1)
    assert 0.3 < odds.wipe_out < 0.7
    assert odds.wipe_out == odds.any_death == pytest.approx(odds.lose)


def test_those_who_are_alike_share_one_fate():
    odds = hominid.odds(hero(), [foe()] * 2, 11, morale="foes", seed=1)  # one dies, and the other breaks
    assert [(each.death, each.hp_left) for each in odds.fates[1:]] == [pytest.approx((0.5, 2.5))] * 2


def test_twins_in_different_places_have_fates_of_their_own():
    odds = hominid.odds(hero(), [holding(foe(), 40), holding(foe(), 0)], 11, morale="foes", seed=1)
    assert [each.death for each in odds.fates[1:]] == [0, 1]


def test_the_table_of_fates_keeps_the_order_in_which_the_fighters_were_given():
    odds = hominid.odds([fighter("Slow", hp=7, dex=1), hero()], foe(), 10)
    unseen = 1.96**2 / (10 + 1.96**2)  # Wilson's bound for what never happened in 10 fights
    assert odds.to_frame().to_dict("list") == {
        "name": ["Slow", "Hero", "Foe"],
        "side": ["party", "party", "foes"],
        "death": [0, 0, 1],
        "death_low": pytest.approx([0, 0, 1 - unseen]),
        "death_high": pytest.approx([unseen, unseen, 1]),
        "hp_left": [7, 10, 0],
    }


def test_unless_told_otherwise_a_fight_is_played_100_000_times_hand_to_hand():
    odds = hominid.odds(hero(), foe())
    assert (odds.fights, odds.attacks, odds.rounds, odds.apart) == (100_000, 100_000, 1, False)
    assert odds.manner == "The best defence, random targets, hand to hand, to the last."
    assert hominid.odds(hero(), foe(), 1, distance=1).apart


def test_a_fight_can_be_played_from_once_to_a_hundred_million_times():
    assert hominid.odds(hero(), foe(), 1).win == 1
    with pytest.raises(Stop):
        hominid.odds(hero(), foe(), 100_000_000, watch=stop)
    with pytest.raises(GmkitError, match="from 1 to 100,000,000"):
        hominid.odds(hero(), foe(), 100_000_001, watch=stop)


def test_a_side_has_from_one_to_a_hundred_fighters():
    assert hominid.odds([hero()] * 100, foe(), 1).hp_left == 1000
    with pytest.raises(GmkitError, match="1 to 100 living fighters, not 1 and 101"):
        hominid.odds(hero(), [foe()] * 101, 1)
    duel = Matchup.of(hero(), foe(), 1, Rules())
    with pytest.raises(GmkitError, match="not 1 and 0"):
        Matchup(duel.fighters[:1], duel.tactics).odds(1, 1, Rules())


@pytest.mark.parametrize(
    ("heroes", "fights", "shares"),
    [(1, 100_000, [0]), (1, 100_001, [0, 50_001 / 100_001]), (24, 80_000, [0]), (24, 80_001, [0, 40_001 / 80_001])],
)
def test_a_long_or_crowded_run_is_played_in_even_parts_and_reports_the_share_that_is_done(heroes, fights, shares):
    seen = set()
    odds = hominid.odds([hero()] * heroes, foe(), fights, watch=seen.add)
    assert sorted(seen) == shares
    assert (odds.win, odds.attacks) == (1, fights)
