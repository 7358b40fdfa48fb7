"""The Rules tool, and the reasons that the tracker gives for what it withholds."""

import json

import pytest
from browserless import change, page, tap, words

from gmkit import GmkitError, hominid, rulebook, ui
from gmkit.hominid.gear import Weapon, make


def reasons(screen):
    """Each reason on the page, with the rule that its button opens."""
    found = {}
    for line in page(screen).select(".why"):
        rule = json.loads(line.button["data-with"])["name"]
        assert rule in rulebook.topics()
        found[line.span.text] = rule
    return found


@pytest.fixture
def tracker(screen, fight):
    """It is Fisher 1's turn."""
    fight.next_turn()
    screen.tap("open_tab", tab="encounter")
    return screen


def test_the_value_is_the_open_topic_and_a_wrong_name_changes_nothing(campaign):
    rules = ui.tool("Rules", campaign=campaign, rule="dodge")
    assert rules.rule == "Evasion" and rules.value is rulebook.topics()["Evasion"]
    tap(rules, f"Parry {rulebook.topics()['Parry'].summary}")
    assert rules.value.name == "Parry" and "nobody can parry a throw" in words(rules)
    with pytest.raises(GmkitError, match="no rule called"):
        rules.rule = "Fireball"
    tap(rules, "Handedness")
    assert rules.value.game == "Dandanon"


def test_a_house_rule_shows_only_while_it_is_on_and_only_where_it_matters(campaign):
    rules = ui.tool("Rules", campaign=campaign, rule="Parry")
    assert not page(rules).select(".in-force")
    campaign.house_rules(parry_overflows=True)
    tap(rules, "Broken weapons")
    assert "stops no more damage" in page(rules).select_one(".in-force").text
    tap(rules, "Evasion")
    assert not page(rules).select(".in-force")


def test_a_rule_leads_to_its_table(screen):
    screen.tap("open_tab", tab="rules")
    tap(screen, "Armour")
    tap(screen, "Table: Goods")
    assert screen.tab == "tables" and "Thick furs" in set(screen.value["name"])


def test_a_routine_attack_gives_no_reasons(tracker):
    tap(tracker, "Attack Slaver 1")
    assert reasons(tracker) == {}
    tracker.tap("roll_to_hit", attack_roll=1)
    assert reasons(tracker) == {} and "Parry 28%" in words(tracker)


def test_a_long_throw_says_what_it_costs_and_why_there_is_no_parry(tracker):
    tap(tracker, "Attack Slaver 1")
    change(tracker, "Throw (m)", "23")
    assert reasons(tracker) == {"Beyond its range of 20 m: −15% to hit.": "Throwing"}
    assert "To hit 40%" in words(tracker)
    tracker.tap("roll_to_hit", attack_roll=1)
    assert reasons(tracker) == {"No parry against a throw or a shot.": "Parry"}
    assert "Parry 28%" not in words(tracker)
    tap(tracker, "Why?")
    assert "nobody can parry a throw" in words(tracker)


def test_a_thrown_spear_is_missed_from_the_next_attack(tracker, fight):
    fight.attack("Fisher 1", "Slaver 1", distance=5, attack_roll=99)
    tracker.tap("aim_at", target="Slaver 1")
    assert reasons(tracker) == {
        "The wood spear was thrown. Pick it up first.": "Throwing",
        "Nothing to throw.": "Throwing",
    }


def test_a_thrown_spear_is_not_missed_by_one_who_has_another(tracker, fight, campaign):
    with campaign.action("Find a spear"):
        campaign.store.put(hominid.give(fight["Fisher 1"], hominid.item("Wood spear", 1)))
    fight.attack("Fisher 1", "Slaver 1", distance=5, attack_roll=99)
    tracker.tap("aim_at", target="Slaver 1")
    assert reasons(tracker) == {} and "Throw (m)" in words(tracker)


def test_a_knife_says_that_it_cannot_be_thrown(tracker):
    tap(tracker, "Attack Slaver 1")
    change(tracker, "Weapon", "Wood knife")
    change(tracker, "Throw (m)", "5")
    assert reasons(tracker) == {"Wood knife cannot be thrown. Sticks, rocks, cudgels and spears can.": "Throwing"}


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("ape", {"No parry by a beast.": "Parry"}),
        ("raptor", {"No parry by a beast.": "Parry", "No evasion without the skill.": "Evasion"}),
        (hominid.beast("slaver", typical=True).but(gear=()), {"No parry without a weapon in hand.": "Parry"}),
    ],
)
def test_a_target_says_which_defences_it_lacks(tracker, fight, who, expected):
    [label] = fight.add(who)
    tracker.tap("aim_at", target=label)
    tracker.tap("roll_to_hit", attack_roll=1)
    assert reasons(tracker) == expected


def test_a_spent_defence_is_the_only_reason_given(tracker, fight):
    fight.attack("Fisher 2", "Slaver 1", defence="evade", attack_roll=1, defence_roll=99, damage_roll=1)
    tracker.tap("aim_at", target="Slaver 1")
    tracker.tap("roll_to_hit", attack_roll=1)
    assert reasons(tracker) == {"Slaver 1 has no defence left in this round.": "Defence"}


def test_a_broken_weapon_and_a_sling_say_why_they_cannot_be_in_hand(tracker, fight, campaign):
    fight.attack("Slaver 1", "Fisher 1", defence="parry", attack_roll=1, defence_roll=1, damage_roll=8)
    with campaign.action("Find a sling"):
        campaign.store.put(hominid.give(fight["Fisher 1"], make(campaign.rules.rows(Weapon)["Sling"], 1)))
    tracker.tap("open_person", who=fight["Fisher 1"].id)
    assert reasons(tracker)["The wood spear is broken."] == "Broken weapons"
    assert reasons(tracker)["A sling needs a distance. It is no use at close quarters."] == "Weapon in hand"
    assert not page(tracker).select('[aria-label="Wield Wood spear"], [aria-label="Wield Sling"]')


def test_healing_is_offered_once_for_each_wound(tracker, fight):
    [label] = fight.add("Toeskin", "party")
    tracker.tap("open_person", who=fight[label].id)
    assert reasons(tracker) == {
        "Toeskin is not wounded.": "Healing",
        "Toeskin has not learned Ceremony. A magic skill must be taught by a shaman.": "Learning magic",
    }
    assert "Paint their side" in words(tracker) and "Tend the wound" not in words(tracker)
    fight.damage(label, 4)
    tracker.tap("open_person", who=fight[label].id)
    tap(tracker, "Tend the wound", {"d100": "30"})
    assert fight[label].hp == 7 and "Tend the wound" not in words(tracker)
    assert "Healing can be tried once until the next wound, and Toeskin has had that try." in reasons(tracker)


def test_the_odds_say_why_they_are_missing(tracker, fight):
    fight.add_quick("Wolf", 8)
    tracker.tap("open_person", who=fight["Wolf"].id)
    assert reasons(tracker) == {
        "There are no odds while Wolf is in the fight, who has no attacks to simulate.": "Odds of a fight",
        "Wolf has no skills, so healing and poison are entered by hand.": "Quick combatants",
    }
    fight.mark("Wolf", side="wolves")
    tracker.tap("close_person")
    assert reasons(tracker) == {"Odds need two sides that still stand.": "Odds of a fight"}


def test_beasts_say_once_why_they_do_not_face_war_paint(tracker, fight):
    fight.add("Toeskin", "party")
    fight.add("2 apes")
    fight.play(hominid.war_paint, "Toeskin", roll=1)
    tracker.tap("dismiss")
    assert reasons(tracker) == {"Beasts ignore war paint.": "War paint"} and len(page(tracker).select(".why")) == 1
    assert {each.label for each in fight.frightened} == {"Slaver 1", "Slaver 2"}
