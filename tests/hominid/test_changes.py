"""Which changes are open to a party, and what each of them does to the fight."""

from dataclasses import replace

import pytest
from sure_fights import fighter, foe, hero, holding, weapon

from gmkit import Rules, hominid
from gmkit.hominid.changes import applying, changes, odds_after
from gmkit.hominid.creature import Item
from gmkit.hominid.gathering import Post
from gmkit.hominid.matchup import OURS, THEIRS, Matchup

RULES = Rules()
SLINGS = Rules(discoveries=frozenset({"Sling"}))
APE = hominid.beast("ape", typical=True)
CLUB, DART, SPEAR = weapon("Club", 9), weapon("Dart", 2, range=15), weapon("Spear", 6, range=20)
FOES_TOO = ", as the foes then will"


def offered(kinds, party, foes, rules=RULES, **options):
    """The open changes of some kinds, by name."""
    found = changes(Matchup.of(party, foes, 1, rules, **options), rules)
    return {each.name: each for each in found if each.kind in kinds.split()}


def places(change):
    return [(each.at, each.holds) for each in change.after.side(OURS)]


def test_once_a_fight_has_begun_only_tactics_the_weapon_in_hand_and_help_are_left():
    matchup = Matchup.of(hero(CLUB, DART, wields="Dart"), [foe(), foe()], 1, RULES, defence="none")
    kinds = {each.kind for each in changes(replace(matchup, begun=True), RULES)}
    assert kinds == {"best", "parry", "targets", "wield", "hunter"}


def test_named_changes_pile_up_and_one_that_is_not_open_is_passed_over():
    names = ["strike FIRST", "Strike first", "Run away", "Dig a pit"]
    made = applying(names, Matchup.of(hero(), foe(), 1, RULES), RULES)
    assert [each.name for each in made] == ["Strike first", "Dig a pit"]
    assert [(each.acted, each.in_pit) for each in made[1].after.side(THEIRS)] == [(True, True)]


@pytest.mark.parametrize(
    ("names", "hp_left"), [(["Run away"], 7), (["Strike first"], 8), (["Strike first", "Wear thick furs"], 10)]
)
def test_the_odds_after_some_changes_count_them_all(names, hp_left):
    assert odds_after(names, hero(), foe(hp=20), 4, seed=1, watch=None, rules=RULES).hp_left == hp_left


# Tactics

NIMBLE = {"Evasion": 50}


@pytest.mark.parametrize(
    ("enemy", "defence", "names"),
    [
        (foe(), "best", {"Evade": "evade", "Parry": "parry"}),
        (foe(), "evade", {"Pick the best defence": "best", "Parry": "parry"}),
        (foe(CLUB, skills=NIMBLE), "evade", {"Pick the best defence" + FOES_TOO: "best"}),
        (foe(CLUB, skills=NIMBLE), "best", {}),
    ],
)
def test_another_defence_is_offered_unless_it_would_hamper_the_foes(enemy, defence, names):
    found = offered("best evade parry", hero(CLUB, skills=NIMBLE), enemy, defence=defence)
    assert {name: each.after.tactics.defence for name, each in found.items()} == names


@pytest.mark.parametrize(
    ("heroes", "foes", "targets", "names"),
    [
        (1, 1, "random", {}),
        (1, 2, "random", {"Attack the weakest first": "weakest"}),
        (2, 2, "random", {"Attack the weakest first" + FOES_TOO: "weakest"}),
        (1, 1, "weakest", {}),
        (1, 2, "weakest", {"Attack at random": "random"}),
        (2, 2, "weakest", {}),
    ],
)
def test_other_targets_are_offered_only_where_there_is_a_choice(heroes, foes, targets, names):
    found = offered("targets", [hero()] * heroes, [foe()] * foes, targets=targets)
    assert {name: each.after.tactics.targets for name, each in found.items()} == names


@pytest.mark.parametrize(("heroes", "morale", "after"), [(2, "half", ["foes"]), (1, "half", []), (2, "last", [])])
def test_only_a_party_that_could_break_is_told_to_fight_to_the_last(heroes, morale, after):
    found = offered("morale", [hero()] * heroes, foe(), morale=morale)
    assert [each.after.tactics.morale for each in found.values()] == after


@pytest.mark.parametrize(
    ("enemy", "options", "names"),
    [
        (foe(), {"distance": 9}, {"Throw the weapons in hand too": "all", "Throw nothing": "none"}),
        (foe(), {"distance": 9, "throws": "all"}, {"Throw only what is spare": "spare", "Throw nothing": "none"}),
        (foe(SPEAR), {"distance": 9}, {"Throw nothing": "none"}),
        (foe(), {}, {}),
    ],
)
def test_a_party_that_stands_apart_can_throw_more_or_less_if_that_leaves_the_foes_as_they_are(enemy, options, names):
    found = changes(Matchup.of(hero(SPEAR, DART), enemy, 1, RULES, **options), RULES)
    assert {each.name: each.after.tactics.throws for each in found if each.kind.startswith("Throw ")} == names


@pytest.mark.parametrize(
    ("holds", "post", "after"),
    [
        ([False], Post(9), {"Hold, and let them come": [True]}),
        ([True], Post(9), {"Close in": [False]}),
        ([True, False], Post(9), {"Close in": [False, False], "Hold, and let them come": [True, True]}),
        ([False], Post(9, holds=True), {}),
        ([False], Post(9, in_pit=True), {}),
        ([True], Post(0), {}),
    ],
)
def test_a_party_that_stands_apart_can_close_in_or_wait_for_foes_who_will_come(holds, post, after):
    found = offered("close hold", [(hero(), Post(holds=each)) for each in holds], [(foe(), post)])
    assert {name: [each.holds for each in change.after.side(OURS)] for name, change in found.items()} == after


# The ground


def test_a_party_that_spots_the_ambush_is_no_longer_surprised():
    after = offered("watch", hero(), foe(), surprised="party")["Spot the ambush"].after
    assert [(each.acted, each.defended) for each in after.fighters] == [(False, False)] * 2


def test_the_pit_is_for_the_first_of_the_foes():
    pit = offered("pit", hero(), [foe(), APE])["Dig a pit"]
    assert pit.needs.endswith("and Foe to walk into it.")
    assert [each.falls for each in pit.after.side(THEIRS)] == [True, False]


@pytest.mark.parametrize(("gap", "metres"), [(0, [7, 15, 20]), (6, [7, 15, 20]), (7, [15, 20]), (15, [])])
def test_they_can_step_back_to_half_the_range_the_range_or_5_m_beyond(gap, metres):
    found = offered("throw", hero(CLUB, DART), foe(), distance=gap)
    assert {name: places(each) for name, each in found.items()} == {
        f"Throw from {each} m": [(gap - each, True)] for each in metres
    }


def test_they_step_back_on_their_leader_s_side_of_the_foes_and_do_not_wait_for_foes_who_hold():
    party = [(hero(CLUB, DART), Post(9)), (hero(), Post(0))]
    found = offered("throw", party, [holding(foe(), 3), (foe(), Post(7))])
    assert places(found["Throw from 15 m"]) == [(22, False)] * 2


def test_they_cannot_step_off_the_end_of_the_line():
    found = offered("throw", [(hero(CLUB, DART), Post(-485))], [(foe(), Post(-485))])
    assert list(found) == ["Throw from 7 m", "Throw from 15 m"]


@pytest.mark.parametrize(
    ("gear", "rules", "needs"),
    [
        ([CLUB], RULES, {"Needs 2 × Rock."}),
        ([CLUB, DART], RULES, {"Needs 1 × Rock."}),
        ([CLUB, DART, DART], RULES, set()),
        ([CLUB, weapon("Blowpipe", 1, range=9, shoots=True)], RULES, set()),
        ([CLUB], SLINGS, {"Needs 1 × Sling."}),
    ],
)
def test_each_brings_two_spare_missiles_or_one_weapon_that_shoots(gear, rules, needs):
    thrower = hominid.beast("fisher", typical=True).but(gear=gear, skills={"Club": 90, "Rock": 150, "Sling": 150})
    assert {each.needs for each in offered("spares", thrower, foe(), rules).values()} == needs


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"distance": 9}, [f"Bring spare missiles, and throw from {metres} m" for metres in (15, 20)]),
        ({"distance": 15}, ["Bring spare missiles"]),
        ({"distance": 9, "surprised": "party"}, ["Bring spare missiles"]),
        ({"surprised": "party"}, []),
        ({"distance": 9, "throws": "none"}, []),
    ],
)
def test_spare_missiles_are_offered_only_where_they_could_be_thrown(options, names):
    assert list(offered("spares", hero(CLUB, skills={"Rock": 900}), foe(), **options)) == names


# Magic


def test_a_ceremony_is_for_evasion_or_one_of_the_three_weapons_whose_hits_wound_most():
    # The two darts make 4 between them. How often a weapon hits does not count.
    arms = [(weapon("Awl", 3), 90), (DART, 90), (DART, 90), (SPEAR, 50), (CLUB, 1)]
    party = [hero(item, skills={item.name: skill}) for item, skill in arms]
    skills = ["Club", "Spear", "Dart", "Evasion"]
    assert list(offered("ceremony", party, foe())) == [f"Hold a ceremony for {skill}, +15%" for skill in skills]


def test_the_best_at_ceremony_leads_it_and_beasts_gain_nothing():
    party = [fighter("Novice", skills={"Ceremony": 20}), fighter("Elder", skills={"Ceremony": 80}), APE]
    ceremony = offered("ceremony", party, foe())["Hold a ceremony for Evasion, +20%"]
    assert ceremony.needs == "Needs Elder’s Ceremony roll, at 80%."
    assert [each.inspired for each in ceremony.after.creatures(OURS)] == [("Evasion", 20), None, None]


def test_a_party_without_a_shaman_is_told_to_find_one_with_60_percent():
    found = offered("ceremony", hero(CLUB, skills={"Club": 0}), foe())
    assert found["Hold a ceremony for Club, +15%"].needs == "Needs a shaman with Ceremony 60%, which none of them has."


# Gear, and help


@pytest.mark.parametrize(("skill", "wields"), [(109, []), (111, ["Maul"])])
def test_another_weapon_is_taken_in_hand_if_it_is_a_tenth_better(skill, wields):
    armed = hero(CLUB, weapon("Maul", 9), skills={"Club": 100, "Maul": skill}, wields="Club")
    found = offered("wield", armed, foe())
    assert [each.after.creatures(OURS)[0].wields for each in found.values()] == wields


def test_a_weapon_is_judged_against_the_armour_of_the_middling_foe():
    # 90% of 4 beats 30% of 9, but past 2 points of armour 90% of 2 loses to 30% of 7.
    armed = hero(CLUB, weapon("Knife", 4), skills={"Club": 30, "Knife": 90}, damage=1)
    assert not offered("wield", armed, [foe(), foe(armour=2)])
    assert offered("wield", armed, [foe(), foe(armour=2), foe(armour=2)])


def test_someone_with_no_attack_is_offered_a_weapon_only_if_one_could_wound():
    helpless = hero(skills={"Hand axe": 900}).but(natural=())
    assert [each.needs for each in offered("weapons wield", helpless, foe()).values()] == ["Needs 1 × Hand axe."]
    assert not offered("weapons wield", helpless, foe(armour=50))


def test_furs_are_for_those_whose_armour_is_less():
    skins = Item(name="Skins", protection=2)
    party = [hero(), hero(skins, armour=2), hero(armour=3), APE]
    furs = offered("armour", party, foe())["Wear thick furs"]
    assert furs.needs == "Needs 2 × Thick furs."
    assert [each.armour for each in furs.after.creatures(OURS)] == [3, 3, 3, 0]


@pytest.mark.parametrize(("size", "model"), [(1, "A"), (2, "A"), (3, "B"), (4, "B"), (5, "C")])
def test_one_more_hunter_is_like_the_middling_one_by_hp_times_damage(size, model):
    numbers = {"A": (9, 1), "B": (2, 5), "C": (4, 3), "D": (13, 1), "E": (2, 7)}
    party = [fighter(name, hp=hp, damage=damage) for name, (hp, damage) in numbers.items()][:size]
    hunter = offered("hunter", [APE, *reversed(party)], foe())["Bring one more hunter"]
    assert hunter.needs == f"Needs someone as able, and as well armed, as {model}."
    assert hunter.after.creatures(OURS)[-1].hp == numbers[model][0]


@pytest.mark.parametrize(("apes", "is_offered"), [(98, True), (99, False)])
def test_no_hunter_joins_a_side_of_a_hundred(apes, is_offered):
    matchup = replace(Matchup.of([hero(), *[APE] * apes], foe(), 1, RULES), begun=True)
    assert any(each.kind == "hunter" for each in changes(matchup, RULES)) == is_offered
