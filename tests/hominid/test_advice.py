import pytest

from gmkit import GmkitError, Rules, hominid
from gmkit.hominid.advice import advise
from gmkit.hominid.changes import Change, applying, changes
from gmkit.hominid.matchup import OURS, THEIRS, Matchup

RULES = Rules()
FISHER = hominid.beast("fisher", typical=True)


def open_to(party, foes, rules=RULES, **options):
    return {each.name: each for each in changes(Matchup.of(party, foes, 1, rules, **options), rules)}


def test_a_matchup_is_the_fight_that_odds_plays():
    how = {"distance": 20, "surprised": "party", "holds": "foes", "pit": "party", "throws": "all", "morale": "half"}
    how |= {"war_paint": "both", "ceremony": ("Evasion", 20), "defence": "parry", "targets": "weakest"}
    sides = "4 fishers", "2 slavers; 1 ape at 5 m"
    assert Matchup.of(*sides, 1, RULES, **how).odds(500, 1, RULES) == hominid.odds(*sides, 500, seed=1, **how)


@pytest.mark.sweep
def test_the_ranking_is_that_of_separate_large_runs():
    furred = hominid.give(FISHER, hominid.item("thick furs"))
    separately = {
        "Strike first": ("4 fishers", {"surprised": "foes"}),
        "Dig a pit": ("4 fishers", {"pit": "foes"}),
        "Wear war paint": ("4 fishers", {"war_paint": "party"}),
        "Hold a ceremony for Wood spear, +15%": ("4 fishers", {"ceremony": ("Wood spear", 15)}),
        "Wear thick furs": ([furred] * 4, {}),
        "Bring one more hunter": ("5 fishers", {}),
    }
    truth = {name: hominid.odds(party, "3 slavers", 60_000, seed=2, **how) for name, (party, how) in separately.items()}
    advice = hominid.advice("4 fishers", "3 slavers", seed=1)
    frame = advice.to_frame()
    assert list(frame.columns[:3]) == ["change", "win", "any_death"]
    assert frame.win.is_monotonic_decreasing
    assert advice.odds.win == pytest.approx(hominid.odds("4 fishers", "3 slavers", seed=3).win, abs=0.015)
    rows = frame.set_index("change")
    for name, odds in truth.items():
        assert rows.win[name] == pytest.approx(odds.win, abs=0.025)
        assert rows.any_death[name] == pytest.approx(odds.any_death, abs=0.025)
        beaten = [other for other in truth if truth[other].win < odds.win - 0.04]
        assert all(rows.index.get_loc(name) < rows.index.get_loc(other) for other in beaten)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(12))
def test_changes_that_do_nothing_show_no_gain_even_as_the_best_of_several(seed):
    matchup = Matchup.of("3 fishers", "2 slavers", 1, RULES)
    idle = [Change(f"kind {number // 4}", f"Nothing {number}", matchup) for number in range(16)]
    advice = advise(matchup, idle, 600, seed=seed)
    frame = advice.to_frame()
    assert len(advice.unclear) == 4
    assert set(frame.win) == {advice.odds.win}
    assert set(frame.any_death) == {advice.odds.any_death}
    assert set(frame.win_gain) == set(frame.death_gain) == {0}
    assert (frame.win_gain_low < 0).all()
    assert (frame.win_gain_high > 0).all()


def test_what_is_done_already_is_not_advised():
    done = {"surprised": "foes", "pit": "foes", "war_paint": "party", "ceremony": ("Evasion", 10)}
    kinds = {each.kind for each in open_to("4 fishers", "3 slavers", distance=25, holds="party", **done).values()}
    assert {"surprise", "pit", "paint", "ceremony", "throw", "hold"}.isdisjoint(kinds)
    assert {"surprise", "pit", "paint", "ceremony", "throw"} <= {
        each.kind for each in open_to("4 fishers", "3 slavers").values()
    }


def test_paint_is_no_use_against_beasts_and_beasts_wear_no_furs():
    assert "Wear war paint" not in open_to("4 fishers", "1 ape")
    assert {"armour", "weapons", "spares", "throw"}.isdisjoint(
        each.kind for each in open_to("2 apes", "fisher").values()
    )


def test_a_party_in_an_ambush_can_spot_it_but_not_choose_the_ground():
    kinds = {each.kind for each in open_to("4 fishers", "3 slavers at 25 m in ambush").values()}
    assert "watch" in kinds
    assert {"surprise", "pit", "throw"}.isdisjoint(kinds)


def test_magic_says_whose_roll_it_needs_or_that_nobody_can():
    assert "none of them has" in open_to("4 fishers", "3 slavers")["Wear war paint"].needs
    assert "Toeskin’s Art roll, at 77%" in open_to("4 fishers, Toeskin", "3 slavers")["Wear war paint"].needs


def test_a_shaman_s_ceremony_gives_a_quarter_of_the_skill_to_the_others():
    shaman = hominid.edit(FISHER, name="Ash", skills={"Ceremony": 81})
    after = open_to([shaman, FISHER], "1 slaver")["Hold a ceremony for Wood spear, +21%"].after
    assert [each.inspired for each in after.creatures(OURS)] == [None, ("Wood spear", 21)]


def test_a_weapon_is_better_only_at_their_own_skill_and_never_undiscovered():
    # A Fisher has 55% with 1D8, and 35% with a new 1D8+2. Unarmoured, that is 2.5 to 2.3. Past armour 8, 0 to 0.13.
    assert "Carry better weapons" not in open_to("4 fishers", "1 ape")
    assert open_to("4 fishers", "1 mammoth")["Carry better weapons"].needs == "Needs 4 × Stone-tipped spear."
    smith = hominid.edit(FISHER, skills={"Copper axe": 90, "Bow": 90})
    assert not any("Copper" in each.needs or "Bow" in each.needs for each in open_to([smith], "1 ape").values())
    known = Rules(discoveries=frozenset({"Metals"}))
    assert open_to([smith], "1 ape", known)["Carry better weapons"].needs == "Needs 1 × Copper axe."


def test_no_tactic_is_advised_that_would_make_the_foes_fight_worse():
    names = open_to("4 fishers", "4 fishers", targets="weakest").keys()
    assert {"Evade", "Parry", "Attack at random"}.isdisjoint(names)
    assert not any(name.startswith("Throw all") for name in names)  # the foes would throw their spears away too
    assert {"Evade", "Parry"} <= open_to("4 fishers", "2 apes").keys()  # apes evade whatever they are told
    assert "Attack the weakest first, as the foes then will" in open_to("4 fishers", "2 apes")


def test_they_stand_back_from_the_nearest_foe():
    after = open_to("4 fishers", "2 slavers at 5 m; 1 slaver at 9 m")["Throw all they have from 20 m"].after
    assert {(each.at, each.holds) for each in after.side(OURS)} == {(-15, True)}
    assert [each.at for each in after.side(THEIRS)] == [5, 5, 9]


def test_a_hopeless_hunt_gets_several_changes_that_together_give_a_chance():
    advice = hominid.advice("8 fishers", "1 mammoth", 1000, seed=1)
    assert advice.odds.win < 0.01
    assert len(advice.together.names) > 1
    made = applying(advice.together.names, Matchup.of("8 fishers", "1 mammoth", 1, RULES), RULES)
    assert made[-1].after.odds(5000, 2, RULES).win == pytest.approx(advice.together.win, abs=0.06)
    assert advice.together.win > max(each.win for each in advice.effects)


def test_where_a_win_is_nearly_certain_lives_count_first():
    advice = hominid.advice([FISHER.but(hp=3), "5 fishers"], "2 slavers", seed=1)
    assert advice.odds.win > 0.95
    deaths = [each.any_death for each in advice.helpful]
    assert len(deaths) > 3
    assert deaths == sorted(deaths)
    assert "Attack the weakest first, as the foes then will" in [each.change for each in advice.harmful]


def test_a_certain_win_needs_nothing():
    advice = hominid.advice("1 t-rex", "1 ape", seed=1)
    assert "Nothing is needed" in advice._repr_html_()
    assert advice.to_frame().empty


def test_a_seed_gives_the_same_advice_and_a_wrong_option_is_refused():
    first, second = (hominid.advice("2 fishers", "1 slaver", 300, seed=4).to_frame() for _ in range(2))
    assert first.equals(second)
    with pytest.raises(GmkitError, match="nobody"):
        hominid.advice("2 fishers", "1 slaver", surprised="nobody")
