"""The count of a tribe's years, and what it remembers of them."""

import pytest
from small_tribes import LOWEST, band, child, live, man, with_lists, woman

from gmkit import GmkitError, hominid
from gmkit.hominid.ages import LifeNumber, life
from gmkit.hominid.chronicle import Memory, remembered
from gmkit.hominid.years import grow_older, grow_up
from gmkit.hominid.years.deaths import Mortality
from gmkit.rules import BUILT_IN

STILL = [LifeNumber(name=name, number=0) for name in life(BUILT_IN)]


def test_a_quiet_year_is_counted_and_leaves_no_line():
    year = live(band(years=6))
    assert (repr(year), year.tribe.years, year.tribe.chronicle) == ("A quiet year.", 7, ())


def test_what_happens_is_remembered_under_its_year():
    for year in (live(band(years=6), {"trouble": LOWEST}), grow_older(band(child("Bo", 14), years=6), 1)):
        [event] = year.events
        assert year.tribe.chronicle == (Memory(year=7, kind=event.kind, text=event.text),)
        assert year.tribe.years == 7 and event.can_be_struck


def test_a_year_and_its_events_cannot_be_changed():
    year = live(band(), {"trouble": LOWEST})
    with pytest.raises(AttributeError):
        year.events = ()
    with pytest.raises(AttributeError):
        year.events[0].text = "Nothing"


def test_a_living_person_without_an_age_gets_one_and_beasts_and_the_dead_do_not():
    tribe = band(man("Bo", age=None), man("Dead", age=None, hp=0), hominid.beast("mammoth", 1))
    assert [each.age for each in live(tribe, {"age Bo": LOWEST}).tribe.members] == [17, None, None, 30]


@pytest.mark.parametrize(("age", "group"), [(13, "child"), (14, "male"), (None, "child")])
def test_a_child_with_no_tribe_grows_up_at_fourteen(age, group):
    after, event = grow_up(child("Bo", age=age), 1)
    assert (after.group, after.age, event is not None) == (group, age, group == "male")


@pytest.mark.parametrize(("count", "forgotten"), [(500, set()), (501, {2}), (503, {2, 3, 4})])
def test_a_chronicle_of_over_500_lines_forgets_the_oldest_but_for_leaders_and_splits(count, forgotten):
    kinds = ["succession", "split"] + ["birth"] * (count - 2)
    lines = [Memory(year=year, kind=kind, text="") for year, kind in enumerate(kinds)]
    assert [line.year for line in remembered(lines)] == [year for year in range(count) if year not in forgotten]


def test_a_past_is_of_0_to_500_years():
    assert hominid.give_past(band(), 0) == band()
    for years in (-1, 501):
        with pytest.raises(GmkitError, match="0 to 500,"):
            hominid.give_past(band(), years)


def test_of_those_who_die_in_a_past_only_the_close_kin_of_the_living_stay():
    rules = with_lists({LifeNumber: STILL, Mortality: [Mortality(name="End", from_age=60, chance=100)]})
    line = man("Bo", mother="Ma"), woman("Ma", 60, mother="Gran"), woman("Gran", 80, mother="Eve"), woman("Eve", 99)
    others = woman("Wife", 60, mate="Bo"), man("Nobody", 60), man("Slain", hp=0)
    after = hominid.give_past(band(*line, *others), 1, 1, rules=rules)
    assert [each.name for each in after.members] == ["Bo", "Ma", "Gran", "Wife", "Slain", "Chief"]
    assert set(after.gone) == {"Eve", "Nobody"}


def test_names_that_are_taken_are_avoided_in_every_year_of_a_past():
    def newcomers(taken):
        return {each.name for each in hominid.give_past(band(), 3, 1, taken=taken).members} - {"Chief"}

    first = newcomers([])
    assert first and first.isdisjoint(newcomers(iter(sorted(first))))
