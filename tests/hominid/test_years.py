from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import gmkit
from gmkit import GmkitError, hominid
from gmkit.hominid.skills import base
from gmkit.hominid.years import grow_older, succeed

TRIBE = hominid.tribe(seed=1)
SIZES = {None: (22, 55), "Home tribe": (16, 36), "Slavers": (24, 48), "Crafters": (22, 55), "Fishers": (35, 68)}
NEW = ("birth", "arrival", "strangers")
JOBS = ("Hunter", "Gatherer", "Crafter", "Scout", "Warrior")
HISTORIES = [(preset, seed) for preset in SIZES for seed in range(2)]


def changed(tribe, change):
    return tribe.but(members=tuple(map(change, tribe.members)))


@cache
def history(preset, seed):
    years = [hominid.Year(hominid.tribe(preset=preset, seed=seed), ())]
    for number in range(50):
        years.append(hominid.pass_year(years[-1].tribe, 100 * seed + number))
    return years


@pytest.mark.sweep
@pytest.mark.parametrize(("preset", "seed"), HISTORIES)
def test_over_fifty_years_a_tribe_keeps_its_size_and_a_leader(preset, seed):
    years = history(preset, seed)
    least, most = SIZES[preset]
    assert all(least <= len(year.tribe) <= most for year in years[20:])
    for tribe in (year.tribe for year in years):
        assert [each for each in tribe.members if each.role == "Leader"] == [tribe.leader]
        living = {each.name: each for each in tribe}
        assert all(living[each.mate].mate == each.name for each in tribe if each.mate)
        assert all(tie.who in living and tie.whom in living for tie in tribe.ties)
        assert all(each.look and each.want and each.quirk for each in tribe)


@pytest.mark.parametrize(("preset", "seed"), HISTORIES)
def test_mothers_are_of_a_possible_age_close_kin_never_mate_and_no_name_comes_twice(preset, seed):
    years = history(preset, seed)
    ever = {each.name: each for each in years[0].tribe}

    def forebears(name, generations=2):
        above = [parent for parent in (ever[name].mother, ever[name].father) if parent and generations]
        return {name}.union(*(forebears(parent, generations - 1) for parent in above))

    for before, year in pairwise(years):
        everyone = {each.name: each for each in (*year.tribe.members, *(year.offshoot or ()))}
        arrived = [each.who[:1] if each.kind != "strangers" else each.who for each in year.events if each.kind in NEW]
        new = [name for names in arrived for name in names]
        assert len(new) == len(set(new)) and not set(new) & set(ever)
        assert set(new) == set(everyone) - {each.name for each in before.tribe.members}
        ever |= everyone
        for event in year.events:
            if event.kind == "birth":
                assert ever[event.who[0]].age == 0 and 16 <= ever[ever[event.who[0]].mother].age <= 42
            if event.kind == "mating":
                assert not forebears(event.who[0]) & forebears(event.who[1])


def test_everything_happens_sooner_or_later_and_is_told_in_whole_sentences():
    events = [event for each in HISTORIES for year in history(*each) for event in year.events]
    assert {event.kind for event in events} >= {
        "birth", "coming of age", "mating", "death", "arrival", "departure", "apprentice", "initiation", "winter",
        "hunger", "trouble", "succession", "elder", "tie",
    }  # fmt: skip
    assert all("{" not in event.text and (not event.who or event.who[0] in event.text) for event in events)


def test_a_child_comes_of_age_by_the_book():
    tribe = changed(TRIBE, lambda each: each.but(age=13, id=each.name) if each.group == "child" else each)
    after = hominid.pass_year(tribe, 1).tribe
    children = [each for each in tribe if each.group == "child" and after[each.name].alive]
    assert len(children) > 3
    for child in children:
        adult = after[child.name]
        scores = adult.characteristics
        assert (adult.id, adult.group, adult.age) == (child.id, child.sex, 14) and adult.role != "Child"
        assert scores | {key: (scores[key] + 1) // 2 for key in ("STR", "SIZ")} == child.characteristics
        assert adult.hp == adult.max_hp == (scores["CON"] + scores["SIZ"] + 1) // 2
        assert adult.damage_bonus == (max(scores["STR"] - 12, 0) + max(scores["SIZ"] - 12, 0) + 1) // 2
        gains = [score - base(skill, scores) for skill, score in adult.skills.items() if score != base(skill, scores)]
        assert len(gains) == 5 and set(gains) <= set(range(10, 41, 5))


def test_few_hunters_make_hungry_years_with_more_deaths_and_fewer_births():
    def count(role):
        tribe = changed(TRIBE, lambda each: each.but(role=role) if each.role in JOBS else each)
        return Counter(event.kind for seed in range(120) for event in hominid.pass_year(tribe, seed).events)

    fed, starved = count("Hunter"), count("Crafter")
    assert fed["hunger"] < 15 and starved["hunger"] > 60
    assert starved["death"] > fed["death"] and starved["birth"] < fed["birth"]


def test_the_spared_and_the_locked_only_grow_older():
    tribe = TRIBE.but(members=tuple(each.but(locked=place % 4 == 0) for place, each in enumerate(TRIBE)))
    spared = [each.name for each in tribe.members[1::4]]
    after = hominid.give_past(tribe, 40, 1, spared=spared)
    fixed = [each for each in tribe if each.locked or each.name in spared]
    adults = [each for each in fixed if each.group != "child"]
    assert [after[each.name] for each in adults] == [each.but(age=each.age + 40) for each in adults]
    assert adults != fixed and {after[each.name].group for each in fixed if each not in adults} <= {"male", "female"}
    born = [each for each in after.members if each.name not in tribe.parents]
    assert born and not {each.name for each in fixed} & {name for each in born for name in (each.mother, each.father)}


def test_striking_an_event_leaves_the_rest_of_the_year():
    tried = Counter()
    for seed in range(25):
        year = hominid.pass_year(TRIBE, seed)
        for event in (each for each in year.events if each.kind in ("birth", "death", "arrival", "trouble", "mating")):
            after = hominid.pass_year(TRIBE, seed, struck=[event.key])
            assert event.key not in [each.key for each in after.events] and after.tribe.leader
            assert all(set(each.who) & set(event.who) for each in set(year.events) ^ set(after.events) if each != event)
            tried[event.kind] += 1
    assert len(tried) == 5


def test_a_leaders_struck_death_leaves_them_alive_and_leading():
    tribe = changed(TRIBE, lambda each: each.but(age=90) if each.role == "Leader" else each)
    name = tribe.leader.name
    seed = next(seed for seed in range(50) if not hominid.pass_year(tribe, seed).tribe[name].alive)
    events = hominid.pass_year(tribe, seed).events
    [succession] = [each for each in events if each.kind == "succession"]
    [death] = [each for each in events if each.kind == "death" and each.who == (name,)]
    assert not succession.can_be_struck and hominid.pass_year(tribe, seed, struck=[succession.key]).events == events
    assert hominid.pass_year(tribe, seed, struck=[death.key]).tribe.leader == tribe.leader.but(age=91)


def test_a_leader_killed_in_a_fight_is_followed_and_does_not_lead_again():
    assert succeed(TRIBE, 1) == (TRIBE, None)
    fallen = changed(TRIBE, lambda each: each.but(hp=0) if each.role == "Leader" else each)
    assert fallen.leader is None and len(fallen) == len(TRIBE) - 1
    after, event = succeed(fallen, 1)
    assert event.who == (after.leader.name, TRIBE.leader.name) and after.chronicle[-1].text == event.text
    assert changed(after, lambda each: each.healed(1)).leader.name == after.leader.name
    assert succeed(fallen, 1, spared=[after.leader.name])[0].leader.name != after.leader.name


def test_a_large_tribe_splits_by_hearths():
    large = hominid.tribe(seed=1, rolls={"male": 18, "female": 18, "child": 20})
    year = next(year for seed in range(20) if (year := hominid.pass_year(large, seed)).offshoot)
    assert 10 <= len(year.offshoot) <= 28 and year.offshoot.leader and year.tribe.leader
    assert not {each.family for each in year.offshoot} & {each.family for each in year.tribe}
    assert {each.name for each in year.offshoot} <= set(year.tribe.gone)


@pytest.mark.parametrize(
    "tribe",
    [
        TRIBE.but(members=TRIBE.members[:1]),
        TRIBE.but(members=tuple(each for each in TRIBE if each.sex == "male")),
        TRIBE.but(members=tuple(each for each in TRIBE if each.group == "child")),
        changed(TRIBE, lambda each: each.but(age=None, sex="", species="Elf", family="")).but(region="Moon", camps={}),
        TRIBE.but(members=(*TRIBE.members, hominid.beast("ape", 1), hominid.Creature.quick("Ug", 5, 5), TRIBE.leader)),
    ],
    ids=["one member", "no women", "only children", "nothing known", "odd members"],
)
def test_an_odd_tribe_recovers(tribe):
    after = hominid.give_past(tribe, 30, 1)
    assert len(after) > 20 and after.leader


def test_nothing_happens_to_the_dead():
    dead = changed(TRIBE, lambda each: each.but(hp=0))
    year = hominid.pass_year(dead, 1)
    assert year.events == () and year.tribe.members == dead.members == grow_older(dead).tribe.members
    assert hominid.pass_year(TRIBE.but(members=()), 1).events == ()
    assert [each.age - 1 for each in grow_older(TRIBE).tribe] == [each.age for each in TRIBE]


def test_a_long_past_is_bounded_and_is_saved_whole():
    old = hominid.give_past(TRIBE, 150, 1)
    assert old.years == 150 and len(old.chronicle) == 500 and len(old.members) < 3 * len(old)
    assert old.chronicle[0].kind in ("succession", "split") and old.chronicle[-1].year > 145
    assert hominid.Tribe.model_validate_json(old.model_dump_json(exclude_defaults=True)) == old
    assert gmkit.Campaign.scratch().tribes.add(old).chronicle == old.chronicle
    with pytest.raises(GmkitError, match="0 to 500"):
        hominid.give_past(TRIBE, 501)
