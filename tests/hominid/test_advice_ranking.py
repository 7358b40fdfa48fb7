"""How changes are measured, ranked and combined, on fights whose odds are stated and not played."""

from dataclasses import FrozenInstanceError, dataclass, field
from importlib import import_module
from math import sqrt
from statistics import NormalDist

import pytest
from sure_fights import foe, hero, stated_odds

from gmkit import GmkitError, hominid
from gmkit.hominid.advice import Advice, Gain, advise
from gmkit.hominid.changes import Change


@dataclass
class Stated:
    """It stands in for a matchup, and notes how many fights each run asks for."""

    win: float
    any_death: float = 0.5
    foes_hp: float = 0
    begun: bool = False
    runs: list = field(default_factory=list)

    def odds(self, fights, seed, rules, watch):
        self.runs.append(fights)
        watch(0.5)
        return stated_odds(self.win, self.any_death, fights=fights, foes_hp=self.foes_hp)


def change(name, *odds, kind=None, needs=""):
    return Change(kind or name, name, Stated(*odds), needs)


def names(effects):
    return [each.change for each in effects]


@pytest.fixture
def stacked(monkeypatch):
    """States the chances to win after the first change, the first two, and so on."""

    def state(*wins):
        def applying(names, matchup, rules):
            return [change(name, win, needs=f"Needs {name}.") for name, win in zip(names, wins, strict=False)]

        monkeypatch.setattr(import_module("gmkit.hominid.advice"), "applying", applying)

    return state


def test_a_gain_s_interval_adds_a_win_and_a_loss_to_each_run():
    gain = Gain.of("win", stated_odds(1 / 6, fights=6), stated_odds(12 / 18, fights=18), z=2)
    margin = 2 * sqrt(2 * 6 / 8**3 + 13 * 7 / 20**3)
    assert (gain.low, gain.measured, gain.high) == pytest.approx((0.5 - margin, 0.5, 0.5 + margin))


@pytest.mark.parametrize(
    ("gain", "clear"),
    [(Gain(0.1, 0.01, 0.19), 0.1), (Gain(0.1, 0, 0.2), 0), (Gain(-0.1, -0.2, 0), 0), (Gain(-0.1, -0.19, -0.01), -0.1)],
)
def test_a_gain_is_clear_only_if_its_interval_leaves_out_zero(gain, clear):
    assert gain.clear == clear


def test_noise_passes_for_an_effect_once_in_200_lists():
    # Three changes and up to five together, each with two figures, which can each stray either way.
    advice = advise(Stated(0.5), [change(name, 0.5) for name in "ABC"], 100)
    error = sqrt(0.25 / 402 + 0.25 / 102)
    chance_of_one = 2 * NormalDist().cdf(advice.effects[0].win_gain.low / error)
    assert chance_of_one * (3 + 5) * 2 == pytest.approx(1 / 200)


def test_what_helps_is_ranked_by_wins_and_comes_before_the_unclear_and_the_harmful():
    tried = [
        change("Reckless", 0.7, 0.9),
        change("Idle", 0.51, 0.49),
        change("Careful", 0.4, 0.1),
        change("Foolish", 0.3, 0.5),
        change("Good", 0.6, 0.5),
        change("Good and safe", 0.6, 0.3),
        change("Best", 0.8, 0.6),
    ]
    advice = advise(Stated(0.5, 0.5), tried)
    assert names(advice.helpful) == ["Best", "Good and safe", "Good", "Careful"]
    assert names(advice.unclear) == ["Idle"]
    assert names(advice.harmful) == ["Reckless", "Foolish"]
    assert list(advice.effects) == advice.helpful + advice.unclear + advice.harmful
    assert repr(advice) == "<What would help most: Best>"


@pytest.mark.parametrize(("win", "first"), [(0.949, "Surer"), (0.95, "Safer")])
def test_from_a_95_percent_chance_to_win_the_fall_in_deaths_counts_first(win, first):
    advice = advise(Stated(win, 0.5), [change("Surer", 1.0, 0.4), change("Safer", win, 0.2)])
    assert advice.effects[0].change == first


def test_the_table_gives_a_chance_as_it_stands_where_the_change_to_it_could_be_noise():
    tried = [change("Surer", 0.75, 0.51, needs="Needs luck."), change("Safer", 0.51, 0.25)]
    advice = advise(Stated(0.5, 0.5), tried)
    table = advice.to_frame()
    assert table[["change", "win", "any_death", "win_gain", "death_gain", "needs"]].to_numpy().tolist() == [
        ["Surer", 0.75, 0.5, 0.25, 0, "Needs luck."],
        ["Safer", 0.5, 0.25, 0, -0.25, ""],
    ]
    assert table.win_gain_low[0] < 0.25 < table.win_gain_high[0]
    assert table.death_gain_low[1] < -0.25 < table.death_gain_high[1]


@pytest.mark.parametrize(
    ("win", "any_death", "needless"), [(0.996, 0.004, True), (0.994, 0.004, False), (1.0, 0.005, False)]
)
def test_nothing_is_tried_if_a_loss_and_a_death_are_both_rarer_than_one_in_200(win, any_death, needless):
    idea = change("Idea", 1.0, 0.0)
    advice = advise(Stated(win, any_death), [idea])
    assert advice.verdict.startswith("Nothing is needed") == needless
    assert idea.after.runs == ([] if needless else [8000])


@pytest.mark.parametrize("win", [0.6, 1.0])
def test_advice_says_whether_the_fight_has_begun(win):
    assert advise(Stated(win, 0.0, begun=True), []).begun
    assert not advise(Stated(win, 0.0), []).begun


def test_of_several_ways_the_one_with_most_wins_less_deaths_is_advised_and_then_the_one_that_hurts_most():
    ways = [
        change("Rash", 0.875, 0.75, 0, kind="throw"),
        change("Gentle", 0.75, 0.25, 6, kind="throw"),
        change("Fierce", 0.75, 0.25, 2, kind="throw"),
        change("Timid", 0.25, 0.0, 0, kind="throw"),
    ]
    assert [(each.change, each.foes_hp) for each in advise(Stated(0.5), ways).effects] == [("Fierce", 2)]


@pytest.mark.parametrize(("fights", "short"), [(90, 30), (1, 1)])
def test_rival_ways_get_a_short_run_each_and_the_best_is_played_afresh(fights, short):
    now, seen = Stated(0.5), []
    tried = [change("Near", 0.6, kind="throw"), change("Far", 0.9, kind="throw"), change("Pit", 0.7)]
    advise(now, tried, fights, watch=seen.append)
    assert now.runs == [4 * fights]
    assert [each.after.runs for each in tried] == [[short], [short, fights], [fights]]
    assert seen == pytest.approx([(run + 0.5) / 6 for run in range(5)])  # of at most 1 + 3 ways + 2 kinds


def test_each_change_is_played_from_once_to_a_hundred_million_times():
    now = Stated(0.5)
    advise(now, [], 100_000_000)
    assert now.runs == [100_000_000]
    for fights in (0, 100_000_001):
        with pytest.raises(GmkitError, match="number of fights"):
            advise(now, [], fights)


@pytest.mark.parametrize(
    ("wins", "together"),
    [
        ([0.2, 0.5, 0.9], ("A + B", 0.5)),
        ([0.2, 0.3, 0.499, 0.6, 0.9], ("A + B + C + D", 0.6)),
        ([0.2, 0.25, 0.3, 0.35, 0.4, 0.9], ("A + B + C + D + E", 0.4)),
        ([0.2, 0.4, 0.3, 0.4], ("A + B", 0.4)),
        ([0.2, 0.19, 0.2], None),
    ],
    ids=["two are enough", "four are", "five at most", "more add nothing", "no better than the best alone"],
)
def test_changes_are_added_together_until_the_chance_is_even(stacked, wins, together):
    stacked(*wins)
    tried = [change("A", 0.2), *(change(name, 0.1) for name in "BCDEF")]
    found = advise(Stated(0.05), tried).together
    assert (found and (found.change, found.win)) == together


def test_changes_that_only_save_lives_are_not_advised_together_as_a_way_to_win(stacked):
    stacked(0.1, 0.2)
    assert advise(Stated(0.2, 0.5), [change("A", 0.1, 0.1), change("B", 0.1, 0.2)]).together is None


def test_the_likeliest_to_win_are_added_first_then_those_that_hurt_most_and_never_the_harmful(stacked):
    stacked(0.1, 0.2, 0.3, 0.4, 0.45)
    tried = [change("Mild", 0.05, 0.5, 9), change("Rash", 0.2, 0.9), change("Keen", 0.05, 0.5, 3), change("Good", 0.1)]
    together = advise(Stated(0.05), tried).together
    assert together.names == ("Good", "Keen", "Mild")
    assert together.needs == "Needs Good. Needs Keen. Needs Mild."


@pytest.mark.parametrize(
    ("now", "best", "is_tried"), [(0.1, 0.349, True), (0.1, 0.35, False), (0.35, 0.35, False), (0.349, 0.349, True)]
)
def test_changes_are_tried_together_only_below_a_35_percent_chance(stacked, now, best, is_tried):
    stacked(best, 0.9)
    advice = advise(Stated(now), [change("A", best), change("B", now)])
    assert (advice.together is not None) == is_tried


@pytest.mark.parametrize(
    ("now", "both", "verdict"),
    [
        (0.1, 0.4, "No one change clearly helps"),
        (0.1, 0.105, "Nothing that was tried clearly helps, alone or together. This is a fight to keep out of"),
        (0.35, 0.35, "Nothing that was tried clearly helps"),
    ],
)
def test_the_verdict_says_so_when_no_change_helps_alone(stacked, now, both, verdict):
    stacked(now, both)
    assert advise(Stated(now), [change("A", now), change("B", now)]).verdict == verdict


def test_the_share_that_is_done_stops_at_the_whole_while_changes_are_tried_together(stacked):
    stacked(0.1, 0.1, 0.1)
    seen = []
    ways = [change(f"{kind}{way}", 0.1, kind=kind) for kind in "ABC" for way in (1, 2)]
    advise(Stated(0.1), ways, watch=seen.append)
    assert seen[-3:] == [0.95, 1, 1]


def test_advice_is_on_the_fight_as_its_options_say_it_stands():
    advice = hominid.advice(hero(), foe(), surprised="party")
    assert (advice.odds.fights, advice.odds.hp_left, advice.effects) == (32_000, 9, ())


def test_advice_and_its_parts_cannot_be_changed():
    idea = change("Idea", 0.9)
    advice = advise(Stated(0.5), [idea])
    effect = advice.effects[0]
    for value, name in [(advice, "begun"), (effect, "win"), (effect.win_gain, "low"), (idea, "name")]:
        with pytest.raises(FrozenInstanceError):
            setattr(value, name, 1)
    assert not Advice(advice.odds).begun
